import { createPermission } from '@backstage/plugin-permission-common';

/** See catalogs, packages and installed operators. @public */
export const operatorReadPermission = createPermission({
  name: 'berth.operator.read',
  attributes: { action: 'read' },
});

/** Add and remove catalogs, and install, upgrade and uninstall operators. @public */
export const operatorManagePermission = createPermission({
  name: 'berth.operator.manage',
  attributes: { action: 'update' },
});

/** See the kinds that operators provide, and their instances. @public */
export const operatorAppReadPermission = createPermission({
  name: 'berth.operator-app.read',
  attributes: { action: 'read' },
});

/** Create an instance of an operator's kind. @public */
export const operatorAppCreatePermission = createPermission({
  name: 'berth.operator-app.create',
  attributes: { action: 'create' },
});

/** Edit an instance of an operator's kind. @public */
export const operatorAppUpdatePermission = createPermission({
  name: 'berth.operator-app.update',
  attributes: { action: 'update' },
});

/** Delete an instance of an operator's kind. @public */
export const operatorAppDeletePermission = createPermission({
  name: 'berth.operator-app.delete',
  attributes: { action: 'delete' },
});
