import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import type { KubeObject } from '@berth/kube';
import {
  eventually,
  freePorts,
  install,
  LOOPBACK,
  onLoopback,
  type LocalCluster,
  type OnExit,
} from '@berth/local-cluster';
import { KINDS, PAAS } from '@berth/manifests';
import { ROOT, scratchFolder } from '../harness';
import type { LoadRequest } from '../load';
import { isReady, startBackstage, type Backend } from '../startBackend';
import { componentObjects, ID } from '../tab/scenario';
import { startPortal } from '../tab/startPortal';
import {
  binding,
  KEYS_SECRET,
  LEASE,
  namespaceNamed,
  paasConfig,
} from '../objects';
import { admissionFor, shipped, startCluster } from '../startCluster';
import type { Vitals } from './vitals';

/** The namespace, and the user, of the tenant who makes the load. */
export const NOISY = 'noisy';
/** Likewise for the tenant who must not notice. */
export const QUIET = 'quiet';

/** What the chart's defaults give. */
const CHART_HEAP_MIB = Math.floor(0.35 * 2048);

/** A cluster, and a backend that reconciles it and serves its Paas webhook. */
export interface Rig {
  cluster: LocalCluster;
  backend: Backend;
  onExit: OnExit;
  vitals(path?: 'collected'): Promise<Vitals>;
  /** Rejects unless the API server has had the webhook's consent to a Paas. */
  admit(): Promise<unknown>;
}

export interface PortalRig extends Rig {
  /** Calls the routes under `/clusters/local` as this user. */
  as(user: string): Promise<Call>;
  /** What the quiet tenant's tab asks. */
  tab: LoadRequest;
}

type Call = (path: string, init?: RequestInit) => Promise<Response>;

export async function startPortalRig(onExit: OnExit): Promise<PortalRig> {
  const rig = await startRig(onExit, async (entry, settings, process) =>
    startPortal({
      backend: 'berth',
      cluster: entry,
      components: {
        web: { [ID]: 'web', 'backstage.io/kubernetes-namespace': QUIET },
      },
      berth: { clusters: { local: { ...settings, selfService: true } } },
      ...process,
    }),
  );
  const { url, signIn } = rig.backend;
  await install(rig.cluster.client, [
    ...componentObjects('web', QUIET),
    {
      ...KINDS.configMap,
      metadata: { name: 'web', namespace: QUIET, labels: { [ID]: 'web' } },
    },
  ]);
  return {
    ...rig,
    async as(user) {
      const headers = {
        ...(await signIn(user)),
        'Content-Type': 'application/json',
      };
      return (path, init) =>
        fetch(`${url}/api/kubernetes/clusters/local${path}`, {
          headers,
          ...init,
        });
    },
    tab: {
      url: `${url}/api/kubernetes/resources/workloads/query`,
      headers: await signIn(QUIET),
      body: JSON.stringify({ entityRef: 'component:default/web', auth: {} }),
    },
  };
}

/** Built as for the image, since the compiler of TypeScript would count as Berth's memory. `BUILT_HEADLESS` names an earlier build. */
export async function startHeadlessRig(onExit: OnExit): Promise<Rig> {
  const built = process.env.BUILT_HEADLESS ?? buildHeadless(onExit);
  const [metricsPort] = await freePorts(1);
  return startRig(onExit, (entry, settings, { nodeArgs, env }) =>
    startBackstage({
      main: resolve(built, 'packages/headless'),
      cluster: entry,
      config: {
        kubernetes: { objectTypes: [] },
        berth: { clusters: { local: settings } },
      },
      nodeArgs: [...nodeArgs, `--max-old-space-size=${CHART_HEAP_MIB}`],
      env: {
        ...env,
        NODE_ENV: 'production',
        OTEL_EXPORTER_PROMETHEUS_PORT: String(metricsPort),
      },
      probe: isReady,
    }),
  );
}

function buildHeadless(onExit: OnExit): string {
  const folder = scratchFolder();
  onExit(folder.remove);
  console.log('Building the headless backend');
  execFileSync(`${ROOT}/scripts/build-headless`, [folder.path('')]);
  return folder.path('');
}

async function startRig<Started extends Backend>(
  onExit: OnExit,
  start: (
    entry: object,
    settings: object,
    process: { nodeArgs: string[]; env: NodeJS.ProcessEnv },
  ) => Promise<Started>,
): Promise<Rig & { backend: Started }> {
  const cluster = await startCluster(onExit, {
    standIns: false,
    objects: [
      KEYS_SECRET,
      paasConfig(),
      ...[NOISY, QUIET].flatMap(name => [
        namespaceNamed(name),
        binding(name, 'admin', { namespace: name }),
      ]),
    ],
  });
  const { port, admission } = await admissionFor(cluster, onExit);
  const [vitalsPort] = await freePorts(1);
  const backend = await start(
    await cluster.entryFor(),
    {
      controllers: {
        paas: { mode: 'active' },
        layeredConfig: { mode: 'active' },
      },
      layeredConfig: { helm: { enabled: true } },
      admission,
    },
    {
      nodeArgs: ['--expose-gc', '--require', './src/neighbours/vitals.ts'],
      env: { PATH: process.env.PATH, VITALS_PORT: String(vitalsPort) },
    },
  );
  onExit(backend.stop);

  const { client, ca } = cluster;
  await install(client, [onLoopback(paasWebhook(), { port, ca })]);
  const admit = () =>
    client.create<KubeObject>(
      { ...PAAS, metadata: { name: 'probe' }, spec: { quota: {} } },
      { dryRun: true },
    );
  await eventually(() => Promise.all([admit(), client.get(LEASE)]), 120_000);
  const vitals = async (path = '') =>
    (await fetch(`http://${LOOPBACK}:${vitalsPort}/${path}`)).json();
  return { cluster, backend, onExit, admit, vitals };
}

/** The shipped one, without the webhooks of other kinds. */
function paasWebhook(): KubeObject {
  const [all] = shipped('webhooks.yaml') as (KubeObject & {
    webhooks: { name: string }[];
  })[];
  all.webhooks = all.webhooks.filter(({ name }) => name === 'paas.berth.dev');
  return all;
}
