import {
  coreServices,
  createBackendModule,
  type BackstageUserPrincipal,
} from '@backstage/backend-plugin-api';
import {
  catalogConditions,
  createCatalogConditionalDecision,
} from '@backstage/plugin-catalog-backend/alpha';
import {
  AuthorizeResult,
  isPermission,
  isResourcePermission,
} from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import { workloadsReadPermission } from '@berth/plugin-berth-common';

/** Users whose names start with this see only the entities that they own. */
export const RESTRICTED = 'restricted';

/** Otherwise allows everything, except the workloads of entities that the user does not own. */
export const ownersPolicy = createBackendModule({
  pluginId: 'permission',
  moduleId: 'owners',
  register: env =>
    env.registerInit({
      deps: { policy: policyExtensionPoint, userInfo: coreServices.userInfo },
      init: async ({ policy, userInfo }) =>
        policy.setPolicy({
          async handle({ permission }, user) {
            const isRestricted = (
              user?.credentials.principal as BackstageUserPrincipal | undefined
            )?.userEntityRef?.startsWith(`user:default/${RESTRICTED}`);
            if (
              !isResourcePermission(permission, 'catalog-entity') ||
              !(
                isRestricted ||
                isPermission(permission, workloadsReadPermission)
              )
            )
              return { result: AuthorizeResult.ALLOW };
            const info = user && (await userInfo.getUserInfo(user.credentials));
            return createCatalogConditionalDecision(
              permission,
              catalogConditions.isEntityOwner({
                claims: info?.ownershipEntityRefs ?? [],
              }),
            );
          },
        }),
    }),
});
