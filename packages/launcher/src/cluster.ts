import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '@backstage/types';
import { KubeClient, messageOf } from '@berth/kube';
import {
  despiteLoad,
  install,
  persevere,
  startLocalCluster,
  startPrometheus,
  type OnExit,
} from '@berth/local-cluster';
import {
  APPLICATION,
  crdManifests,
  PAAS,
  type Manifest,
  type Resource,
} from '@berth/manifests';
import { KubeConfig } from '@kubernetes/client-node';
import { ensurePaasKeys } from './ensurePaasKeys';
import type { Home } from './Home';
import { prepareWebhooks } from './prepareWebhooks';
import { inRepository, manifestsIn } from './repository';
import { LAYERED_CONFIG_SETTINGS, serveSampleCharts } from './sampleCharts';

/** The cluster that the portal is given. */
export interface DemoCluster {
  kubeconfig: string;
  /** Its entry under `kubernetes.clusterLocatorMethods`, less its name. */
  details: JsonObject;
  /** Its entry under `berth.clusters`. */
  settings: JsonObject;
  /** Only of the local one. */
  client?: KubeClient;
  crashed?: Promise<Error>;
  /** Has the API server call the portal's webhooks. Call it once they are served. */
  registerWebhooks?(): Promise<void>;
  /** Applies the samples. Call it once the controllers run. `except` is a namespace that something else fills. */
  seed?(signal: AbortSignal, except?: string): Promise<void>;
}

export function readCrdFolders(folders: string[]): Manifest[] {
  return folders.flatMap(folder => {
    const found = readdirSync(folder)
      .filter(name => /^[^.].*\.(ya?ml|json)$/i.test(name))
      .sort()
      .flatMap(name => manifestsIn(join(folder, name)))
      .filter(({ kind }) => kind === 'CustomResourceDefinition');
    if (found.length === 0)
      throw new Error(
        `--crds ${folder}: no .yaml, .yml or .json file in it holds a CRD; correct the path`,
      );
    return found;
  });
}

export async function startCluster(
  home: Home,
  crds: Manifest[],
  signal: AbortSignal,
  onExit: OnExit,
): Promise<DemoCluster> {
  const all = [
    ...crdManifests(),
    ...crds,
    ...['deploy/rbac.yaml', 'examples/demo/access.yaml'].flatMap(path =>
      manifestsIn(inRepository(path)),
    ),
  ];
  // Of two objects with one name, the later is installed.
  const objects = [
    ...new Map(
      all.map(object => [`${object.kind} ${object.metadata.name}`, object]),
    ).values(),
  ];
  const cluster = await startLocalCluster({
    folder: home.path('cluster'),
    objects,
    olm: {},
    signal,
  });
  onExit(cluster.stop);
  // Ends the calls that are waiting.
  signal.addEventListener('abort', () => cluster.client.close());
  const charts = await despiteLoad(() =>
    serveSampleCharts(cluster.client, onExit),
  );
  const prometheus = await startPrometheus(cluster, {
    folder: home.path('prometheus'),
  });
  onExit(prometheus.stop);
  const [webhooks] = await Promise.all([
    despiteLoad(() => prepareWebhooks(cluster, home)),
    despiteLoad(() => ensurePaasKeys(cluster.client, home)),
  ]);
  return {
    kubeconfig: cluster.kubeconfig,
    details: {
      ...(await cluster.entryFor()),
      title: 'Local cluster (simulated node)',
    },
    settings: {
      selfService: true,
      projects: {
        approvers: ['platform-team'],
        autoApprove: {
          maxTotal: { 'limits.cpu': 12, 'limits.memory': '24Gi' },
        },
      },
      admission: webhooks.settings,
      controllers: {
        paas: { mode: 'active' },
        applications: { mode: 'active' },
        layeredConfig: { mode: 'active' },
      },
      layeredConfig: LAYERED_CONFIG_SETTINGS,
      prometheus: { url: prometheus.url },
    },
    client: cluster.client,
    crashed: cluster.crashed,
    registerWebhooks: webhooks.register,
    async seed(stopped, except) {
      await seed(cluster.client, stopped, except);
      await install(cluster.client, charts);
    },
  };
}

async function seed(
  client: KubeClient,
  signal: AbortSignal,
  except?: string,
): Promise<void> {
  await install(
    client,
    manifestsIn(inRepository('examples/demo/operators.yaml')),
  );
  for (const [file, { kind }] of [
    ['projects.yaml', PAAS],
    ['applications.yaml', APPLICATION],
  ] as const) {
    const samples = manifestsIn(inRepository('examples/demo', file)).filter(
      ({ metadata }) => !except || metadata.namespace !== except,
    );
    await install(client, samples);
    for (const { apiVersion, metadata } of samples.filter(
      sample => sample.kind === kind,
    )) {
      await persevere(
        async () => {
          const { status } = await client.get<Resource<unknown>>({
            apiVersion,
            kind,
            ...metadata,
          });
          const ready = status?.conditions?.find(
            ({ type }) => type === 'Ready',
          );
          if (ready?.status === 'True') return;
          throw new Error(
            `The sample ${kind} ${metadata.name} is not ready (${ready?.message ?? 'no controller has seen it'}); start with --empty`,
          );
        },
        { signal },
      );
    }
  }
  // Their kind is served once the operator is installed.
  await persevere(
    () =>
      install(
        client,
        manifestsIn(inRepository('examples/demo/operator-apps.yaml')),
      ),
    { signal },
  );
}

/** Checks that the kubeconfig works, so that a fault shows here and not as an empty tab. */
export async function connectToCluster(
  kubeconfig: string,
  signal: AbortSignal,
): Promise<DemoCluster> {
  const client = KubeClient.fromFile(kubeconfig, { timeoutMs: 60_000 });
  signal.addEventListener('abort', () => client.close());
  try {
    await client.discovery.apiVersions();
  } catch (error) {
    throw new Error(
      `--kubeconfig ${kubeconfig}: ${messageOf(error)}; check it with "kubectl --kubeconfig FILE version"`,
    );
  } finally {
    client.close();
  }
  const config = new KubeConfig();
  config.loadFromFile(kubeconfig);
  return {
    kubeconfig,
    details: {
      title: config.getCurrentContext(),
      url: config.getCurrentCluster()!.server,
    },
    settings: { kubeconfig },
  };
}
