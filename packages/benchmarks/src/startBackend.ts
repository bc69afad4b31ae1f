import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import {
  freePorts,
  LOOPBACK,
  Program,
  type LocalCluster,
} from '@berth/local-cluster';
import { crdManifests, readManifests } from '@berth/manifests';

// eslint-disable-next-line no-restricted-syntax -- benchmarks only ever run from their source
const HERE = __dirname;
const ROOT = resolve(HERE, '../../..');

/** The CRDs and roles that a cluster needs for Berth. */
export function berthObjects() {
  const roles = 'deploy/rbac.yaml';
  return [
    ...crdManifests(),
    ...readManifests(readFileSync(join(ROOT, roles)), roles),
  ];
}

export const SERVICE_TOKEN = 'benchmark-service';

export interface Backend {
  url: string;
  stop(): Promise<void>;
}

/** Berth in a process of its own, with its own rights. `via` is the address of a proxy to the cluster. */
export async function startBackend(
  cluster: LocalCluster,
  berth: object,
  via?: string,
): Promise<Backend> {
  const [port] = await freePorts(1);
  const url = `http://${LOOPBACK}:${port}`;
  const entry = await cluster.entryFor();
  const clusters = [via ? { ...entry, url: via, caData: undefined } : entry];
  const config = {
    backend: {
      baseUrl: url,
      auth: {
        externalAccess: [
          {
            type: 'static',
            options: { token: SERVICE_TOKEN, subject: 'benchmark' },
          },
        ],
      },
      listen: { host: LOOPBACK, port },
      database: { client: 'better-sqlite3', connection: ':memory:' },
    },
    kubernetes: {
      serviceLocatorMethod: { type: 'multiTenant' },
      clusterLocatorMethods: [{ type: 'config', clusters }],
    },
    berth,
  };
  const folder = mkdtempSync(join(tmpdir(), 'berth-bench-'));
  const file = join(folder, 'config.json');
  writeFileSync(file, JSON.stringify(config));
  const program = new Program('The backend', {
    command: process.execPath,
    args: [
      '--require',
      join(ROOT, 'scripts/lib/typescript.js'),
      join(HERE, 'generator/backend.ts'),
      '--config',
      file,
    ],
    logFile: join(folder, 'backend.log'),
  });
  const stop = async () => {
    await program.stop(5_000);
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    await program.until(async () => {
      const { status } = await fetch(`${url}/.backstage/health/v1/readiness`);
      if (status !== 200) throw new Error(`it answers ${status}`);
    }, {});
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, stop };
}
