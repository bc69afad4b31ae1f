import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import {
  actionsRegistryServiceRef,
  metricsServiceRef,
} from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { setUpAdmin } from './admin/setUpAdmin';
import { configMapDelivery } from './applications/config/configMapDelivery';
import { deployableDelivery } from './applications/deployableDelivery';
import { deployableHealth } from './applications/deployableHealth';
import { deployableHistory } from './applications/deployableHistory';
import { setUpApplications } from './applications/setUpApplications';
import { helmAppInventory } from './charts/helmAppInventory';
import { helmReleaseHealth } from './charts/flux/helmReleaseHealth';
import { helmAppHealth } from './charts/helmAppHealth';
import { helmAppHistory } from './charts/helmAppHistory';
import { setUpCharts } from './charts/setUpCharts';
import { setUpDelivery } from './delivery/setUpDelivery';
import { operatorAppDelivery } from './operators/apps/operatorAppDelivery';
import { operatorAppInventory } from './operators/apps/operatorAppInventory';
import { operandsOnTab } from './operators/apps/operandsOnTab';
import { operatorAppHealth } from './operators/apps/operatorAppHealth';
import { operatorAppHistory } from './operators/apps/operatorAppHistory';
import { operatorHealth } from './operators/installed/operatorHealth';
import { setUpOperators } from './operators/setUpOperators';
import { Access } from './platform/access/Access';
import { WebhookServers } from './platform/admission/WebhookServers';
import { Clusters } from './platform/clusters';
import { addClustersAction } from './platform/clusters/addClustersAction';
import { clusterRoutes } from './platform/clusters/clusterRoutes';
import { readSettings } from './platform/config/settings';
import { Syncs } from './platform/editing/Syncs';
import { registerExtensionPoints } from './platform/extensions/extensions';
import { createRouter } from './platform/http/createRouter';
import { openApiDocument } from './platform/http/openApi';
import { translateErrors } from './platform/http/translateErrors';
import { UserLimits } from './platform/http/UserLimits';
import { Workers } from './platform/workers/Workers';
import { paasConfigDelivery } from './projects/config/paasConfigDelivery';
import { ProjectDirectory } from './projects/ProjectDirectory';
import { nestedNamespaceHealth } from './projects/projectHealth';
import { setUpProjects } from './projects/setUpProjects';
import { setUpWorkloads } from './workloads/setUpWorkloads';

/**
 * Serves the Kubernetes tab, self-service and the Argo CD generator under
 * `/api/kubernetes`, and runs the controllers that config switches on.
 *
 * @public
 */
export const berthPlugin = createBackendPlugin({
  pluginId: 'kubernetes',
  register(env) {
    const extensions = registerExtensionPoints(env);
    env.registerInit({
      deps: {
        actions: actionsRegistryServiceRef,
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        database: coreServices.database,
        discovery: coreServices.discovery,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        metrics: metricsServiceRef,
        notifications: notificationService,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        rootLifecycle: coreServices.rootLifecycle,
        scheduler: coreServices.scheduler,
        userInfo: coreServices.userInfo,
      },
      async init(services) {
        const { config, httpRouter, lifecycle, logger } = services;
        const settings = readSettings(config);
        if (!config.has('kubernetes') && !settings.clusters) {
          logger.warn(
            'There is no "kubernetes" block in the config, so Berth serves nothing',
          );
          return;
        }

        const clusters = await Clusters.create({
          ...services,
          settings,
          extensions,
        });
        const access = new Access(services);
        const webhooks = new WebhookServers(services);
        const workers = new Workers();
        const platform = {
          ...services,
          access,
          clusters,
          limits: new UserLimits(settings),
          settings,
          syncs: new Syncs(clusters),
          webhooks,
          workers,
        };
        addClustersAction(platform);

        const { approvalPolicy } = extensions;
        const directory = new ProjectDirectory(platform);
        const projectsIn = directory.visibleTo.bind(directory);
        const applications = setUpApplications(platform);
        const charts = setUpCharts(platform);
        const workloads = await setUpWorkloads({
          ...platform,
          extensions,
          contributions: [applications.tab, charts.tab, operandsOnTab],
          healthSources: [
            // Of two sources for one kind the later counts, and a CSV may claim any.
            operatorAppHealth,
            operatorHealth,
            deployableHealth,
            helmAppHealth,
            helmReleaseHealth(platform.syncs),
            nestedNamespaceHealth,
          ],
          histories: {
            ...deployableHistory,
            HelmApp: helmAppHistory,
            OperatorApp: operatorAppHistory,
          },
          projectsIn,
        });
        const delivery = await setUpDelivery({
          ...platform,
          deliveries: [
            deployableDelivery,
            configMapDelivery,
            charts.delivery,
            paasConfigDelivery,
            operatorAppDelivery,
          ],
          healthIn: workloads.health.inNamespaces,
          notePromotion: workloads.notePromotion,
          projectsIn,
        });
        const operators = setUpOperators(workloads.health.inNamespaces);
        const projects = await setUpProjects({
          ...platform,
          approvalPolicy,
          directory,
          inventories: [helmAppInventory, operatorAppInventory],
          healthOf: workloads.health.ofProjects,
          pullRequests: delivery.approved,
        });
        const admin = setUpAdmin({
          ...platform,
          needs: [projects.needs, charts.needs, ...workloads.needs],
        });
        const router = createRouter(
          { ...platform, propose: delivery.propose },
          {
            ...clusterRoutes(clusters),
            ...projects.routes,
            ...applications.routes,
            ...charts.routes,
            ...operators.routes,
            ...workloads.routes,
            ...delivery.routes,
            ...admin.routes,
            getOpenApi: async () => openApiDocument(),
          },
        );

        const getDefault = () => router.use(translateErrors);
        const { supplier: clusterSupplier, strategies } = clusters;
        httpRouter.use(
          extensions.router?.({
            getDefault,
            objectsProvider: workloads.provider,
            clusterSupplier,
            authStrategyMap: strategies.all,
          }) ?? getDefault(),
        );
        lifecycle.addStartupHook(() => clusters.start());
        lifecycle.addShutdownHook(() =>
          clusters.stop().finally(() => workers.stop()),
        );
        await webhooks.start();
      },
    });
  },
});
