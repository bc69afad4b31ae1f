import { Type } from '@sinclair/typebox';
import type { Route } from '../api/Route';
import { ListOf, PageOf, PageQuery, PartialPageOf } from '../api/lists';
import { Fields, flag, Optional, Text, text, texts } from '../api/schema';
import {
  operatorAppCreatePermission,
  operatorAppDeletePermission,
  operatorAppReadPermission,
  operatorAppUpdatePermission,
  operatorManagePermission,
  operatorReadPermission,
} from '../permissions';
import { Manifest, ObjectAddress } from '../platform/schemas';
import {
  OperatorApp,
  OperatorAppDetail,
  OperatorKind,
  OperatorKindDetail,
} from './appSchemas';
import {
  InstalledOperator,
  InstalledOperatorDetail,
  OperatorCatalog,
  OperatorCatalogRequest,
  OperatorCatalogs,
  OperatorInstallReply,
  OperatorInstallRequest,
  OperatorPackageDetail,
  OperatorPackagePage,
} from './schemas';

const CATALOGS = '/clusters/:cluster/operator-catalogs';
const PACKAGE =
  '/clusters/:cluster/operator-packages/:catalogNamespace/:catalog/:name';
const OPERATOR = '/clusters/:cluster/operators/:namespace/:name';
/** `:kind` is `<plural>.<group>`. */
const KIND = '/clusters/:cluster/operator-kinds/:kind';
const APP = '/clusters/:cluster/operator-apps/:kind/:name';

const read = { method: 'get', permission: operatorReadPermission } as const;
const readApps = {
  method: 'get',
  permission: operatorAppReadPermission,
} as const;
const namespace = Optional(
  Text('Needed for one instance of a namespaced kind.'),
);
const InNamespace = Fields({ namespace });
const Done = Fields({});
const Icon = Fields({ url: Optional(Text('A data URL.')) });

export const operatorRoutes = {
  listOperatorCatalogs: {
    ...read,
    path: CATALOGS,
    summary: 'Whether OLM is there, and its catalogs',
    reply: OperatorCatalogs,
  },
  createOperatorCatalog: {
    method: 'post',
    path: CATALOGS,
    summary: 'Adds a CatalogSource, as the caller',
    permission: operatorManagePermission,
    body: OperatorCatalogRequest,
    reply: OperatorCatalog,
    creates: true,
    audit: {
      eventId: 'operator-catalog-create',
      fields: ['namespace', 'name'],
    },
  },
  deleteOperatorCatalog: {
    method: 'delete',
    path: `${CATALOGS}/:namespace/:name`,
    summary: 'Removes a CatalogSource, as the caller',
    permission: operatorManagePermission,
    reply: Done,
    audit: { eventId: 'operator-catalog-delete' },
  },
  listOperatorPackages: {
    ...read,
    path: '/clusters/:cluster/operator-packages',
    summary: 'The packages of all catalogs, without icons',
    query: Fields({
      ...PageQuery.properties,
      category: Optional(text),
      catalog: Optional(Text('As `namespace/name`.')),
    }),
    reply: OperatorPackagePage,
  },
  getOperatorPackage: {
    ...read,
    path: PACKAGE,
    summary: 'One package, with its channels',
    reply: OperatorPackageDetail,
  },
  getOperatorPackageIcon: {
    ...read,
    path: `${PACKAGE}/icon`,
    summary: 'Its icon, if it has one',
    reply: Icon,
  },
  listOperators: {
    ...read,
    path: '/clusters/:cluster/operators',
    summary: 'The installed operators',
    query: PageQuery,
    reply: PageOf(InstalledOperator),
  },
  getOperator: {
    ...read,
    path: OPERATOR,
    summary: 'One operator, with its plan and problems',
    reply: InstalledOperatorDetail,
  },
  listOperands: {
    ...read,
    path: `${OPERATOR}/operands`,
    summary: 'The instances that an uninstall with `operands` would delete',
    reply: ListOf(ObjectAddress),
  },
  installOperator: {
    method: 'post',
    path: '/clusters/:cluster/operators',
    summary: 'Subscribes, as the caller',
    permission: operatorManagePermission,
    body: OperatorInstallRequest,
    reply: OperatorInstallReply,
    creates: true,
    dryRun: { status: 200 },
    audit: {
      eventId: 'operator-install',
      fields: ['package.name', 'namespace', 'channel', 'version', 'approval'],
    },
  },
  changeOperator: {
    method: 'patch',
    path: OPERATOR,
    summary: 'Switches its channel or approval',
    permission: operatorManagePermission,
    body: Type.Pick(OperatorInstallRequest, ['channel', 'approval']),
    reply: Done,
    audit: { eventId: 'operator-update', fields: ['channel', 'approval'] },
  },
  approveOperatorPlan: {
    method: 'post',
    path: `${OPERATOR}/approve`,
    summary:
      'Approves its current InstallPlan. The caller names it, so that a newer one is never approved unseen',
    permission: operatorManagePermission,
    body: Fields({ plan: text }),
    reply: Done,
    audit: { eventId: 'operator-approve', fields: ['plan'] },
  },
  uninstallOperator: {
    method: 'delete',
    path: OPERATOR,
    summary:
      'Deletes its Subscription and CSV, with `operands` its instances first, and never a CRD',
    permission: operatorManagePermission,
    query: Fields({ operands: Optional(flag) }),
    reply: Fields({ deleted: texts }),
    audit: { eventId: 'operator-uninstall', fields: ['operands'] },
  },
  listOperatorKinds: {
    ...readApps,
    path: '/clusters/:cluster/operator-kinds',
    summary: 'The kinds that can be created',
    query: Fields({ ...PageQuery.properties, namespace }),
    reply: PartialPageOf(OperatorKind),
  },
  getOperatorKind: {
    ...readApps,
    path: KIND,
    summary: 'The schema, example and descriptors of a kind',
    query: InNamespace,
    reply: OperatorKindDetail,
  },
  getOperatorKindIcon: {
    ...readApps,
    path: `${KIND}/icon`,
    summary: 'The icon of its operator',
    reply: Icon,
  },
  listOperatorApps: {
    ...readApps,
    path: '/clusters/:cluster/operator-apps',
    summary: 'The operator apps that the caller may list',
    query: Fields({
      ...PageQuery.properties,
      namespace,
      kind: Optional(Text('As `plural.group`.')),
      /** Only those that `listHealth` lacks: of kinds that are cluster-wide, or that Berth may not watch. */
      unwatched: Optional(flag),
    }),
    reply: PartialPageOf(OperatorApp),
  },
  getOperatorApp: {
    ...readApps,
    path: APP,
    summary: 'One operator app, with its events, objects and history',
    query: InNamespace,
    reply: OperatorAppDetail,
  },
  createOperatorApp: {
    method: 'post',
    path: '/clusters/:cluster/operator-apps/:kind',
    summary:
      'Creates one, as the caller. A refusal has `error.troubleshooting`',
    permission: operatorAppCreatePermission,
    body: Manifest,
    reply: ObjectAddress,
    creates: true,
    dryRun: { status: 200 },
    proposable: true,
    audit: {
      eventId: 'operator-app-create',
      fields: ['metadata.namespace', 'metadata.name'],
    },
  },
  updateOperatorApp: {
    method: 'put',
    path: APP,
    summary: 'Replaces it, and records the spec before',
    permission: operatorAppUpdatePermission,
    query: Fields({
      namespace,
      revision: Text(
        'As it was read. If the manifest has changed since, the reply is 409.',
      ),
    }),
    body: Manifest,
    reply: ObjectAddress,
    dryRun: { status: 200 },
    proposable: true,
    audit: { eventId: 'operator-app-update', fields: ['namespace'] },
  },
  retryOperatorApp: {
    method: 'post',
    path: `${APP}/retry`,
    summary: 'Changes an annotation, so that the operator looks at it again',
    permission: operatorAppUpdatePermission,
    query: InNamespace,
    reply: ObjectAddress,
    audit: { eventId: 'operator-app-retry', fields: ['namespace'] },
  },
  deleteOperatorApp: {
    method: 'delete',
    path: APP,
    summary: 'Deletes it, as the caller',
    permission: operatorAppDeletePermission,
    query: InNamespace,
    reply: ObjectAddress,
    proposable: true,
    audit: { eventId: 'operator-app-delete', fields: ['namespace'] },
  },
} as const satisfies Record<string, Route>;
