import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import { PageLinks, type PagePaths } from '@berth/plugin-berth-common';
import { Portal } from './Portal';
import { createApplicationAction } from './createApplicationAction';
import { promoteAction } from './promoteAction';
import { requestProjectAction } from './requestProjectAction';

/**
 * Adds `berth:project:request`, `berth:application:create` and `berth:application:promote`.
 *
 * @public
 */
export const scaffolderModuleBerth = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: 'berth',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        scaffolder: scaffolderActionsExtensionPoint,
      },
      async init({ auth, config, discovery, scaffolder }) {
        const portal = new Portal(
          auth,
          discovery,
          new PageLinks(
            config.getOptional<PagePaths>('berth.paths'),
            config.getString('app.baseUrl'),
          ),
        );
        scaffolder.addActions(
          requestProjectAction(portal),
          createApplicationAction(portal),
          promoteAction(portal),
        );
      },
    });
  },
});
