paths:
  /clusters:
    get:
      operationId: listClusters
      tags: [clusters]
      summary: The clusters that the caller's locators give
      responses:
        '200': { $ref: '#/components/responses/Clusters' }
        default: { $ref: '#/components/responses/Error' }
  /self-service/clusters:
    get:
      operationId: listSelfServiceClusters
      tags: [clusters]
      summary: The clusters with self-service, by name and title
      responses:
        '200': { $ref: '#/components/responses/Clusters' }
        default: { $ref: '#/components/responses/Error' }
components:
  responses:
    Clusters:
      description: No address and no credential is included.
      content:
        application/json:
          schema:
            type: object
            required: [items]
            properties:
              items:
                type: array
                items:
                  type: object
                  required: [name]
                  properties:
                    name: { type: string }
                    title: { type: string }
                    dashboardUrl: { type: string }
                    authProvider: { type: string }
                    oidcTokenProvider: { type: string }
                    auth: { $ref: '#/components/schemas/TextMap' }
