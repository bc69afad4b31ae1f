replicas: 1
image:
  repository: registry.example.com/platform/hello
  tag: '2.0'
greeting: Hello
# Variables for the container.
env: {}
resources:
  limits: { cpu: 100m, memory: 64Mi }
database:
  host: ''
  password: ''
# With true, a Job runs before each upgrade, and the upgrade waits for it.
migrate: false
