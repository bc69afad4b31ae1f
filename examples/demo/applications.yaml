apiVersion: skiperator.kartverket.no/v1alpha1
kind: Application
metadata:
  name: storefront
  namespace: shop-dev
spec:
  image: registry.example.com/shop/storefront:1.4.2
  port: 8080
---
apiVersion: skiperator.kartverket.no/v1alpha1
kind: Application
metadata:
  name: invoices
  namespace: billing-dev
spec:
  image: registry.example.com/billing/invoices:0.9.0
  port: 8080
  replicas: 1
  podSettings:
    annotations:
      # Tells the simulated node to crash it, to show a broken app.
      berth.dev/simulate: crash-loop
---
# Opts the project's namespace in to the baseline, which denies the traffic that no access policy allows.
apiVersion: v1
kind: Namespace
metadata:
  name: shop-prod
  labels:
    berth.dev/baseline: 'true'
---
apiVersion: skiperator.kartverket.no/v1alpha1
kind: Application
metadata:
  name: web
  namespace: shop-prod
spec:
  image: registry.example.com/shop/web:2.1.0
  port: 8080
  ingresses: [www.shop.example.com]
  replicas: { min: 2, max: 4, targetCpuUtilization: 70 }
  resources:
    requests: { cpu: 100m, memory: 128Mi }
    limits: { cpu: 250m, memory: 256Mi }
  accessPolicy:
    outbound:
      rules:
        - application: orders
      external:
        - host: payments.example.com
---
apiVersion: skiperator.kartverket.no/v1alpha1
kind: Application
metadata:
  name: orders
  namespace: shop-prod
spec:
  image: registry.example.com/shop/orders:5.0.3
  port: 8080
  replicas: 1
  resources:
    limits: { cpu: 250m, memory: 256Mi }
  accessPolicy:
    inbound:
      rules:
        - application: web
---
apiVersion: skiperator.kartverket.no/v1alpha1
kind: Routing
metadata:
  name: public-api
  namespace: shop-prod
spec:
  hostname: api.shop.example.com
  routes:
    - pathPrefix: /orders
      targetApp: orders
---
apiVersion: skiperator.kartverket.no/v1beta1
kind: SKIPJob
metadata:
  name: stock-count
  namespace: shop-prod
spec:
  image: registry.example.com/shop/stock-count:1.0.0
  cron:
    schedule: 0 3 * * *
