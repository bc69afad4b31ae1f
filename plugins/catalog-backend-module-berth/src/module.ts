import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { CATALOG_FILTER_EXISTS } from '@backstage/catalog-client';
import {
  catalogProcessingExtensionPoint,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import {
  BerthClient,
  PageLinks,
  type PagePaths,
} from '@berth/plugin-berth-common';
import { BerthEntityProvider } from './BerthEntityProvider';
import { ID_ANNOTATION } from './entitiesOf';

/**
 * Keeps a System for each project, and a Component for each Application, Helm app and operator app, of the self-service clusters.
 *
 * @public
 */
export const catalogModuleBerth = createBackendModule({
  pluginId: 'catalog',
  moduleId: 'berth',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        processing: catalogProcessingExtensionPoint,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        logger: coreServices.logger,
        scheduler: coreServices.scheduler,
      },
      async init({
        auth,
        catalog,
        config,
        discovery,
        logger,
        processing,
        scheduler,
      }) {
        const seconds =
          config.getOptionalNumber('berth.catalog.refreshSeconds') ?? 30;
        if (!(seconds >= 1))
          throw new Error(
            'Invalid config: berth.catalog.refreshSeconds: must be 1 or more',
          );
        const runner = scheduler.createScheduledTaskRunner({
          frequency: { seconds },
          timeout: { minutes: 5 },
          scope: 'local',
        });

        const berth = new BerthClient({
          discovery,
          auth: async () =>
            auth.getPluginRequestToken({
              onBehalfOf: await auth.getOwnServiceCredentials(),
              targetPluginId: 'kubernetes',
            }),
        });
        const registered = async () => {
          const filter = {
            kind: 'Component',
            [`metadata.annotations.${ID_ANNOTATION}`]: CATALOG_FILTER_EXISTS,
          };
          const fields = [
            'kind',
            'metadata.name',
            'metadata.namespace',
            'metadata.annotations',
            'spec.owner',
          ];
          const credentials = await auth.getOwnServiceCredentials();
          return (
            await catalog.getEntities({ filter, fields }, { credentials })
          ).items;
        };
        const links = new PageLinks(
          config.getOptional<PagePaths>('berth.paths'),
          config.getString('app.baseUrl'),
        );
        processing.addEntityProvider(
          new BerthEntityProvider({
            berth,
            registered,
            links,
            logger,
            runner,
          }),
        );
      },
    });
  },
});
