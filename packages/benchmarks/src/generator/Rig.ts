import { generateKeyPairSync } from 'node:crypto';
import {
  startFaultProxy,
  startLocalCluster,
  type FaultProxy,
  type LocalCluster,
} from '@berth/local-cluster';
import { PAAS_CONFIG } from '@berth/manifests';
import { berthObjects, startBackend, type Backend } from '../startBackend';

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
  private backend?: Backend;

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
    this.cluster = await startLocalCluster({
      standIns: false,
      objects: [...berthObjects(), keys, CONFIG],
    });
    this.proxy = await startFaultProxy(this.cluster);
    const berth = {
      argocd: { token: TOKEN },
      clusters: { local: { controllers: { paas: { mode: 'active' } } } },
    };
    this.backend = await startBackend(this.cluster, berth, this.proxy.url);
    this.url = this.backend.url;
  }

  /** Calls so far, less those that go on whatever happens: watches, the Lease, and looking for OpenShift's kinds. */
  get calls(): number {
    return this.proxy.requests.filter(
      ({ watch, path }) =>
        !watch && !/\/leases|^\/apis$|openshift\.io\/v1$/.test(path),
    ).length;
  }

  async stop(): Promise<void> {
    await this.backend?.stop();
    this.proxy?.stop();
    await this.cluster?.stop();
  }
}
