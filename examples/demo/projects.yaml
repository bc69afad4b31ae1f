apiVersion: cpet.belastingdienst.nl/v1alpha2
kind: PaasConfig
metadata:
  name: paas-config
spec:
  decryptKeySecret: { name: paas-keys, namespace: berth-system }
  rolemappings:
    default: [admin]
    edit: [edit]
    view: [view]
  maxAllowedSubmittedQuota:
    maxQuota: { limits.cpu: '32', limits.memory: 128Gi }
  capabilities:
    argocd:
      quotas:
        defaults: { limits.cpu: '2', limits.memory: 2Gi }
      custom_fields:
        git_url: { validation: '^(https|ssh)://' }
        git_revision: { default: main }
    # With no quota it is external: Argo CD hears of it, and it gets no namespace.
    monitoring:
      quotas: {}
---
apiVersion: cpet.belastingdienst.nl/v1alpha2
kind: Paas
metadata:
  name: shop
spec:
  quota: { limits.cpu: '8', limits.memory: 16Gi }
  namespaces:
    dev: {}
    prod: {}
  groups:
    developers: { query: shop-team }
    viewers: { query: shop-viewers, roles: [view] }
  capabilities:
    argocd:
      custom_fields: { git_url: 'https://git.example.com/shop/deploy.git' }
---
apiVersion: cpet.belastingdienst.nl/v1alpha2
kind: Paas
metadata:
  name: billing
spec:
  quota: { limits.cpu: '4', limits.memory: 8Gi }
  namespaces:
    dev: {}
  groups:
    developers: { query: billing-team }
  capabilities:
    monitoring: {}
