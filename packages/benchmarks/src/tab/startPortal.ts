import { scratchFolder } from '../harness';
import { startBackstage, type Backend } from '../startBackend';

export interface PortalOptions {
  backend: 'berth' | 'stock';
  /** The one entry of the `config` locator. */
  cluster: object;
  /** Components, by name, with their annotations. */
  components: Record<string, Record<string, string>>;
  /** The components that the users' group does not own. */
  foreign?: string[];
  kubernetes?: object;
  berth?: object;
  env?: NodeJS.ProcessEnv;
  nodeArgs?: string[];
}

export interface Portal extends Backend {
  /** The headers of a signed-in user. */
  signIn(user: string): Promise<Record<string, string>>;
}

/** Resolves when every component is in the catalog. */
export async function startPortal({
  backend,
  cluster,
  components,
  foreign = [],
  kubernetes,
  berth,
  env,
  nodeArgs,
}: PortalOptions): Promise<Portal> {
  const entities = Object.entries(components).map(([name, annotations]) =>
    JSON.stringify({
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Component',
      metadata: { name, annotations },
      spec: {
        type: 'service',
        lifecycle: 'production',
        owner: foreign.includes(name) ? 'others' : 'viewers',
      },
    }),
  );
  const folder = scratchFolder();
  const target = folder.write('catalog.yaml', entities.join('\n---\n'));
  let headers: Record<string, string> | undefined;
  const { url, pid, stop } = await startBackstage({
    main: 'tab/backend.ts',
    cluster,
    config: {
      auth: { providers: { viewers: {} } },
      permission: { enabled: true },
      catalog: {
        processingInterval: { hours: 24 },
        locations: [{ type: 'file', target }],
      },
      kubernetes,
      berth,
    },
    env: {
      PATH: process.env.PATH,
      KUBERNETES_BACKEND: backend,
      LOG_LEVEL: 'warn',
      ...env,
    },
    nodeArgs,
    timeoutMs: 600_000,
    async probe(base) {
      headers ??= await signIn(base, 'setup');
      const { totalItems } = await get(
        `${base}/api/catalog/entities/by-query?filter=kind=component&limit=1`,
        headers,
      );
      if (totalItems !== entities.length)
        throw new Error(`the catalog has ${totalItems} components`);
    },
  });
  return {
    url,
    pid,
    signIn: user => signIn(url, user),
    stop: () => stop().then(folder.remove),
  };
}

async function get(url: string, headers: Record<string, string>) {
  return (await fetch(url, { headers })).json();
}

async function signIn(url: string, user: string) {
  const reply = await get(`${url}/api/auth/viewers/refresh`, {
    'X-User': user,
  });
  return { Authorization: `Bearer ${reply.backstageIdentity.token}` };
}
