apiVersion: berth.dev/v1alpha1
kind: ValuesPatch
metadata:
  name: staging
  annotations:
    config.kubernetes.io/function: |
      exec: { path: berth, args: [kustomize] }
target: { name: web-values }
values:
  env:
    LOG_LEVEL: debug
