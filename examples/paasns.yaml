# One more namespace for the project of examples/paas.yaml: museum-preview.
apiVersion: cpet.belastingdienst.nl/v1alpha2
kind: PaasNS
metadata:
  name: preview
  namespace: museum-dev
spec:
  groups: [developers]
