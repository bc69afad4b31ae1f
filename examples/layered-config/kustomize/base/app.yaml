apiVersion: v1
kind: ConfigMap
metadata:
  name: web-values
  namespace: shop-dev
data:
  values: |
    replicas: 1
    image:
      repository: registry.example.com/shop/web
      tag: '1.20'
    env:
      LOG_LEVEL: info
      COUNTRY: 'NO'
---
apiVersion: v1
kind: Secret
metadata:
  name: web-secrets
  namespace: shop-dev
stringData:
  values: |
    database: { user: web, password: sample-password }
---
apiVersion: application.giantswarm.io/v1alpha1
kind: App
metadata:
  name: web
  namespace: shop-dev
spec:
  userConfig:
    configMap: { name: web-values, namespace: shop-dev }
    secret: { name: web-secrets, namespace: shop-dev }
