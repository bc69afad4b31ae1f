# A project with the namespace museum-dev, and museum-argocd for its capability.
apiVersion: cpet.belastingdienst.nl/v1alpha2
kind: Paas
metadata:
  name: museum
spec:
  quota:
    limits.cpu: '2'
    limits.memory: 4Gi
  namespaces:
    dev: {}
  groups:
    developers:
      query: shop-team
  capabilities:
    argocd:
      custom_fields:
        git_url: https://git.example.com/museum/deploy.git
