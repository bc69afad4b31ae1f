import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  catalogConditions,
  createCatalogConditionalDecision,
} from '@backstage/plugin-catalog-backend/alpha';
import {
  catalogEntityDeletePermission,
  catalogLocationDeletePermission,
} from '@backstage/plugin-catalog-common/alpha';
import {
  AuthorizeResult,
  isPermission,
} from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';

/** Only its owners delete an entity. For all of Berth's own routes, the cluster's RBAC decides. */
export const demoPolicyModule = createBackendModule({
  pluginId: 'permission',
  moduleId: 'demo-policy',
  register(env) {
    env.registerInit({
      deps: {
        config: coreServices.rootConfig,
        policies: policyExtensionPoint,
        userInfo: coreServices.userInfo,
      },
      async init({ config, policies, userInfo }) {
        const administrators =
          config.getOptionalStringArray('berth.administrators') ?? [];
        policies.setPolicy({
          async handle({ permission }, user) {
            const claims = async () =>
              user
                ? (await userInfo.getUserInfo(user.credentials))
                    .ownershipEntityRefs
                : [];
            if (isPermission(permission, catalogEntityDeletePermission))
              return createCatalogConditionalDecision(
                catalogEntityDeletePermission,
                catalogConditions.isEntityOwner({ claims: await claims() }),
              );
            // A location takes its entities with it, whoever owns them.
            const isRefused =
              isPermission(permission, catalogLocationDeletePermission) &&
              !(await claims()).some(ref => administrators.includes(ref));
            return {
              result: isRefused ? AuthorizeResult.DENY : AuthorizeResult.ALLOW,
            };
          },
        });
      },
    });
  },
});
