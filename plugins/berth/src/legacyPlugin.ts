import {
  createComponentExtension,
  createPlugin,
  createRoutableExtension,
} from '@backstage/core-plugin-api';
import { berthApiFactory } from './api/berthApiRef';
import { loadTab, PAGES } from './pages';
import { externalRoutes, routes } from './routes';

/** @public */
export const berthPlugin = createPlugin({
  id: 'berth',
  apis: [berthApiFactory],
  routes,
  externalRoutes,
});

/** The Kubernetes tab of an entity page. @public */
export const EntityBerthKubernetesContent: () => JSX.Element =
  berthPlugin.provide(
    createComponentExtension({
      name: 'EntityBerthKubernetesContent',
      component: { lazy: loadTab },
    }),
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
