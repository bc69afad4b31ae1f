# The demo portal. scripts/start adds the addresses, tokens, database and cluster.
app:
  title: Berth
  baseUrl: http://127.0.0.1:7007
  disableStaticFallbackCache: true
  extensions:
    - page:berth/overview:
        config:
          path: /
    # Listed, so that they come first on an entity's page.
    - entity-card:berth/health
    - entity-card:berth/health-table
    - entity-card:berth/environments

organization:
  name: Berth

backend:
  baseUrl: http://127.0.0.1:7007
  listen:
    host: 127.0.0.1
    port: 7007
  csp:
    upgrade-insecure-requests: false

auth:
  providers:
    demo: {}

permission:
  enabled: true

catalog:
  rules:
    - allow: [Component, System, API, Resource, Location, User, Group]

berth:
  administrators: [group:default/platform-team]
  catalog:
    refreshSeconds: 2

kubernetes:
  frontend:
    podDelete:
      enabled: true
