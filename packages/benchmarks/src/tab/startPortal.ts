import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { freePorts, LOOPBACK, Program } from '@berth/local-cluster';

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
}

export interface Portal {
  url: string;
  /** The headers of a signed-in user. */
  signIn(user: string): Promise<Record<string, string>>;
  stop(): Promise<void>;
}

/** Resolves when every component is in the catalog. */
export async function startPortal({
  backend,
  cluster,
  components,
  foreign = [],
  kubernetes,
  berth,
}: PortalOptions): Promise<Portal> {
  const folder = mkdtempSync(join(tmpdir(), 'berth-portal-'));
  const write = (name: string, text: string) => {
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    return join(folder, name);
  };
  const [port] = await freePorts(1);
  const url = `http://${LOOPBACK}:${port}`;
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
  const config = {
    app: { baseUrl: url },
    backend: {
      baseUrl: url,
      listen: { host: LOOPBACK, port },
      database: { client: 'better-sqlite3', connection: ':memory:' },
    },
    auth: { providers: { viewers: {} } },
    permission: { enabled: true },
    catalog: {
      processingInterval: { hours: 24 },
      locations: [
        {
          type: 'file',
          target: write('catalog.yaml', entities.join('\n---\n')),
        },
      ],
    },
    kubernetes: {
      serviceLocatorMethod: { type: 'multiTenant' },
      clusterLocatorMethods: [{ type: 'config', clusters: [cluster] }],
      ...kubernetes,
    },
    berth,
  };
  const program = new Program(`The ${backend} portal`, {
    command: process.execPath,
    args: [
      '--require',
      '../../scripts/lib/typescript.js',
      'src/tab/backend.ts',
      '--config',
      write('config.json', JSON.stringify(config)),
    ],
    cwd: resolvePackagePath('@berth/benchmarks'),
    env: {
      PATH: process.env.PATH,
      KUBERNETES_BACKEND: backend,
      LOG_LEVEL: 'warn',
    },
    logFile: join(folder, 'portal.log'),
  });

  const get = async (path: string, headers: Record<string, string>) =>
    (await fetch(url + path, { headers })).json();
  const portal: Portal = {
    url,
    signIn: async user => ({
      Authorization: `Bearer ${(await get('/api/auth/viewers/refresh', { 'X-User': user })).backstageIdentity.token}`,
    }),
    async stop() {
      await program.stop(0);
      rmSync(folder, { recursive: true });
    },
  };
  let headers: Record<string, string> | undefined;
  const isFilled = async () => {
    headers ??= await portal.signIn('setup');
    const { totalItems } = await get(
      '/api/catalog/entities/by-query?filter=kind=component&limit=1',
      headers,
    );
    if (totalItems !== entities.length)
      throw new Error(`the catalog has ${totalItems} components`);
  };
  await program.until(isFilled, { timeoutMs: 600_000 }).catch(async error => {
    await program.stop(0);
    throw error;
  });
  return portal;
}
