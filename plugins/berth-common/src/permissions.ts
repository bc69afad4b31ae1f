import { createPermission } from '@backstage/plugin-permission-common';

// These gate Berth's routes. The cluster's own RBAC decides as well, so an allow-all policy opens nothing.

/** See projects. @public */
export const projectReadPermission = createPermission({
  name: 'berth.project.read',
  attributes: { action: 'read' },
});

/** Create a project. @public */
export const projectCreatePermission = createPermission({
  name: 'berth.project.create',
  attributes: { action: 'create' },
});

/** See Applications. @public */
export const applicationReadPermission = createPermission({
  name: 'berth.application.read',
  attributes: { action: 'read' },
});

/** Create an Application. @public */
export const applicationCreatePermission = createPermission({
  name: 'berth.application.create',
  attributes: { action: 'create' },
});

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
