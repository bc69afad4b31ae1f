# Where the certificates of ingresses go, as on a cluster with a stock Istio.
apiVersion: v1
kind: Namespace
metadata:
  name: istio-system
---
# The platform team may read the whole cluster, Secrets aside, and manage projects and operators.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: demo-platform-admin
rules:
  - apiGroups: [cpet.belastingdienst.nl]
    resources: [paas, paasconfig]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [operators.coreos.com]
    resources:
      [
        catalogsources,
        clusterserviceversions,
        installplans,
        operatorgroups,
        subscriptions,
      ]
    verbs: [create, patch, delete]
  - apiGroups: [samples.berth.dev]
    resources: ['*']
    verbs: [delete]
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: demo-platform-admin
roleRef:
  {
    apiGroup: rbac.authorization.k8s.io,
    kind: ClusterRole,
    name: demo-platform-admin,
  }
subjects:
  - { apiGroup: rbac.authorization.k8s.io, kind: Group, name: platform-team }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: demo-platform-view
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view }
subjects:
  - { apiGroup: rbac.authorization.k8s.io, kind: Group, name: platform-team }
---
# So that any PaasConfig can be tried. In production, list the ClusterRoles in deploy/rbac.yaml.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: demo-bind-any-role
rules:
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    verbs: [bind]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: demo-bind-any-role
roleRef:
  {
    apiGroup: rbac.authorization.k8s.io,
    kind: ClusterRole,
    name: demo-bind-any-role,
  }
subjects: [{ kind: ServiceAccount, name: berth, namespace: berth-system }]
