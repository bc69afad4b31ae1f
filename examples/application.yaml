# Apply paas.yaml first: it makes the namespace.
apiVersion: skiperator.kartverket.no/v1alpha1
kind: Application
metadata:
  name: tickets
  namespace: museum-dev
spec:
  image: registry.example.com/museum/tickets:2.1.0
  port: 8080
