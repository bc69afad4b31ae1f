import { eventually, install, startFaultProxy } from '@berth/local-cluster';
import {
  EVERYTHING_ON,
  startBackend,
  startBerthCluster,
} from '../__testUtils__/harness';
import { paas, paasConfig } from '../__testUtils__/paasFixtures';
import { grant } from '../__testUtils__/workloads';

const administrators = ['group:default/Platform-Team'];

let cluster;
let backend;
beforeAll(async () => {
  cluster = await startBerthCluster();
});
afterEach(() => backend.stop());
afterAll(() => cluster.stop());

const reports = async () =>
  (await backend.as('platform-admin').get('/admin/clusters').expect(200)).body
    .items;

it('finds no right missing under the shipped roles, and names the leader and the kinds that are not served', async () => {
  backend = await startBackend({
    clusters: [cluster.details],
    berth: { administrators, clusters: { local: EVERYTHING_ON } },
  });
  await eventually(async () =>
    expect((await reports())[0].leader).toMatchObject({ isThisReplica: true }),
  );
  const [report] = await reports();
  expect(report).toMatchObject({
    reach: 'reachable',
    version: expect.stringMatching(/^v1\./),
    missingRights: [],
  });
  expect(report.apis).toEqual(
    expect.arrayContaining([
      { apiVersion: 'apps/v1', kind: 'Deployment', served: true },
      {
        apiVersion: 'quota.openshift.io/v1',
        kind: 'ClusterResourceQuota',
        served: false,
      },
    ]),
  );
});

it('names each missing right with what needs it', async () => {
  const serviceAccountToken = await grant(cluster, 'few', {
    resources: ['pods'],
    verbs: ['list'],
  });
  backend = await startBackend({
    clusters: [{ ...cluster.details, serviceAccountToken }],
    kubernetes: { objectTypes: ['pods', 'deployments'] },
    berth: { administrators, clusters: { local: { selfService: true } } },
  });
  expect((await reports())[0].missingRights).toEqual(
    expect.arrayContaining([
      { resource: 'pods', verbs: ['watch'], neededBy: ['the Kubernetes tab'] },
      {
        resource: 'deployments.apps',
        verbs: ['list', 'watch'],
        neededBy: ['the Kubernetes tab'],
      },
      { resource: 'users', verbs: ['impersonate'], neededBy: ['self-service'] },
    ]),
  );
});

it('reports each cluster on its own, and only to administrators', async () => {
  const proxy = await startFaultProxy(cluster);
  proxy.fault = () => 'hang';
  backend = await startBackend({
    clusters: [
      { ...cluster.details, name: 'silent', url: proxy.url },
      { ...cluster.details, name: 'refusing', serviceAccountToken: 'hunter2' },
      { ...cluster.details, name: 'theirs', authProvider: 'google' },
      cluster.details,
    ],
    berth: { administrators, workloads: { timeoutMs: 2_000 } },
  });
  const items = await reports();
  expect(items.map(({ reach }) => reach)).toEqual([
    'unreachable',
    'unreachable',
    'perUser',
    'reachable',
  ]);
  expect(JSON.stringify(items)).not.toMatch(/hunter2|eyJ/);
  expect((await backend.as('shop-dev').get('/admin/clusters')).status).toBe(
    403,
  );
  proxy.stop();
});

it('does not wait for a cluster that it knows to be silent, and sees it come back', async () => {
  const proxy = await startFaultProxy(cluster);
  proxy.fault = () => 'hang';
  backend = await startBackend({
    clusters: [{ ...cluster.details, url: proxy.url }],
    berth: { administrators, workloads: { timeoutMs: 5_000 } },
  });
  const pings = () => proxy.requests.filter(({ path }) => path === '/version');
  expect((await reports())[0].reach).toBe('unreachable');
  await eventually(() => expect(proxy.open).toBe(0));
  // These are answered while one further ping hangs.
  for (let count = 0; count < 3; count++)
    expect((await reports())[0].reach).toBe('unreachable');
  await eventually(() => expect([pings().length, proxy.open]).toEqual([2, 1]));
  proxy.fault = undefined;
  await eventually(async () =>
    expect((await reports())[0].reach).toBe('reachable'),
  );
  proxy.stop();
});

it('shows what an observing controller would change', async () => {
  await install(cluster.client, [paasConfig(), paas('shop')]);
  backend = await startBackend({
    clusters: [cluster.details],
    berth: {
      administrators,
      clusters: { local: { controllers: { paas: { mode: 'observe' } } } },
    },
  });
  await eventually(async () =>
    expect((await reports())[0].controllers).toContainEqual(
      expect.objectContaining({
        name: 'paas-controller',
        planCount: 1,
        plans: [
          { resource: 'shop', summary: expect.stringContaining('shop-dev') },
        ],
      }),
    ),
  );
});
