import {
  createComponentExtension,
  createPlugin,
  createRoutableExtension,
} from '@backstage/core-plugin-api';
import { berthApiFactory } from './api/berthApiRef';
import {
  loadEnvironmentsCard,
  loadHealthCard,
  loadHealthTable,
  loadTab,
  PAGES,
} from './pages';
import { externalRoutes, routes } from './routes';

/** @public */
export const berthPlugin = createPlugin({
  id: 'berth',
  apis: [berthApiFactory],
  routes,
  externalRoutes,
});

function part(name: string, lazy: () => Promise<() => JSX.Element>) {
  return berthPlugin.provide(
    createComponentExtension({ name, component: { lazy } }),
  );
}

/** The Kubernetes tab of an entity page. @public */
export const EntityBerthKubernetesContent: () => JSX.Element = part(
  'EntityBerthKubernetesContent',
  loadTab,
);

/** A card with the health of an entity that has the Kubernetes tab. @public */
export const EntityBerthHealthCard: () => JSX.Element = part(
  'EntityBerthHealthCard',
  loadHealthCard,
);

/** A card with the health of all that a System is made of, or that a Group owns. @public */
export const EntityBerthHealthTable: () => JSX.Element = part(
  'EntityBerthHealthTable',
  loadHealthTable,
);

/** A card with a Component's version and health in each environment. Without environments it draws nothing. @public */
export const EntityBerthEnvironmentsCard: () => JSX.Element = part(
  'EntityBerthEnvironmentsCard',
  loadEnvironmentsCard,
);

function page(name: string, route: keyof typeof PAGES): () => JSX.Element {
  return berthPlugin.provide(
    createRoutableExtension({
      name,
      mountPoint: routes[route],
      component: PAGES[route],
    }),
  );
}

/** What needs attention, over all clusters. @public */
export const OverviewPage = page('OverviewPage', 'overview');

/** @public */
export const ProjectsPage = page('ProjectsPage', 'projects');

/** @public */
export const ApplicationsPage = page('ApplicationsPage', 'applications');

/** @public */
export const ClustersPage = page('ClustersPage', 'clusters');

/** @public */
export const LayeredConfigPage = page('LayeredConfigPage', 'layeredConfig');

/** @public */
export const OperatorsPage = page('OperatorsPage', 'operators');

/** Where an administrator edits a cluster's PaasConfig. @public */
export const PaasConfigPage = page('PaasConfigPage', 'paasConfig');
