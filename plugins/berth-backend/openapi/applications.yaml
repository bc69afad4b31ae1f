paths:
  /clusters/{cluster}/applications:
    parameters:
      - $ref: '#/components/parameters/cluster'
    get:
      operationId: listApplications
      tags: [applications]
      summary: The applications that the caller may see
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
    post:
      operationId: createApplication
      tags: [applications]
      summary: Creates an Application, a SKIPJob or a Routing, as the caller
      parameters:
        - $ref: '#/components/parameters/dryRun'
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Manifest' }
      responses:
        '201': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/application-options:
    parameters:
      - $ref: '#/components/parameters/cluster'
    get:
      operationId: getApplicationOptions
      tags: [applications]
      summary: What the form offers the caller
      parameters:
        - name: kind
          in: query
          schema:
            { enum: [Application, SKIPJob, Routing], default: Application }
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
