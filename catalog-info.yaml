apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: berth
  description: Backstage plugins that turn Kubernetes clusters into a self-service platform
  annotations:
    backstage.io/techdocs-ref: dir:.
spec:
  type: library
  lifecycle: experimental
  owner: platform-team
