app:
  title: Portal
  baseUrl: http://127.0.0.1:${PORT}
  packages: all
backend:
  baseUrl: http://127.0.0.1:${PORT}
  listen: { host: 127.0.0.1, port: '${PORT}' }
  csp: { upgrade-insecure-requests: false }
  database: { client: better-sqlite3, connection: ':memory:' }
auth:
  providers:
    guest:
      userEntityRef: user:default/ada
      ownershipEntityRefs: [user:default/ada, group:default/shop-team]
      dangerouslyAllowOutsideDevelopment: true
