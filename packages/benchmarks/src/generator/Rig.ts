import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { generateKeyPairSync } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import {
  freePorts,
  LOOPBACK,
  Program,
  startFaultProxy,
  startLocalCluster,
  type FaultProxy,
  type LocalCluster,
} from '@berth/local-cluster';
import { crdManifests, PAAS_CONFIG, readManifests } from '@berth/manifests';

// eslint-disable-next-line no-restricted-syntax -- benchmarks only ever run from their source
const HERE = __dirname;
const ROOT = resolve(HERE, '../../../..');

export const TOKEN = 'benchmark';

const CONFIG = {
  ...PAAS_CONFIG,
  metadata: { name: 'config' },
  spec: {
    decryptKeySecret: { name: 'keys', namespace: 'berth-system' },
    rolemappings: { default: ['admin'] },
    capabilities: {
      deploy: {
        quotas: {},
        custom_fields: {
          repo: { required: true },
          revision: { default: 'main' },
        },
      },
    },
    templating: {
      genericCapabilityFields: { service: '{{ (split "-" .Paas.Name)._0 }}' },
    },
  },
};

/** A cluster, a proxy that counts the calls to it, and a backend with the Paas controller on. */
export class Rig {
  cluster!: LocalCluster;
  proxy!: FaultProxy;
  url!: string;
  private program?: Program;
  private readonly folder = mkdtempSync(join(tmpdir(), 'berth-bench-'));

  async start(): Promise<void> {
    const key = generateKeyPairSync('rsa', {
      modulusLength: 2048,
    }).privateKey.export({ type: 'pkcs8', format: 'pem' });
    const keys = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: CONFIG.spec.decryptKeySecret,
      stringData: { key },
    };
    const roles = readManifests(
      readFileSync(join(ROOT, 'deploy/rbac.yaml')),
      'deploy/rbac.yaml',
    );
    this.cluster = await startLocalCluster({
      standIns: false,
      objects: [...crdManifests(), ...roles, keys, CONFIG],
    });
    this.proxy = await startFaultProxy(this.cluster);
    const [port] = await freePorts(1);
    this.url = `http://${LOOPBACK}:${port}`;
    const serviceAccountToken = await this.cluster.tokenFor({
      name: 'berth',
      namespace: 'berth-system',
    });
    const clusters = [
      {
        name: 'local',
        url: this.proxy.url,
        authProvider: 'serviceAccount',
        serviceAccountToken,
      },
    ];
    const config = {
      backend: {
        baseUrl: this.url,
        listen: { host: LOOPBACK, port },
        database: { client: 'better-sqlite3', connection: ':memory:' },
      },
      kubernetes: {
        serviceLocatorMethod: { type: 'multiTenant' },
        clusterLocatorMethods: [{ type: 'config', clusters }],
      },
      berth: {
        argocd: { token: TOKEN },
        clusters: { local: { controllers: { paas: { mode: 'active' } } } },
      },
    };
    const file = join(this.folder, 'config.json');
    writeFileSync(file, JSON.stringify(config));
    this.program = new Program('The backend', {
      command: process.execPath,
      args: [
        '--require',
        join(ROOT, 'scripts/lib/typescript.js'),
        join(HERE, 'backend.ts'),
        '--config',
        file,
      ],
      logFile: join(this.folder, 'backend.log'),
    });
    await this.program.until(async () => {
      const { status } = await fetch(
        `${this.url}/.backstage/health/v1/readiness`,
      );
      if (status !== 200) throw new Error(`it answers ${status}`);
    }, {});
  }

  /** Calls so far, less those that go on whatever happens: watches, the Lease, and looking for OpenShift's kinds. */
  get calls(): number {
    return this.proxy.requests.filter(
      ({ watch, path }) =>
        !watch && !/\/leases|^\/apis$|openshift\.io\/v1$/.test(path),
    ).length;
  }

  async stop(): Promise<void> {
    await this.program?.stop(0);
    this.proxy?.stop();
    await this.cluster?.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
