import { createPermission } from '@backstage/plugin-permission-common';

// These gate Berth's routes. The cluster's own RBAC decides as well, so an allow-all policy opens nothing.

/** The permission named `berth.<subject>.<verb>`. */
const permit = (
  subject: string,
  action: 'read' | 'create' | 'update' | 'delete',
  verb: string = action,
) =>
  createPermission({
    name: `berth.${subject}.${verb}`,
    attributes: { action },
  });

/** See projects. @public */
export const projectReadPermission = permit('project', 'read');

/** Request a new project. @public */
export const projectCreatePermission = permit('project', 'create');

/** Request a change to a project, or its deletion. @public */
export const projectUpdatePermission = permit('project', 'update');

/** Decide on a request. Only members of the approver groups can, whatever the policy says. @public */
export const projectApprovePermission = permit('project', 'update', 'approve');

/** See the PaasConfig, and how every project fares under it. @public */
export const paasConfigReadPermission = permit('paasconfig', 'read');

/** Edit the PaasConfig, and acknowledge the deletion of held namespaces. @public */
export const paasConfigUpdatePermission = permit('paasconfig', 'update');

/** See Applications, jobs and Routings. @public */
export const applicationReadPermission = permit('application', 'read');

/** Create an Application, a job or a Routing. @public */
export const applicationCreatePermission = permit('application', 'create');

/** Edit, scale, pause or run one. @public */
export const applicationUpdatePermission = permit('application', 'update');

/** Delete one. @public */
export const applicationDeletePermission = permit('application', 'delete');

/** See ConfigMaps, and the names and keys of Secrets. @public */
export const configReadPermission = permit('config', 'read');

/** Create a ConfigMap or a Secret. @public */
export const configCreatePermission = permit('config', 'create');

/** Change the keys and values of one. @public */
export const configUpdatePermission = permit('config', 'update');

/** Delete one. @public */
export const configDeletePermission = permit('config', 'delete');

/**
 * See the workloads of one catalog entity. A policy can answer with the catalog's
 * conditions, such as `isEntityOwner`. It is asked only with `berth.workloads.entityPermission`.
 *
 * @public
 */
export const workloadsReadPermission = createPermission({
  name: 'berth.workloads.read',
  attributes: { action: 'read' },
  resourceType: 'catalog-entity',
});

/** See Apps, their layers and their merged values. @public */
export const appReadPermission = permit('app', 'read');

/** Create an App. @public */
export const appCreatePermission = permit('app', 'create');

/** Edit an App, or one of its layers. @public */
export const appUpdatePermission = permit('app', 'update');

/** Delete an App. @public */
export const appDeletePermission = permit('app', 'delete');

/** See catalogs, packages and installed operators. @public */
export const operatorReadPermission = permit('operator', 'read');

/** Add and remove catalogs, and install, upgrade and uninstall operators. @public */
export const operatorManagePermission = permit('operator', 'update', 'manage');

/** See the kinds that operators provide, and their instances. @public */
export const operatorAppReadPermission = permit('operator-app', 'read');

/** Create an instance of an operator's kind. @public */
export const operatorAppCreatePermission = permit('operator-app', 'create');

/** Edit an instance of an operator's kind. @public */
export const operatorAppUpdatePermission = permit('operator-app', 'update');

/** Delete an instance of an operator's kind. @public */
export const operatorAppDeletePermission = permit('operator-app', 'delete');
