import { createBackend } from '@backstage/backend-defaults';
import {
  coreServices,
  createBackendModule,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import {
  authProvidersExtensionPoint,
  createProxyAuthenticator,
  createProxyAuthProviderFactory,
} from '@backstage/plugin-auth-node';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { ownersPolicy } from './ownersPolicy';

// A portal with real sign-in, catalog and permissions, and either Kubernetes backend. It runs as a child process.

const signIn = createBackendModule({
  pluginId: 'auth',
  moduleId: 'viewers',
  register: env =>
    env.registerInit({
      deps: { providers: authProvidersExtensionPoint },
      async init({ providers }) {
        const authenticator = createProxyAuthenticator({
          initialize() {},
          authenticate: async ({ req }) => ({
            result: `user:default/${req.header('X-User')}`,
          }),
          defaultProfileTransform: async () => ({ profile: {} }),
        });
        providers.registerProvider({
          providerId: 'viewers',
          factory: createProxyAuthProviderFactory({
            authenticator,
            signInResolver: ({ result: sub }, context) =>
              context.issueToken({
                claims: { sub, ent: [sub, 'group:default/viewers'] },
              }),
          }),
        });
      },
    }),
});

/** An authenticated route that does no work: the ceiling for any other. */
const emptyRoute = createBackendPlugin({
  pluginId: 'empty',
  register: env =>
    env.registerInit({
      deps: { httpRouter: coreServices.httpRouter },
      init: async ({ httpRouter }) =>
        httpRouter.use((_request, response) => response.json({})),
    }),
});

/** Only looks up the entity in `X-Entity` as the caller, as any Kubernetes backend must before it answers. */
const lookupRoute = createBackendPlugin({
  pluginId: 'lookup',
  register: env =>
    env.registerInit({
      deps: {
        catalog: catalogServiceRef,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
      },
      init: async ({ catalog, httpAuth, httpRouter }) =>
        httpRouter.use(async (request, response) => {
          const entity = await catalog.getEntityByRef(
            request.header('X-Entity')!,
            { credentials: await httpAuth.credentials(request) },
          );
          response.status(entity ? 200 : 404).json({});
        }),
    }),
});

const backend = createBackend();
backend.add(import('@backstage/plugin-auth-backend'));
backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(import('@backstage/plugin-permission-backend'));
backend.add(ownersPolicy);
backend.add(signIn);
backend.add(emptyRoute);
backend.add(lookupRoute);
backend.add(
  process.env.KUBERNETES_BACKEND === 'stock'
    ? import('@backstage/plugin-kubernetes-backend')
    : import('@berth/plugin-berth-backend'),
);
void backend.start();
