# Apply paas.yaml and application.yaml first: they make the namespace and the application that this one calls.
apiVersion: skiperator.kartverket.no/v1alpha1
kind: Application
metadata:
  name: guide
  namespace: museum-dev
spec:
  image: registry.example.com/museum/guide:3.0.1
  port: 8080
  ingresses: [guide.museum.example.com]
  replicas: { min: 2, max: 4, targetCpuUtilization: 70 }
  resources:
    requests: { cpu: 50m, memory: 128Mi }
    limits: { memory: 256Mi }
  env:
    - name: TICKETS_URL
      value: http://tickets:8080
  filesFrom:
    - emptyDir: cache
      mountPath: /var/cache/guide
  readiness: { path: /health, port: main }
  accessPolicy:
    outbound:
      rules:
        - application: tickets
      external:
        - host: maps.example.com
