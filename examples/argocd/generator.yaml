# Connects Argo CD to Berth's generator. All three objects go in the namespace
# of the ApplicationSet controller.
apiVersion: v1
kind: Secret
metadata:
  name: berth-generator
  namespace: argocd
  labels:
    app.kubernetes.io/part-of: argocd
stringData:
  # The value of ARGOCD_GENERATOR_TOKEN.
  token: replace-me
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-plugin-generator-config
  namespace: argocd
data:
  # With several Paas clusters, end it with /<cluster>.
  baseUrl: https://backstage.example.com/api/kubernetes/argocd
  token: $berth-generator:token
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: paas-argocd
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - plugin:
        configMapRef:
          name: argocd-plugin-generator-config
        input:
          parameters:
            capability: argocd
        # Argo CD polls, by default every 30 minutes. A new Paas waits this long at most.
        requeueAfterSeconds: 30
  syncPolicy:
    # An Application is deleted when its Paas leaves the list. This keeps its
    # workloads, so that switching a capability off by mistake deletes none
    # outside the capability's own namespace.
    preserveResourcesOnDeletion: true
  template:
    metadata:
      # Only `paas` is unique among the elements.
      name: '{{ .paas }}-argocd'
    spec:
      # Tenants choose the repository, so use an AppProject that limits what it may deploy, and where.
      project: tenants
      source:
        repoURL: '{{ .git_url }}'
        targetRevision: '{{ .git_revision }}'
        path: .
      destination:
        server: https://kubernetes.default.svc
        namespace: '{{ .paas }}-argocd'
