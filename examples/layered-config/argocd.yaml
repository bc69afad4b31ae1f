# Argo CD cannot take Helm values from a ConfigMap, so a config management plugin
# reads them. Mount plugin.yaml in a sidecar of argocd-repo-server that has helm
# and kubectl, and let its ServiceAccount get the two objects.
apiVersion: v1
kind: ConfigMap
metadata:
  name: berth-values-plugin
  namespace: argocd
data:
  plugin.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: ConfigManagementPlugin
    metadata:
      name: berth-values
    spec:
      generate:
        command: [sh, -euc]
        args:
          - |
            app=$ARGOCD_ENV_APP namespace=$ARGOCD_APP_NAMESPACE
            values=$(mktemp -d)
            trap 'rm -r "$values"' EXIT
            kubectl get -n "$namespace" "configmap/$app-chart-values" \
              -o 'go-template={{ .data.values }}' >"$values/plain"
            kubectl get -n "$namespace" "secret/$app-chart-secrets" \
              -o 'go-template={{ .data.values | base64decode }}' >"$values/secret"
            helm template -n "$namespace" -f "$values/plain" -f "$values/secret" -- "$app" .
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: web
  namespace: argocd
spec:
  project: shop
  destination: { name: in-cluster, namespace: shop-dev }
  source:
    repoURL: https://git.example.com/shop/deploy.git
    path: charts/hello
    plugin:
      name: berth-values
      env:
        - { name: APP, value: web }
