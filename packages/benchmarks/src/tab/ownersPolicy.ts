import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  catalogConditions,
  createCatalogConditionalDecision,
} from '@backstage/plugin-catalog-backend/alpha';
import {
  AuthorizeResult,
  isPermission,
} from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import { workloadsReadPermission } from '@berth/plugin-berth-common';

/** Allows everything, except the workloads of entities that the user does not own. */
export const ownersPolicy = createBackendModule({
  pluginId: 'permission',
  moduleId: 'owners',
  register: env =>
    env.registerInit({
      deps: { policy: policyExtensionPoint, userInfo: coreServices.userInfo },
      init: async ({ policy, userInfo }) =>
        policy.setPolicy({
          async handle({ permission }, user) {
            if (!isPermission(permission, workloadsReadPermission))
              return { result: AuthorizeResult.ALLOW };
            const info = user && (await userInfo.getUserInfo(user.credentials));
            return createCatalogConditionalDecision(
              workloadsReadPermission,
              catalogConditions.isEntityOwner({
                claims: info?.ownershipEntityRefs ?? [],
              }),
            );
          },
        }),
    }),
});
