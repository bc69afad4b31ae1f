# A namespace that the demo's settings share with every App.
apiVersion: v1
kind: Namespace
metadata:
  name: platform-config
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: platform-team
  namespace: platform-config
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit }
subjects:
  - { apiGroup: rbac.authorization.k8s.io, kind: Group, name: platform-team }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: catalog-defaults
  namespace: platform-config
data:
  values: |
    replicas: 1
    greeting: Hello
    env:
      LOG_LEVEL: info
    resources:
      limits: { cpu: 50m, memory: 64Mi }
---
apiVersion: application.giantswarm.io/v1alpha1
kind: Catalog
metadata:
  name: platform
  namespace: default
spec:
  title: Platform charts
  description: The charts that the platform team supports
  repositories:
    # scripts/start serves examples/charts, and puts its port here.
    - { type: helm, URL: 'http://127.0.0.1:8879/' }
  config:
    configMap: { name: catalog-defaults, namespace: platform-config }
---
# No App names this one: it is the default of every App in shop-prod.
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop-prod-cluster-values
  namespace: shop-prod
data:
  values: |
    env:
      LOG_LEVEL: warn
    database:
      host: db.shop-prod.svc
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop-branding
  namespace: shop-prod
data:
  values: |
    greeting: Welcome to the shop
    env:
      LOG_LEVEL: debug
      # Helm reads this as false, and the page warns of it.
      COUNTRY: NO
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: greeter-user-values
  namespace: shop-prod
data:
  values: |
    replicas: 2
    resources:
      limits:
        memory: 128Mi
---
apiVersion: v1
kind: Secret
metadata:
  name: greeter-user-secrets
  namespace: shop-prod
stringData:
  values: |
    database:
      password: sample-password
---
apiVersion: application.giantswarm.io/v1alpha1
kind: App
metadata:
  name: greeter
  namespace: shop-prod
spec:
  catalog: platform
  name: hello
  version: 1.1.0
  extraConfigs:
    - { name: shop-branding, namespace: shop-prod }
  userConfig:
    configMap: { name: greeter-user-values, namespace: shop-prod }
    secret: { name: greeter-user-secrets, namespace: shop-prod }
---
# It names no chart, so it gets its merged values only, as for Flux or Argo CD.
apiVersion: application.giantswarm.io/v1alpha1
kind: App
metadata:
  name: newsletter
  namespace: shop-prod
spec:
  extraConfigs:
    - { name: shop-branding, namespace: shop-prod }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: reminders-user-values
  namespace: billing-dev
data:
  # Broken on purpose, to show how a fault is reported.
  values: |
    replicas: 1
    greeting: Reminder: your invoice is due
---
apiVersion: application.giantswarm.io/v1alpha1
kind: App
metadata:
  name: reminders
  namespace: billing-dev
spec:
  catalog: platform
  name: hello
  version: 1.0.0
  userConfig:
    configMap: { name: reminders-user-values, namespace: billing-dev }
