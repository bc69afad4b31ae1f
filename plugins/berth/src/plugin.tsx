import type { ComponentType } from 'react';
import type { Entity } from '@backstage/catalog-model';
import {
  ApiBlueprint,
  createFrontendPlugin,
  PageBlueprint,
  type FrontendPlugin,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import ApplicationsIcon from '@material-ui/icons/Apps';
import OverviewIcon from '@material-ui/icons/Dashboard';
import ClustersIcon from '@material-ui/icons/Dns';
import OperatorsIcon from '@material-ui/icons/Extension';
import ProjectsIcon from '@material-ui/icons/FolderSpecial';
import RulesIcon from '@material-ui/icons/Gavel';
import LayersIcon from '@material-ui/icons/Layers';
import { berthApiFactory } from './api/berthApiRef';
import { isKubernetesAvailable } from './isKubernetesAvailable';
import {
  loadEnvironmentsCard,
  loadHealthCard,
  loadHealthTable,
  loadTab,
  PAGES,
} from './pages';
import { externalRoutes, routes } from './routes';

interface Page {
  /** Of the extension. By default the route's. */
  name?: string;
  path?: string;
  title: string;
  Icon: typeof ProjectsIcon;
}

function page(
  route: keyof typeof PAGES,
  { name = route, path = `/${name}`, title, Icon }: Page,
) {
  return PageBlueprint.make({
    name,
    params: {
      path,
      title,
      icon: <Icon fontSize="inherit" />,
      routeRef: routes[route],
      loader: () => PAGES[route]().then(Content => <Content />),
    },
  });
}

function card(
  name: string,
  filter: (entity: Entity) => boolean,
  load: () => Promise<ComponentType>,
) {
  const loader = () => load().then(Card => <Card />);
  return EntityCardBlueprint.make({ name, params: { filter, loader } });
}

const hasMembers = ({ kind }: Entity) =>
  ['system', 'group'].includes(kind.toLowerCase());
const isOneThing = (entity: Entity) =>
  isKubernetesAvailable(entity) && !hasMembers(entity);

/** @public */
export const frontendPlugin: FrontendPlugin = createFrontendPlugin({
  pluginId: 'berth',
  title: 'Berth',
  routes,
  externalRoutes,
  extensions: [
    ApiBlueprint.make({ params: define => define(berthApiFactory) }),
    card('health', isOneThing, loadHealthCard),
    card('health-table', hasMembers, loadHealthTable),
    card('environments', isOneThing, loadEnvironmentsCard),
    EntityContentBlueprint.make({
      name: 'kubernetes',
      params: {
        path: '/kubernetes',
        title: 'Kubernetes',
        group: 'deployment',
        filter: isKubernetesAvailable,
        loader: () => loadTab().then(Tab => <Tab />),
      },
    }),
    page('overview', { title: 'Overview', Icon: OverviewIcon }),
    page('projects', { title: 'Projects', Icon: ProjectsIcon }),
    page('applications', { title: 'Applications', Icon: ApplicationsIcon }),
    page('layeredConfig', {
      name: 'layered-config',
      title: 'Layered config',
      Icon: LayersIcon,
    }),
    page('operators', { title: 'Operators', Icon: OperatorsIcon }),
    page('paasConfig', {
      name: 'paas-config',
      path: '/project-rules',
      title: 'Project rules',
      Icon: RulesIcon,
    }),
    page('clusters', { title: 'Clusters', Icon: ClustersIcon }),
  ],
});
