import type { BasicPermission } from '@backstage/plugin-permission-common';
import { keyOf, type Live } from '@berth/kube';
import {
  APP,
  configWarnings,
  describeFindings,
  type App,
} from '@berth/manifests';
import {
  appDeletePermission,
  appUpdatePermission,
  type AppDetails,
  type AppSummary,
} from '@berth/plugin-berth-common';
import {
  abilityTo,
  refused,
  unlessDeleted,
} from '../../platform/access/abilities';
import { managerOf } from '../../platform/editing/gitOps';
import type { Handlers } from '../../platform/http/createRouter';
import { pageOf } from '../../platform/http/paging';
import type { Visit } from '../../platform/http/Visit';
import { appStateOf, isPaused } from '../kinds';
import { EXPLAIN_LAYERS } from '../values/explainLayers';
import { onceForLayers } from '../values/onceForLayers';
import { PAGE_OF_VALUES } from '../values/pageOfValues';
import { AppView } from './AppView';
import { deleteApp, replaceApp } from './changeApp';
import { editableApp } from './editable';
import { LayerEdit } from './LayerEdit';
import type { ReviewChange } from './reviewChange';

/** The routes of Apps that exist, and of their layers. */
export const appRoutes = (review: ReviewChange) =>
  ({
    async listApps({ caller, cluster, query }) {
      const all = await caller.visibleIn(
        cluster,
        cluster.cache.informer<App>(APP),
      );
      const { items, total } = pageOf(all, query, {
        keyOf: app => keyOf(app.metadata),
        textOf: app =>
          `${keyOf(app.metadata)} ${app.spec.name ?? ''} ${app.status?.release?.status ?? ''}`,
      });
      return { items: items.map(appSummary), total };
    },

    getApp: async visit => appDetails(await AppView.open(visit), visit),

    async listAppValues(visit) {
      const view = (await AppView.open(visit)).refusingServices();
      return onceForLayers(visit.inWorker, PAGE_OF_VALUES, {
        sightings: await view.sightings(),
        query: visit.query,
      });
    },

    getAppLayer: async visit => (await LayerEdit.open(visit)).read(),

    saveAppLayer: async visit =>
      (await LayerEdit.open(visit)).save(visit.body, review),

    replaceApp: visit => replaceApp(visit, review),

    deleteApp,
  }) satisfies Partial<Handlers>;

function appSummary(app: Live<App>): AppSummary {
  const { name, namespace = '', generation } = app.metadata;
  const { release, version, conditions = [] } = app.status ?? {};
  // Another operator writes no conditions, and its word is taken as it stands.
  const isCurrent = conditions.every(
    ({ observedGeneration }) => observedGeneration === generation,
  );
  return {
    name,
    namespace,
    chart: app.spec.name,
    version: app.spec.version,
    deployedVersion: version,
    state: appStateOf(app),
    release:
      release && isCurrent
        ? { status: release.status, reason: release.reason }
        : undefined,
  };
}

async function appDetails(view: AppView, visit: Visit): Promise<AppDetails> {
  const { app, addable, problem } = view;
  const { layers, warnings } = await onceForLayers(
    visit.inWorker,
    EXPLAIN_LAYERS,
    {
      sightings: await view.sightings(),
    },
  );
  const editable: AppDetails['layers'] = [];
  for (const layer of layers)
    editable.push({
      ...layer,
      editable: !layer.hidden && (await view.mayEdit(layer)),
    });
  const mayAdd =
    addable &&
    !problem &&
    (await view.mayEdit(addable)) &&
    (await view.may('patch', APP));
  return {
    ...appSummary(app),
    problem,
    layers: editable,
    warnings: [
      ...configWarnings(app).map(finding => ({
        message: describeFindings([finding]),
      })),
      ...warnings,
    ],
    addable: mayAdd ? addable : undefined,
    stored: {
      manifest: { ...editableApp.manifestOf(app) },
      version: editableApp.versionOf(app),
    },
    managedBy: managerOf(app),
    ownLayers: view.ownLayers,
    abilities: await abilitiesOn(app, visit),
  };
}

async function abilitiesOn(
  app: Live<App>,
  visit: Visit,
): Promise<AppDetails['abilities']> {
  const { namespace } = app.metadata;
  const ability = async (verb: string, permission: BasicPermission) =>
    unlessDeleted(
      app,
      await abilityTo(visit, permission, { ...APP, namespace, verb }, 'apps'),
    );
  const remove = await ability('delete', appDeletePermission);
  return {
    edit: await ability('update', appUpdatePermission),
    delete:
      remove.allowed && isPaused(app)
        ? refused('Its deletion would wait until it is resumed')
        : remove,
  };
}
