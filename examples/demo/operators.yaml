# From the sample catalog of the OLM stand-in, for all namespaces.
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: keyvalue
  namespace: operators
spec:
  name: keyvalue
  channel: stable
  source: samples
  sourceNamespace: olm
