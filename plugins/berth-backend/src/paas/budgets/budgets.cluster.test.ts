import { sleep, WatchCache } from '@berth/kube';
import { eventually, install, startFaultProxy } from '@berth/local-cluster';
import { PAAS, parseQuantity } from '@berth/manifests';
import {
  paasIsReady,
  readyIs,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import {
  editPaas,
  KIND,
  namesOf,
  paas,
  PAAS_ONLY,
  paasConfig,
} from '../../__testUtils__/paasFixtures';
import { writesOfNewPaasBackend } from '../../__testUtils__/writesOfNewPaasBackend';

let cluster;
let client;
let proxy;
let backend;
let cache;
/** By budget, the most CPU that its enforced limits ever added up to, in millicores. */
const peaks = new Map();

const millis = quantity => Number(parseQuantity(quantity ?? 0) / 1_000_000n);

beforeAll(async () => {
  const pooled = {
    quotas: {
      clusterwide: true,
      defaults: { 'limits.cpu': '2' },
      max: { 'limits.cpu': '3' },
    },
  };
  cluster = await startBerthCluster({
    objects: [paasConfig({ capabilities: { ci: pooled } })],
  });
  client = cluster.client;
  proxy = await startFaultProxy(cluster);
  backend = await startBackend({
    clusters: [{ ...cluster.details, url: proxy.url }],
    berth: PAAS_ONLY,
  });
  cache = new WatchCache({ client, logger: console });
  const quotas = await cache.informer(KIND.ResourceQuota).synced();
  quotas.onChange(({ after }) => {
    const keyOf = quota => quota?.metadata.labels['berth.dev/budget'];
    const sum = quotas
      .list()
      .filter(quota => keyOf(quota) === keyOf(after))
      .reduce(
        (total, { status }) => total + millis(status?.hard?.['limits.cpu']),
        0,
      );
    peaks.set(keyOf(after), Math.max(sum, peaks.get(keyOf(after)) ?? 0));
  });
});
afterAll(async () => {
  await backend?.stop();
  await cache.stop();
  proxy.stop();
  await cluster.stop();
});

const podSpec = cpu => ({
  containers: [
    { name: 'main', image: 'example.com/app', resources: { limits: { cpu } } },
  ],
});
const deployment = (namespace, cpu, replicas = 1) => ({
  ...KIND.Deployment,
  metadata: { name: 'app', namespace },
  spec: {
    replicas,
    selector: { matchLabels: { app: 'app' } },
    template: { metadata: { labels: { app: 'app' } }, spec: podSpec(cpu) },
  },
});
const podsIn = async (...namespaces) =>
  (
    await Promise.all(namespaces.map(name => namesOf(client, KIND.Pod, name)))
  ).flat().length;
const hasPods = (count, ...namespaces) =>
  eventually(async () => expect(await podsIn(...namespaces)).toBe(count));
const statusOf = async name => (await client.get({ ...PAAS, name })).status;

async function start(name, cpu) {
  await install(client, [
    paas(name, { quota: { 'limits.cpu': cpu }, namespaces: { a: {}, b: {} } }),
  ]);
  await paasIsReady(client, name);
}

it('lends nearly all of the budget for one large pod, and then to the other namespace', async () => {
  await start('lend', '10');
  await install(client, [deployment('lend-a', '9')]);
  await hasPods(1, 'lend-a');
  await eventually(async () =>
    expect((await statusOf('lend')).budgets).toMatchObject([
      {
        allowed: { 'limits.cpu': '10' },
        used: { 'limits.cpu': '9' },
        namespaces: [
          { name: 'lend-a', used: { 'limits.cpu': '9' } },
          { name: 'lend-b', used: { 'limits.cpu': '0' } },
        ],
      },
    ]),
  );
  const bare = await client.create({
    ...KIND.Pod,
    metadata: { name: 'bare', namespace: 'lend-b' },
    spec: podSpec(undefined),
  });
  expect(bare.spec.containers[0].resources.limits.cpu).toBe('250m');

  await install(client, [
    deployment('lend-b', '9'),
    deployment('lend-a', '9', 0),
  ]);
  await hasPods(2, 'lend-b');
  expect(peaks.get('lend')).toBe(10_000);
});

it('holds the budget when two namespaces race for the last CPU', async () => {
  const names = ['race1', 'race2', 'race3', 'race4'];
  await Promise.all(
    names.map(async (name, at) => {
      await start(name, '3');
      await install(client, [deployment(`${name}-a`, '1', 3)]);
      await sleep(40 * at);
      await install(client, [deployment(`${name}-b`, '1', 3)]);
      await hasPods(3, `${name}-a`, `${name}-b`);
    }),
  );
  await sleep(3_000);
  for (const name of names) {
    expect(await podsIn(`${name}-a`, `${name}-b`)).toBe(3);
    expect(peaks.get(name)).toBeLessThanOrEqual(3_000);
  }
});

it('evicts nothing when the budget falls below its use, and says so until it is raised', async () => {
  await start('cut', '4');
  await install(client, [deployment('cut-a', '1', 3)]);
  await hasPods(3, 'cut-a');
  await editPaas(client, 'cut', { quota: { 'limits.cpu': '2' } });
  const overQuota = async () =>
    (await statusOf('cut')).conditions.find(({ type }) => type === 'OverQuota');
  await eventually(async () => {
    expect(await overQuota()).toMatchObject({
      status: 'True',
      reason: 'BudgetExceeded',
    });
    expect(
      (await statusOf('cut')).budgets[0].namespaces.map(
        ({ allowed }) => allowed['limits.cpu'],
      ),
    ).toEqual(['2', '0']);
  });
  expect(await podsIn('cut-a')).toBe(3);
  await editPaas(client, 'cut', { quota: { 'limits.cpu': '4' } });
  await eventually(async () => expect(await overQuota()).toBeUndefined());
});

it('reads demand from Jobs, and from the claims of StatefulSets', async () => {
  const quota = { 'limits.cpu': '10', 'requests.storage': '100Gi' };
  await install(client, [
    paas('kinds', { quota, namespaces: { a: {}, b: {}, c: {} } }),
  ]);
  await paasIsReady(client, 'kinds');
  const stateful = { ...deployment('kinds-b', '4'), kind: 'StatefulSet' };
  stateful.spec.volumeClaimTemplates = [
    {
      metadata: { name: 'data' },
      spec: {
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '80Gi' } },
      },
    },
  ];
  const template = { spec: { ...podSpec('5'), restartPolicy: 'Never' } };
  await install(client, [
    stateful,
    {
      apiVersion: 'batch/v1',
      kind: 'Job',
      metadata: { name: 'job', namespace: 'kinds-a' },
      spec: { template },
    },
  ]);
  await hasPods(2, 'kinds-a', 'kinds-b');
  expect(peaks.get('kinds')).toBe(10_000);
});

it('keeps the enforced limits within the budget while bare pods come and go and the budget moves', async () => {
  await start('churn', '4');
  const until = performance.now() + 8_000;
  const admitted = [];
  const churn = async namespace => {
    for (let index = 0; performance.now() < until; index++) {
      const metadata = { name: `pod-${index}`, namespace };
      await client
        .create({ ...KIND.Pod, metadata, spec: podSpec('300m') })
        .then(
          pod => admitted.push(pod),
          () => {},
        );
      await client.delete(
        {
          ...KIND.Pod,
          namespace,
          name: `pod-${index - (index % 40 < 20 ? 15 : 1)}`,
        },
        { gracePeriodSeconds: 0 },
      );
      await sleep(50);
    }
  };
  await Promise.all(['churn-a', 'churn-b'].map(churn));
  expect([admitted.length > 10, peaks.get('churn')]).toEqual([true, 4_000]);
});

it('shares a pool between Paases', async () => {
  await install(
    client,
    ['p1', 'p2'].map(name => paas(name, { capabilities: { ci: {} } })),
  );
  for (const name of ['p1', 'p2']) await paasIsReady(client, name);
  await install(client, [deployment('p2-ci', '2700m')]);
  await hasPods(1, 'p2-ci');
  expect(peaks.get('pool_ci')).toBeLessThanOrEqual(3_000);
});

it('gives nobody a role in a namespace before its quota is enforced', async () => {
  proxy.fault = ({ method, path }) =>
    method === 'POST' && path.endsWith('/slow-dev/resourcequotas')
      ? { status: 500 }
      : undefined;
  await install(client, [paas('slow')]);
  await readyIs(
    client,
    { ...PAAS, name: 'slow' },
    {
      status: 'Unknown',
      message: expect.stringContaining('quota of slow-dev'),
    },
  );
  expect(await namesOf(client, KIND.RoleBinding, 'slow-dev')).toEqual([]);
  proxy.fault = undefined;
  await paasIsReady(client, 'slow');
  expect(await namesOf(client, KIND.RoleBinding, 'slow-dev')).toEqual([
    'paas-admin',
  ]);
});

it('does not raise the budget for a Paas that is invalid', async () => {
  await start('greedy', '2');
  await editPaas(client, 'greedy', {
    quota: { 'limits.cpu': '50', cpus: '1' },
  });
  await readyIs(client, { ...PAAS, name: 'greedy' }, { status: 'False' });
  await sleep(500);
  expect(peaks.get('greedy')).toBe(2_000);
});

it('writes nothing once all is in place, also after a restart', async () => {
  await sleep(2_000);
  await backend.stop();
  backend = undefined;
  expect(await writesOfNewPaasBackend(cluster)).toEqual([]);
});
