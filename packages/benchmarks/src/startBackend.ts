import { isAbsolute } from 'node:path';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import {
  freePorts,
  LOOPBACK,
  Program,
  type LocalCluster,
} from '@berth/local-cluster';
import { ROOT, scratchFolder } from './harness';

const SERVICE_TOKEN = 'benchmark-service';
/** For a request to `startBackend`'s backend, as the service `benchmark`. */
export const SERVICE_HEADERS = {
  Authorization: `Bearer ${SERVICE_TOKEN}`,
  'Content-Type': 'application/json',
};

export interface Backend {
  url: string;
  pid: number;
  stop(): Promise<void>;
}

/** Backstage in a process of its own, with one cluster. `main` is its source file under `src`, or the absolute path of a built one. */
export async function startBackstage(options: {
  main: string;
  /** The one entry of the `config` locator. */
  cluster: object;
  /** Laid over the settings that every backend has. */
  config: object;
  env?: NodeJS.ProcessEnv;
  nodeArgs?: string[];
  /** Throws until it is ready. */
  probe(url: string): Promise<void>;
  timeoutMs?: number;
}): Promise<Backend> {
  const { main, cluster, config, env, probe, timeoutMs } = options;
  const isBuilt = isAbsolute(main);
  const [port] = await freePorts(1);
  const url = `http://${LOOPBACK}:${port}`;
  const base = {
    app: { baseUrl: url },
    backend: {
      baseUrl: url,
      listen: { host: LOOPBACK, port },
      database: { client: 'better-sqlite3', connection: ':memory:' },
    },
    kubernetes: {
      serviceLocatorMethod: { type: 'multiTenant' },
      clusterLocatorMethods: [{ type: 'config', clusters: [cluster] }],
    },
  };
  const folder = scratchFolder();
  const configs = [base, config].flatMap((each, at) => [
    '--config',
    folder.write(`${at}.json`, JSON.stringify(each)),
  ]);
  const program = new Program('The backend', {
    command: process.execPath,
    args: [
      ...(isBuilt ? [] : ['--require', `${ROOT}/scripts/lib/typescript.js`]),
      ...(options.nodeArgs ?? []),
      isBuilt ? main : `src/${main}`,
      ...configs,
    ],
    cwd: resolvePackagePath('@berth/benchmarks'),
    env,
    logFile: folder.path('backend.log'),
  });
  // The log of one that does not start is kept, since the error names it.
  await program
    .until(() => probe(url), { timeoutMs })
    .catch(async error => {
      await program.stop(0);
      throw error;
    });
  return {
    url,
    pid: program.pid,
    stop: () => program.stop().then(folder.remove),
  };
}

/** Berth alone, with its own rights. `via` is the address of a proxy to the cluster. */
export async function startBackend(
  cluster: LocalCluster,
  berth: object,
  {
    via,
    database,
    integrations,
  }: { via?: string; database?: object; integrations?: object } = {},
): Promise<Backend> {
  const entry = await cluster.entryFor();
  const options = { token: SERVICE_TOKEN, subject: 'benchmark' };
  const externalAccess = [{ type: 'static', options }];
  return startBackstage({
    main: 'generator/backend.ts',
    cluster: via ? { ...entry, url: via, caData: undefined } : entry,
    config: {
      backend: { auth: { externalAccess }, database },
      integrations,
      berth,
    },
    probe: isReady,
  });
}

export async function isReady(url: string): Promise<void> {
  const { status } = await fetch(`${url}/.backstage/health/v1/readiness`);
  if (status !== 200) throw new Error(`it answers ${status}`);
}
