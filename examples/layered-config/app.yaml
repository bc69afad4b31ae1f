# An App that names no chart. Berth writes its merged values to the ConfigMap
# web-chart-values and the Secret web-chart-secrets, and stops there.
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-base
  namespace: shop-dev
data:
  values: |
    replicas: 1
    env:
      LOG_LEVEL: info
      REGION: north
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-user-values
  namespace: shop-dev
data:
  values: |
    env:
      LOG_LEVEL: debug
---
apiVersion: v1
kind: Secret
metadata:
  name: web-user-secrets
  namespace: shop-dev
stringData:
  values: |
    database:
      password: sample-password
---
apiVersion: application.giantswarm.io/v1alpha1
kind: App
metadata:
  name: web
  namespace: shop-dev
spec:
  extraConfigs:
    - { kind: configMap, name: web-base, namespace: shop-dev, priority: 25 }
  userConfig:
    configMap: { name: web-user-values, namespace: shop-dev }
    secret: { name: web-user-secrets, namespace: shop-dev }
