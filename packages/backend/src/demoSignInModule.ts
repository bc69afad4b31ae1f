import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import type { Config } from '@backstage/config';
import { AuthenticationError } from '@backstage/errors';
import {
  authProvidersExtensionPoint,
  createProxyAuthenticator,
  createProxyAuthProviderFactory,
} from '@backstage/plugin-auth-node';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/;
const USER_NAME = /^[a-z0-9][a-z0-9._-]{0,62}$/i;

/** Anyone who can reach the portal can be any user, so only this machine may reach it. */
export function assertLoopback(config: Config): void {
  const listen = config.getOptional<string | { host?: string }>(
    'backend.listen',
  );
  const host =
    typeof listen === 'string'
      ? listen.slice(0, listen.lastIndexOf(':'))
      : listen?.host;
  if (!LOOPBACK.test(host ?? '')) {
    throw new Error(
      'The demo sign-in asks for no password, so the portal must stay on loopback; set backend.listen.host to 127.0.0.1',
    );
  }
}

const authenticator = createProxyAuthenticator({
  initialize() {},
  async authenticate({ req }) {
    // A web page can point a name of its own at loopback. The Host header gives that away.
    if (!LOOPBACK.test(req.hostname))
      throw new AuthenticationError(
        'The demo sign-in answers only to localhost and 127.0.0.1',
      );
    const name = req.header('X-Demo-User') ?? '';
    if (!USER_NAME.test(name))
      throw new AuthenticationError(
        'Name a sample user in the header X-Demo-User, such as shop-dev',
      );
    return { result: { name } };
  },
  defaultProfileTransform: async ({ name }: { name: string }) => ({
    profile: { displayName: name },
  }),
});

/** Signs in the catalog user that the header `X-Demo-User` names. */
export const demoSignInModule = createBackendModule({
  pluginId: 'auth',
  moduleId: 'demo-provider',
  register(env) {
    env.registerInit({
      deps: {
        config: coreServices.rootConfig,
        providers: authProvidersExtensionPoint,
      },
      async init({ config, providers }) {
        assertLoopback(config);
        providers.registerProvider({
          providerId: 'demo',
          factory: createProxyAuthProviderFactory({
            authenticator,
            signInResolver: ({ result }, context) =>
              context.signInWithCatalogUser({
                entityRef: { name: result.name },
              }),
          }),
        });
      },
    });
  },
});
