# Its kind comes with the operator of operators.yaml.
apiVersion: samples.berth.dev/v1
kind: KeyValueStore
metadata:
  name: exchange-rates
  namespace: billing-dev
spec:
  replicas: 1
  resources:
    limits: { cpu: 250m, memory: 256Mi }
  storage: { size: 1Gi }
