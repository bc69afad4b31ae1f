# Creating is two templates, since a project may have to wait for its approval before anything can be deployed to it.
apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: berth-project
  title: Request a project
  description: Namespaces, quota and access for your team.
spec:
  type: project
  owner: platform-team
  parameters:
    - title: The project
      required: [name, owner]
      properties:
        name:
          { title: Name, type: string, pattern: '^[a-z]([-a-z0-9]*[a-z0-9])?$' }
        owner: { title: Owner group, type: string, ui:field: MyGroupsPicker }
        preset:
          {
            title: Size,
            type: string,
            enum: [small, medium, large],
            default: small,
          }
  steps:
    - id: request
      name: Request the project
      action: berth:project:request
      input:
        name: ${{ parameters.name }}
        owner: ${{ parameters.owner }}
        preset: ${{ parameters.preset }}
        namespaces: [dev, prod]
  output:
    links:
      - title: Follow the request
        url: ${{ steps.request.output.requestUrl }}
---
apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: berth-application
  title: Deploy an application
  description: Runs a container image in a namespace of your project.
spec:
  type: service
  owner: platform-team
  parameters:
    - title: The application
      required: [namespace, name, image, port]
      properties:
        namespace: { title: Namespace, type: string }
        name: { title: Name, type: string }
        image: { title: Image, type: string }
        port: { title: Port, type: integer, default: 8080 }
  steps:
    - id: create
      name: Create the Application
      action: berth:application:create
      input:
        namespace: ${{ parameters.namespace }}
        name: ${{ parameters.name }}
        image: ${{ parameters.image }}
        port: ${{ parameters.port }}
  output:
    links:
      - title: Watch the rollout
        url: ${{ steps.create.output.applicationUrl }}
---
apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: berth-promotion
  title: Promote an application
  description: Carries its image to the next environment.
spec:
  type: service
  owner: platform-team
  parameters:
    - title: The application
      required: [project, name, from]
      properties:
        project: { title: Project, type: string }
        name: { title: Name, type: string }
        from: { title: From the environment, type: string, default: dev }
  steps:
    - id: promote
      name: Promote it
      action: berth:application:promote
      input:
        project: ${{ parameters.project }}
        name: ${{ parameters.name }}
        from: ${{ parameters.from }}
  output:
    links:
      - if: ${{ steps.promote.output.pullRequestUrl }}
        title: The pull request
        url: ${{ steps.promote.output.pullRequestUrl }}
