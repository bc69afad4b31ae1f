# Values for the chart in deploy/: everything runs in the cluster, and the portal only reads and acts for its users.
crds: { install: true }
selfService:
  enabled: true
  impersonate:
    groups: [shop-team, platform-team]
controllers:
  paas: { mode: active }
  applications: { mode: active }
webhooks: { enabled: true }
generator: { enabled: true, tokenSecret: argocd-token }
headless:
  enabled: true
  image: registry.example.com/berth:0.2.0
