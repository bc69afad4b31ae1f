import type { Route } from '../api/Route';
import { ListOf, PageOf, PageQuery } from '../api/lists';
import { Fields, flag, Optional, text } from '../api/schema';
import {
  appCreatePermission,
  appDeletePermission,
  appReadPermission,
  appUpdatePermission,
} from '../permissions';
import { Manifest } from '../platform/schemas';
import {
  AppDetails,
  AppLayerChange,
  AppLayerText,
  AppOptions,
  AppSummary,
  AppValue,
  CatalogChart,
  HelmReleaseDetails,
} from './schemas';

const APP = '/clusters/:cluster/apps/:namespace/:name';
const RELEASE = '/clusters/:cluster/helm-releases/:namespace/:name';
const LAYER = `${APP}/layers/:kind/:layerNamespace/:layerName`;
/** Room for a layer of 1 MiB once JSON has escaped it. */
const bodyLimit = '3mb';
const read = (queryType: string, permission = appReadPermission) =>
  ({
    method: 'get',
    permission,
    audit: { eventId: 'app-fetch', meta: { queryType } },
  }) as const;

export const chartRoutes = {
  listApps: {
    ...read('list'),
    path: '/clusters/:cluster/apps',
    summary: 'The Helm apps that the caller may see',
    query: PageQuery,
    reply: PageOf(AppSummary),
  },
  getApp: {
    ...read('details'),
    path: APP,
    summary: "A Helm app's state, its layers and the warnings",
    reply: AppDetails,
  },
  listAppValues: {
    ...read('values'),
    path: `${APP}/values`,
    summary: 'The merged values, each with its source and what it overrode',
    query: PageQuery,
    reply: PageOf(AppValue),
  },
  getHelmRelease: {
    ...read('details'),
    path: RELEASE,
    summary: "A Flux HelmRelease's layers and the warnings",
    reply: HelmReleaseDetails,
  },
  listHelmReleaseValues: {
    ...read('values'),
    path: `${RELEASE}/values`,
    summary: "A Flux HelmRelease's merged values, each with its source",
    query: PageQuery,
    reply: PageOf(AppValue),
  },
  getAppLayer: {
    ...read('layer'),
    path: LAYER,
    summary: 'A layer, for editing',
    reply: AppLayerText,
  },
  getAppOptions: {
    ...read('options', appCreatePermission),
    path: '/clusters/:cluster/app-options',
    summary:
      'The namespaces and Catalogs with which the caller may create a Helm app',
    reply: AppOptions,
  },
  listCatalogCharts: {
    ...read('charts', appCreatePermission),
    path: '/clusters/:cluster/catalogs/:namespace/:name/charts',
    summary: "A Catalog's charts, each with its versions",
    reply: ListOf(CatalogChart),
  },
  createApp: {
    method: 'post',
    path: '/clusters/:cluster/apps',
    summary: 'Creates an App and its user layer, as the caller',
    permission: appCreatePermission,
    body: Fields({ app: Manifest, values: Optional(text) }),
    bodyLimit,
    reply: Manifest,
    creates: true,
    dryRun: { status: 201 },
    proposable: true,
    audit: {
      eventId: 'app-mutate',
      meta: { actionType: 'create' },
      fields: ['app.metadata.namespace', 'app.metadata.name'],
      dryRun: { dryRun: true },
    },
  },
  replaceApp: {
    method: 'put',
    path: APP,
    summary:
      "Replaces an App's spec, labels and annotations, as the caller. A new layer that does not exist is created empty",
    permission: appUpdatePermission,
    body: Fields({ manifest: Manifest, version: text }),
    reply: AppLayerChange,
    dryRun: { status: 200 },
    proposable: true,
    audit: { eventId: 'app-mutate', meta: { actionType: 'update' } },
  },
  deleteApp: {
    method: 'delete',
    path: APP,
    summary:
      'Deletes an App as the caller, and with `withLayers` its `ownLayers`',
    permission: appDeletePermission,
    query: Fields({ version: text, withLayers: Optional(flag) }),
    proposable: true,
    audit: {
      eventId: 'app-mutate',
      meta: { actionType: 'delete' },
      fields: ['withLayers'],
    },
  },
  saveAppLayer: {
    method: 'put',
    path: LAYER,
    summary:
      "Replaces a layer's text as the caller, or creates the layer. An App with no user ConfigMap is given `<app>-user-values`",
    permission: appUpdatePermission,
    body: Fields({ text, resourceVersion: Optional(text) }),
    bodyLimit,
    reply: AppLayerChange,
    dryRun: { status: 200 },
    proposable: true,
    audit: {
      eventId: 'app-mutate',
      meta: { actionType: 'save-layer' },
      dryRun: { actionType: 'preview-layer' },
    },
  },
} as const satisfies Record<string, Route>;
