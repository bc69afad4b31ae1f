import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { metricsServiceRef } from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import Router from 'express-promise-router';
import { Access } from './access/Access';
import { WebhookServers } from './admission/WebhookServers';
import { registerApplications } from './applications';
import { registerArgoCd } from './argocd';
import { Clusters, registerClusters } from './clusters';
import type { FeatureContext } from './FeatureContext';
import { registerPaas } from './paas';
import { readSettings } from './settings';
import { translateErrors } from './translateErrors';
import { registerWorkloads } from './workloads';

/**
 * Serves the Kubernetes tab, self-service and the Argo CD generator under
 * `/api/kubernetes`, and runs the controllers that config switches on.
 *
 * @public
 */
export const berthPlugin = createBackendPlugin({
  pluginId: 'kubernetes',
  register(env) {
    env.registerInit({
      deps: {
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        metrics: metricsServiceRef,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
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

        const clusters = Clusters.fromConfig(config, settings, logger);
        const router = Router();
        const context: FeatureContext = {
          ...services,
          settings,
          clusters,
          router,
          access: new Access(services),
          tabSources: [],
          webhooks: new WebhookServers(services),
        };
        for (const register of [
          registerClusters,
          registerWorkloads,
          registerPaas,
          registerApplications,
          registerArgoCd,
        ]) {
          await register(context);
        }
        httpRouter.use(router.use(translateErrors));
        lifecycle.addStartupHook(() => clusters.start());
        lifecycle.addShutdownHook(() => clusters.stop());
        await context.webhooks.start();
      },
    });
  },
});
