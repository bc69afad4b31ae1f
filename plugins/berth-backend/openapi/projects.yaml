paths:
  /clusters/{cluster}/projects:
    parameters:
      - $ref: '#/components/parameters/cluster'
    get:
      operationId: listProjects
      tags: [projects]
      summary: The projects that the caller may see
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
    post:
      operationId: createProject
      tags: [projects]
      summary: Creates one, as the caller
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Manifest' }
      responses:
        '201': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/project-options:
    parameters:
      - $ref: '#/components/parameters/cluster'
    get:
      operationId: getProjectOptions
      tags: [projects]
      summary: What the form offers the caller
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
