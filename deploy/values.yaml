# With these values, Berth may only read, as the ServiceAccount "berth". Each switch adds the roles that it needs.

crds:
  # They are kept when the chart is uninstalled.
  install: false

# Makes the Secret berth-token, with a token of that account for the portal. It lasts until the Secret is deleted.
portalToken:
  enabled: false

# For a cluster with nothing else switched on: whoever may use the tab can then read every pod's log, and all events.
logsAndEvents:
  enabled: false

# The portal's pages that write as the user.
selfService:
  enabled: false
  impersonate:
    # The teams' groups, as the cluster spells them. A person's other groups are left out.
    groups: []
    # With none listed, everyone acts as berth:portal-user, who has no rights but those of the person's groups.
    # Otherwise only these can act, each under their own name; list berth:portal-user too for everyone else.
    users: []
    # Any name instead. This equals cluster-admin.
    anyone: false

# As under berth.clusters.<name>.controllers, such as paas: { mode: active }. Unless it is named,
# baseline goes with applications.
controllers: {}

paas:
  # The only ClusterRoles that a PaasConfig can hand out.
  bindableRoles: [admin, edit, view]
  # Where the PaasConfig's decryptKeySecret is. By default, the release's namespace.
  keysNamespace: ''

# Lets the layeredConfig controller install Apps' charts, with this ClusterRole in each App's own namespace.
helmInstaller:
  enabled: false
  clusterRole: admin

# Lets the applications controller read Secrets, which routingProvider Standard needs under Istio.
standardRouting:
  enabled: false

# Lets the applications controller watch all Secrets, so that an Application can restart by itself when one changes.
secretRestarts:
  enabled: false

generator:
  enabled: false
  # For the headless backend: a Secret of yours, with the key "token".
  tokenSecret: ''

webhooks:
  enabled: false
  # helm, cert-manager or openshift. Argo CD renders a chart anew at each sync, so it needs one of the last two.
  certificate: helm
  # Where the API server reaches the webhooks, if not at the headless backend: https://portal.example.com:9443
  url: ''
  # Refuses a new or changed Application, SKIPJob or Routing while Berth cannot check it against the guardrails.
  guardrailsFailClosed: false

# For the headless backend, as under berth.clusters.<name>.guardrails, such as - { namespaceKeys: [prod], requireTag: true }.
guardrails: []

# Runs the controllers, webhooks and generator in the cluster, as the ServiceAccount "berth-headless".
# The portal's ServiceAccount then gets none of their rights.
headless:
  enabled: false
  # Built from deploy/Dockerfile. A released chart names its own.
  image: ''
  imagePullSecrets: []
  replicas: 2
  # The cluster's name, in metrics and in the generator's paths.
  clusterName: local
  # Further keys under berth.clusters.<name>.
  settings: {}
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 2Gi }
  # The backend's heap, as a share of the memory limit. The rest is for its two workers and for Helm. See docs/operating.md.
  heapPercent: 35
  # Keeps other pods from evicting it. With crds.install, the default is berth-critical.
  priorityClassName: ''
  nodeSelector: {}
  tolerations: []

# A PodMonitor and the alert rules, for the Prometheus Operator.
monitoring:
  enabled: false
  labels: {}
