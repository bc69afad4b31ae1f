apiVersion: berth.dev/v1alpha1
kind: ValuesPatch
metadata:
  name: production
  annotations:
    config.kubernetes.io/function: |
      exec: { path: berth, args: [kustomize] }
target: { name: web-values }
values:
  replicas: 3
  image:
    tag: '1.10'
---
apiVersion: berth.dev/v1alpha1
kind: ValuesPatch
metadata:
  name: production-secrets
  annotations:
    config.kubernetes.io/function: |
      exec: { path: berth, args: [kustomize] }
target: { kind: Secret, name: web-secrets }
values:
  database:
    user: web-production
