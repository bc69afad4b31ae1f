# Apply application.yaml and application-with-ingress.yaml first: they are the targets.
apiVersion: skiperator.kartverket.no/v1alpha1
kind: Routing
metadata:
  name: website
  namespace: museum-dev
spec:
  hostname: museum.example.com
  routes:
    - pathPrefix: /tickets
      targetApp: tickets
    - pathPrefix: /
      targetApp: guide
