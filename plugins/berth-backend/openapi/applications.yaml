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
      summary: Creates one, as the caller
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
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
