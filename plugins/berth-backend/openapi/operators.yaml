# The types that summaries name are exported by @berth/plugin-berth-common.
paths:
  /clusters/{cluster}/operator-catalogs:
    parameters:
      - $ref: '#/components/parameters/cluster'
    get:
      operationId: listOperatorCatalogs
      tags: [operators]
      summary: Whether OLM is there, and its catalogs (OperatorCatalogs)
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
    post:
      operationId: createOperatorCatalog
      tags: [operators]
      summary: Adds a CatalogSource, as the caller
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/OperatorCatalogRequest' }
      responses:
        '201': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-catalogs/{namespace}/{name}:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
    delete:
      operationId: deleteOperatorCatalog
      tags: [operators]
      summary: Removes a CatalogSource, as the caller
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-packages:
    parameters:
      - $ref: '#/components/parameters/cluster'
    get:
      operationId: listOperatorPackages
      tags: [operators]
      summary: The packages of all catalogs, without icons (OperatorPackagePage)
      parameters:
        - $ref: '#/components/parameters/search'
        - $ref: '#/components/parameters/offset'
        - $ref: '#/components/parameters/limit'
        - {
            name: category,
            in: query,
            description: 'Only this category.',
            schema: { type: string },
          }
        - {
            name: catalog,
            in: query,
            description: 'Only this catalog, as `namespace/name`.',
            schema: { type: string },
          }
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-packages/{catalogNamespace}/{catalog}/{name}:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/operatorCatalogNamespace'
      - $ref: '#/components/parameters/operatorCatalog'
      - $ref: '#/components/parameters/name'
    get:
      operationId: getOperatorPackage
      tags: [operators]
      summary: One package, with its channels (OperatorPackageDetail)
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-packages/{catalogNamespace}/{catalog}/{name}/icon:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/operatorCatalogNamespace'
      - $ref: '#/components/parameters/operatorCatalog'
      - $ref: '#/components/parameters/name'
    get:
      operationId: getOperatorPackageIcon
      tags: [operators]
      summary: Its icon as a data URL in `url`, if it has one
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operators:
    parameters:
      - $ref: '#/components/parameters/cluster'
    get:
      operationId: listOperators
      tags: [operators]
      summary: The installed operators (a page of InstalledOperator)
      parameters:
        - $ref: '#/components/parameters/search'
        - $ref: '#/components/parameters/offset'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
    post:
      operationId: installOperator
      tags: [operators]
      summary: Subscribes, as the caller (OperatorInstallReply)
      parameters:
        - $ref: '#/components/parameters/dryRun'
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/OperatorInstallRequest' }
      responses:
        '200': { $ref: '#/components/responses/Object' }
        '201': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operators/{namespace}/{name}:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
    get:
      operationId: getOperator
      tags: [operators]
      summary: One operator, with its plan and problems (InstalledOperatorDetail)
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
    patch:
      operationId: changeOperator
      tags: [operators]
      summary: Switches its channel or approval
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/OperatorChange' }
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
    delete:
      operationId: uninstallOperator
      tags: [operators]
      summary: Deletes its Subscription and CSV, and never a CRD
      parameters:
        - {
            name: operands,
            in: query,
            description: 'Deletes its instances first.',
            schema: { type: boolean },
          }
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operators/{namespace}/{name}/operands:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
    get:
      operationId: listOperands
      tags: [operators]
      summary: The instances that an uninstall with `operands` would delete
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operators/{namespace}/{name}/approve:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/namespace'
      - $ref: '#/components/parameters/name'
    post:
      operationId: approveOperatorPlan
      tags: [operators]
      summary: Approves its current InstallPlan
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/OperatorApproval' }
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-kinds:
    parameters:
      - $ref: '#/components/parameters/cluster'
    get:
      operationId: listOperatorKinds
      tags: [operators]
      summary: The kinds that can be created (a page of OperatorKind)
      parameters:
        - $ref: '#/components/parameters/search'
        - $ref: '#/components/parameters/offset'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/operatorNamespace'
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-kinds/{kind}:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/operatorKind'
      - $ref: '#/components/parameters/operatorNamespace'
    get:
      operationId: getOperatorKind
      tags: [operators]
      summary: The schema, example and descriptors of a kind (OperatorKindDetail)
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-kinds/{kind}/icon:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/operatorKind'
    get:
      operationId: getOperatorKindIcon
      tags: [operators]
      summary: The icon of its operator as a data URL in `url`
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-apps:
    parameters:
      - $ref: '#/components/parameters/cluster'
    get:
      operationId: listOperatorApps
      tags: [operators]
      summary: The instances that the caller may list (a page of OperatorApp)
      parameters:
        - $ref: '#/components/parameters/search'
        - $ref: '#/components/parameters/offset'
        - $ref: '#/components/parameters/limit'
        - $ref: '#/components/parameters/operatorNamespace'
        - {
            name: kind,
            in: query,
            description: 'Only this kind, as `plural.group`.',
            schema: { type: string },
          }
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-apps/{kind}:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/operatorKind'
    post:
      operationId: createOperatorApp
      tags: [operators]
      summary: Creates an instance, as the caller. A refusal has `error.troubleshooting` (OperatorTroubleshooting)
      parameters:
        - $ref: '#/components/parameters/dryRun'
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Manifest' }
      responses:
        '200': { $ref: '#/components/responses/Object' }
        '201': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-apps/{kind}/{name}:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/operatorKind'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/operatorNamespace'
    get:
      operationId: getOperatorApp
      tags: [operators]
      summary: One instance, with its events, objects and history (OperatorAppDetail)
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
    put:
      operationId: updateOperatorApp
      tags: [operators]
      summary: Replaces it, and records the spec before
      parameters:
        - $ref: '#/components/parameters/dryRun'
        - {
            name: revision,
            in: query,
            required: true,
            description: 'As it was read. If the instance has changed since, the reply is 409.',
            schema: { type: string },
          }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Manifest' }
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
    delete:
      operationId: deleteOperatorApp
      tags: [operators]
      summary: Deletes it, as the caller
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
  /clusters/{cluster}/operator-apps/{kind}/{name}/retry:
    parameters:
      - $ref: '#/components/parameters/cluster'
      - $ref: '#/components/parameters/operatorKind'
      - $ref: '#/components/parameters/name'
      - $ref: '#/components/parameters/operatorNamespace'
    post:
      operationId: retryOperatorApp
      tags: [operators]
      summary: Changes an annotation, so that the operator looks at it again
      responses:
        '200': { $ref: '#/components/responses/Object' }
        default: { $ref: '#/components/responses/Error' }
components:
  parameters:
    operatorCatalog:
      { name: catalog, in: path, required: true, schema: { type: string } }
    operatorCatalogNamespace:
      {
        name: catalogNamespace,
        in: path,
        required: true,
        schema: { type: string },
      }
    operatorKind:
      name: kind
      in: path
      required: true
      description: The name of its CRD, `plural.group`.
      schema: { type: string }
    operatorNamespace:
      name: namespace
      in: query
      description: Narrows a list. One instance needs it, unless its kind is cluster-scoped.
      schema: { type: string }
  schemas:
    OperatorCatalogRequest:
      type: object
      additionalProperties: false
      required: [name, namespace, image]
      properties:
        name: { type: string }
        namespace: { type: string }
        image: { type: string }
        title: { type: string }
        publisher: { type: string }
        secrets: { $ref: '#/components/schemas/TextList' }
        priority: { type: integer }
        pollMinutes: { type: integer, minimum: 1 }
    OperatorInstallRequest:
      type: object
      additionalProperties: false
      required: [package, namespace, mode]
      properties:
        package:
          type: object
          required: [name, catalog, catalogNamespace]
          properties:
            name: { type: string }
            catalog: { type: string }
            catalogNamespace: { type: string }
        namespace: { type: string }
        mode:
          {
            enum:
              [AllNamespaces, OwnNamespace, SingleNamespace, MultiNamespace],
          }
        targetNamespaces: { $ref: '#/components/schemas/TextList' }
        channel: { type: string }
        version: { type: string }
        approval: { enum: [Automatic, Manual] }
    OperatorChange:
      type: object
      additionalProperties: false
      properties:
        channel: { type: string }
        approval: { enum: [Automatic, Manual] }
    OperatorApproval:
      type: object
      additionalProperties: false
      required: [plan]
      properties:
        plan:
          {
            type: string,
            description: The name of the InstallPlan that was read.,
          }
