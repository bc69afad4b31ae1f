import { once } from 'node:events';
import { request } from 'node:https';
import { json } from 'node:stream/consumers';
import {
  eventually,
  LOOPBACK,
  type LocalCluster,
  type OnExit,
} from '@berth/local-cluster';
import {
  PAAS,
  PAAS_CONFIG,
  PAAS_LABEL,
  renderPaas,
  type Paas,
  type PaasConfig,
} from '@berth/manifests';
import { inWorkers, range } from '../harness';
import { median } from '../load';
import { report } from '../report';
import { KEYS_SECRET, paasConfig } from '../objects';
import { startBackend } from '../startBackend';
import { admissionFor, startCluster } from '../startCluster';
import { PROJECTS } from './listing';

/** The API server's default, which the shipped webhooks keep. */
const WEBHOOK_TIMEOUT_MS = 10_000;
const ROUNDS = 3;

const DEPLOY = {
  quotas: { defaults: { 'limits.cpu': '2', 'limits.memory': '2Gi' } },
  default_permissions: { sync: ['view'] },
  custom_fields: {
    repo: { required: true, validation: '^https://' },
    revision: { default: 'main' },
  },
};
const TEMPLATING = {
  namespaceLabels: {
    '': '{{ range $key, $value := .Paas.Labels }}{{ $key }}: {{ $value }}\n{{ end }}',
    requestor: '{{ .Paas.Spec.Requestor }}',
  },
  genericCapabilityFields: { service: '{{ (split "-" .Paas.Name)._0 }}' },
};
const CONFIG = paasConfig({
  rolemappings: { default: ['admin'], view: ['view'] },
  validations: { paas: { name: '^[a-z0-9]+$', groupName: '^[a-z]+$' } },
  capabilities: { deploy: DEPLOY },
  templating: TEMPLATING,
});

/** Each touches every project, and `says` is how its first warning must begin. */
const CHANGES: Record<
  string,
  { spec: Partial<PaasConfig['spec']>; says: string }
> = {
  'a quota emptied': {
    spec: { capabilities: { deploy: { ...DEPLOY, quotas: {} } } },
    says: `${PROJECTS} namespaces would go`,
  },
  'a role dropped': {
    spec: { rolemappings: { default: ['admin'] } },
    says: `${PROJECTS} projects would break`,
  },
  'roles, labels and a field changed': {
    spec: {
      rolemappings: { default: ['edit'], view: ['view'] },
      templating: {
        namespaceLabels: { '': '{{ toYaml .Paas.Labels }}' },
        genericCapabilityFields: { service: '{{ upper .Paas.Name }}' },
      },
    },
    says: `${3 * PROJECTS} bindings would go`,
  },
};

/** A Paas and its namespaces, as the controller makes them. */
async function createProject({ client }: LocalCluster, index: number) {
  const name = `project${index}`;
  const paas = await client.create<Paas>({
    ...PAAS,
    metadata: { name, labels: { team: `team${index}`, cost: `c${index}` } },
    spec: {
      requestor: `user${index}`,
      quota: { 'limits.cpu': '4', 'limits.memory': '8Gi' },
      namespaces: { dev: {}, prod: {} },
      groups: {
        team: { query: `CN=team${index},OU=groups` },
        guests: { users: [`guest${index}`], roles: ['view'] },
      },
      capabilities: {
        deploy: { custom_fields: { repo: `https://git.example.com/${name}` } },
      },
    },
  });
  const ownerReferences = [
    { ...PAAS, name, uid: paas.metadata.uid, controller: true },
  ];
  for (const { metadata, ...object } of renderPaas(paas, CONFIG)) {
    const labels = { ...metadata.labels, [PAAS_LABEL]: name };
    if (object.kind === 'Namespace')
      await client.create({
        ...object,
        metadata: { ...metadata, labels, ownerReferences },
      });
  }
}

/** Calls the PaasConfig's webhook as the API server does. */
async function warningsFor(
  spec: object,
  { port, ca }: { port: number; ca: string },
): Promise<string[]> {
  const review = {
    request: {
      uid: 'benchmark',
      kind: PAAS_CONFIG,
      operation: 'UPDATE',
      oldObject: CONFIG,
      object: { ...CONFIG, spec: { ...CONFIG.spec, ...spec } },
    },
  };
  const call = request(
    `https://${LOOPBACK}:${port}/validate-cpet-belastingdienst-nl-v1alpha2-paasconfig`,
    { method: 'POST', ca },
  ).end(JSON.stringify(review));
  const [reply] = await once(call, 'response');
  const { response } = (await json(reply)) as {
    response: { warnings?: string[] };
  };
  return response.warnings ?? [JSON.stringify(response)];
}

export async function benchmarkImpact(onExit: OnExit): Promise<void> {
  const cluster = await startCluster(onExit, {
    standIns: false,
    controllers: false,
    objects: [KEYS_SECRET, CONFIG],
  });

  await inWorkers(range(PROJECTS), index => createProject(cluster, index));

  const { port, admission } = await admissionFor(cluster, onExit);
  const backend = await startBackend(cluster, {
    clusters: { local: { admission } },
  });
  onExit(backend.stop);
  const webhook = { port, ca: cluster.ca };
  const longestStallMs = async (): Promise<number> =>
    (await fetch(`${backend.url}/api/baseline/stall`)).json();

  // The first call fills the cache, which a replica does once.
  await eventually(async () => {
    const [warning] = await warningsFor({ debug: true }, webhook);
    if (warning?.startsWith('No project was checked')) throw new Error(warning);
  }, 120_000);

  for (const [name, { spec, says }] of Object.entries(CHANGES)) {
    const times: number[] = [];
    let unfinished = 0;
    await longestStallMs();
    for (let round = 0; round < ROUNDS; round++) {
      const startedAt = performance.now();
      const [warning] = await warningsFor(spec, webhook);
      times.push(performance.now() - startedAt);
      if (warning.startsWith(says)) continue;
      console.log(warning.slice(0, 200));
      unfinished++;
    }
    const stallMs = await longestStallMs();
    console.log(`${name}: ${Math.round(median(times))} ms`);
    report(`${name}, rounds that did not finish`, unfinished, { atMost: 0 });
    report(
      `${name}, the slowest round as a part of the webhook's timeout`,
      Math.max(...times) / WEBHOOK_TIMEOUT_MS,
      { atMost: 0.5 },
    );
    report(`${name}, the event loop's longest stall in ms`, stallMs, {
      atMost: 100,
    });
  }
}
