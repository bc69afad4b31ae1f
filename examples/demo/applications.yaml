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
