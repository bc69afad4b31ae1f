# Apply paas.yaml first: it makes the namespace.
apiVersion: skiperator.kartverket.no/v1beta1
kind: SKIPJob
metadata:
  name: nightly-report
  namespace: museum-dev
spec:
  image: registry.example.com/museum/reports:1.2.0
  command: [report, --since, 24h]
  cron:
    schedule: 0 3 * * *
    timeZone: Europe/Oslo
    allowConcurrency: Forbid
