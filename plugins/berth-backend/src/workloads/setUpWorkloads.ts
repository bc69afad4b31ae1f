import type {
  HttpRouterService,
  PermissionsRegistryService,
  RootConfigService,
} from '@backstage/backend-plugin-api';
import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import { workloadsReadPermission } from '@berth/plugin-berth-common';
import type { Cluster } from '../platform/clusters';
import type { Need } from '../platform/clusters/Need';
import type { HealthSource, NeedsOf } from '../platform/clusters/contributions';
import { addWorkloadsAction } from './addWorkloadsAction';
import type { NotifyingServices } from './health/incidents/watchForIncidents';
import { Lookout } from './health/Lookout';
import { setUpHealth } from './health/setUpHealth';
import { Surveys } from './health/Surveys';
import { setUpHistory, type HistoryServices } from './history/setUpHistory';
import { apiVersionOf, configuredTypes, customType } from './objectTypes';
import { createProxy, type ProxyServices } from './proxy/createProxy';
import { createTerminal } from './proxy/createTerminal';
import { keepUpgrades } from './proxy/keepUpgrades';
import { namespaceRoutes } from './proxy/namespaceRoutes';
import { ProxyPolicy } from './proxy/ProxyPolicy';
import { usageRoutes } from './usage/usageRoutes';
import { workloadRoutes } from './workloadRoutes';
import { WorkloadsService, type WorkloadsServices } from './WorkloadsService';

interface Services extends Omit<
  WorkloadsServices & NotifyingServices & HistoryServices & ProxyServices,
  'fleet' | 'objectsOf' | 'surveys' | 'workloads'
> {
  actions: ActionsRegistryService;
  healthSources: HealthSource[];
  httpRouter: HttpRouterService;
  permissionsRegistry: PermissionsRegistryService;
}

/** The Kubernetes tab, health, history and the proxy. `provider` is the objects provider in use, for a module's router. */
export async function setUpWorkloads(services: Services) {
  const { actions, clusters, config, permissionsRegistry, settings } = services;
  const surveys = new Surveys(services.healthSources, clusters.timeoutMs);
  const service = await WorkloadsService.create({
    ...services,
    objectsOf: (subject, place) =>
      new Lookout({ ...services, surveys }, place).objectsOf(subject),
  });
  const health = await setUpHealth({
    ...services,
    surveys,
    workloads: service,
  });
  const policy = new ProxyPolicy(config, settings);
  permissionsRegistry.addPermissions([workloadsReadPermission]);
  addWorkloadsAction(actions, service);
  const proxy = createProxy(policy, services);
  services.httpRouter.use(keepUpgrades());
  // The proxy asks for the sign-in, once the terminal has unpacked it.
  services.httpRouter.addAuthPolicy({
    path: '/terminal',
    allow: 'unauthenticated',
  });
  const history = await setUpHistory({ ...services, surveys });
  const routes = {
    ...workloadRoutes(service, services),
    ...health.routes,
    ...history.routes,
    ...usageRoutes(services, health.fleet),
    ...namespaceRoutes(services.limits, policy),
    '/proxy': proxy,
    '/terminal': createTerminal(proxy),
  };
  return {
    routes,
    health,
    notePromotion: history.notePromotion,
    needs: [needsOfTab(config), needsOfHealth],
    provider: service.provider,
  };
}

function needsOfTab(config: RootConfigService): NeedsOf {
  const { objectTypes, customResources } = configuredTypes(config);
  return ({ details, perUser, switchedOn, settings: { namespaces } }) =>
    [
      ...objectTypes,
      ...(details.customResources?.map(customType) ?? customResources),
    ]
      // What is read as the user needs no right of Berth's.
      .filter(
        ({ objectType }) =>
          !perUser && !(switchedOn && objectType === 'secrets'),
      )
      .flatMap(type =>
        (namespaces ?? [undefined]).map(namespace => ({
          namespace,
          apiVersion: apiVersionOf(type),
          plural: type.plural,
          verbs: type.objectType === 'secrets' ? ['list'] : ['list', 'watch'],
          by: 'the Kubernetes tab',
        })),
      );
}

/** Only where Berth's own chart is expected to grant them: a read-only install does without. */
function needsOfHealth({ switchedOn, perUser, settings }: Cluster): Need[] {
  if (!switchedOn || perUser || settings.namespaces) return [];
  return ['events', 'persistentvolumeclaims'].map(plural => ({
    apiVersion: 'v1',
    plural,
    verbs: ['list', 'watch'],
    by: 'health',
  }));
}
