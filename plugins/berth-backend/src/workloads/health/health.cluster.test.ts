import { mockServices } from '@backstage/backend-test-utils';
import { eventually, install, startFaultProxy } from '@berth/local-cluster';
import { APP, APPLICATION, KINDS, PAAS } from '@berth/manifests';
import { tenantIn } from '../../__testUtils__/applicationFixtures';
import {
  component,
  EVERYTHING_ON,
  paasIsReady,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import { paas, paasConfig } from '../../__testUtils__/paasFixtures';
import { grant, ID } from '../../__testUtils__/workloads';

const SECRET_WORD = 'only-in-the-log';
const CRASH = {
  'berth.dev/simulate': 'crash-loop',
  'berth.dev/simulate-log': SECRET_WORD,
};
const resources = { limits: { cpu: '100m' } };
const deployment = (
  namespace,
  name,
  { annotations, pod, replicas = 1, cpu = '100m' } = {},
) => ({
  ...KINDS.deployment,
  metadata: { namespace, name, annotations, labels: { [ID]: name } },
  spec: {
    replicas,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name }, annotations: pod },
      spec: {
        containers: [
          { name: 'app', image: 'web:1', resources: { limits: { cpu } } },
        ],
      },
    },
  },
});
const inShop = entity => ({
  ...entity,
  relations: [
    { type: 'partOf', targetRef: 'system:default/store' },
    { type: 'ownedBy', targetRef: 'group:default/shop-team' },
  ],
});
const entities = [
  ...['web', 'crasher', 'nowhere'].map(name =>
    inShop(component(name, { [ID]: name })),
  ),
  component('idle', { [ID]: 'idle' }),
  component('door', { [ID]: 'door' }),
  component('cache', {
    'berth.dev/subject': `${APP.apiVersion}/App/shop-dev/cache`,
  }),
  { ...component('store'), kind: 'System' },
  { ...component('shop-team'), kind: 'Group' },
];

let cluster;
let proxy;
let backend;
let shop;

const ask = async (about, user = 'shop-dev', on = backend) =>
  (
    await on
      .as(user)
      .post('/health/query')
      .send(
        typeof about === 'string'
          ? { entityRef: about }
          : { subject: { cluster: 'local', ...about } },
      )
      .expect(200)
  ).body;
const list = async (query = {}, user = 'shop-dev', on = backend) =>
  (await on.as(user).get('/clusters/local/health').query(query).expect(200))
    .body;
const rows = ({ items }) =>
  items.map(({ type, object, state }) => `${type} ${object.name} ${state}`);
const throughProxy = () => ({
  ...cluster.details,
  url: proxy.url,
  caData: undefined,
});

beforeAll(async () => {
  cluster = await startBerthCluster({
    objects: [paasConfig(), paas('shop'), paas('billing')],
  });
  proxy = await startFaultProxy(cluster);
  backend = await startBackend({
    clusters: [throughProxy()],
    berth: { clusters: { local: EVERYTHING_ON } },
    entities,
  });
  for (const name of ['shop', 'billing'])
    await paasIsReady(cluster.client, name);
  shop = await tenantIn(cluster.client, 'shop-dev');
  await shop.app('web', { replicas: 1, resources });
  const release = { 'meta.helm.sh/release-name': 'cache' };
  const to = { service: { name: 'gone', port: { number: 80 } } };
  await install(cluster.client, [
    deployment('shop-dev', 'crasher', { pod: CRASH }),
    deployment('shop-dev', 'idle', { replicas: 0 }),
    deployment('shop-dev', 'redis', { annotations: release, cpu: '64' }),
    deployment('billing-dev', 'ledger', { pod: CRASH }),
    {
      ...APP,
      metadata: { namespace: 'shop-dev', name: 'cache' },
      spec: {
        name: 'redis',
        version: '1.0.0',
        catalog: 'main',
        namespace: 'shop-dev',
      },
    },
    {
      ...KINDS.ingress,
      metadata: {
        namespace: 'shop-dev',
        name: 'door',
        labels: { [ID]: 'door' },
      },
      spec: { defaultBackend: to },
    },
  ]);
}, 180_000);

afterEach(() => (proxy.fault = undefined));

afterAll(async () => {
  await backend?.stop();
  proxy?.stop();
  await cluster?.stop();
});

it('lists all that runs, the worst first', async () => {
  await eventually(
    async () =>
      expect(rows(await list({}, 'platform-admin'))).toEqual([
        'Workload ledger degraded',
        'HelmApp cache degraded',
        'Workload crasher degraded',
        'Workload door degraded',
        'Workload idle suspended',
        'Application web healthy',
      ]),
    60_000,
  );
}, 90_000);

it('gives an entity its state, and quotes the log of a crash', async () => {
  expect(await ask('component:default/web')).toMatchObject({
    state: 'healthy',
    problems: [],
  });
  expect(await ask('component:default/idle')).toMatchObject({
    state: 'suspended',
    problems: [],
  });
  expect(await ask('component:default/nowhere')).toMatchObject({
    state: 'unknown',
    clusters: [],
  });
  expect((await ask('component:default/door')).problems[0].cause).toContain(
    'gone',
  );
  await eventually(async () => {
    const { state, problems } = await ask('component:default/crasher');
    expect(state).toBe('degraded');
    expect(problems).toMatchObject([
      {
        cluster: 'local',
        object: { kind: 'Deployment', name: 'crasher' },
        podCount: 1,
      },
    ]);
    expect(problems[0].log.lines.join('\n')).toContain(SECRET_WORD);
  });
  expect(JSON.stringify(await list())).not.toContain(SECRET_WORD);
});

it('tells a Helm app that the quota refuses its pods, by its entity or its name', async () => {
  const subject = { ...APP, namespace: 'shop-dev', name: 'cache' };
  for (const about of ['component:default/cache', subject]) {
    const { state, problems } = await ask(about);
    expect(state).toBe('degraded');
    expect(problems[0].object.name).toBe('redis');
    expect(`${problems[0].title} ${problems[0].cause}`).toMatch(/quota/i);
  }
  const { body } = await backend
    .as('shop-dev')
    .post('/resources/workloads/query')
    .send({ entityRef: 'component:default/cache' });
  expect(
    body.items[0].resources.find(({ type }) => type === 'deployments')
      .resources,
  ).toMatchObject([{ metadata: { name: 'redis' } }]);
});

it('rolls up to a System, a team and a project, and tells each fault once', async () => {
  const system = await ask('system:default/store');
  expect(system.state).toBe('degraded');
  expect(
    system.members.map(({ entityRef, state }) => `${entityRef} ${state}`),
  ).toEqual([
    'component:default/crasher degraded',
    'component:default/nowhere unknown',
    'component:default/web healthy',
  ]);
  const faulty = ({ problems }) =>
    problems.map(({ object }) => object.name).sort();
  expect(faulty(system)).toEqual(['crasher']);
  expect(faulty(await ask('group:default/shop-team'))).toEqual([
    'crasher',
    'door',
    'redis',
  ]);
  expect(faulty(await ask({ ...PAAS, name: 'shop' }))).toEqual([
    'crasher',
    'door',
    'redis',
  ]);
  const { body } = await backend.as('shop-dev').get('/clusters/local/projects');
  expect(body.items).toMatchObject([
    { name: 'shop', state: { phase: 'ready' }, health: { state: 'degraded' } },
  ]);
});

it('filters and pages the list, and counts by state', async () => {
  const page = await list(
    { attention: true, offset: 1, limit: 2 },
    'platform-admin',
  );
  expect(page).toMatchObject({
    total: 4,
    counts: { degraded: 4, healthy: 1, suspended: 1 },
    unread: [],
  });
  expect(page.items).toMatchObject([
    {
      object: { name: 'cache' },
      project: 'shop',
      team: 'group:default/shop-team',
      version: 'redis 1.0.0',
    },
    { object: { name: 'crasher' } },
  ]);
  expect(rows(await list({ type: 'Deployed' }))).toEqual([
    'HelmApp cache degraded',
    'Application web healthy',
  ]);
  expect(
    rows(await list({ team: 'group:default/Billing-Team' }, 'platform-admin')),
  ).toEqual(['Workload ledger degraded']);
  expect(rows(await list({ search: 'GONE shop' }))).toEqual([
    'Workload door degraded',
  ]);
  await backend
    .as('shop-dev')
    .get('/clusters/local/health?state=red')
    .expect(400, /state/);
});

it("shows nothing of another team's, counts included", async () => {
  const own = await list({}, 'billing-dev');
  expect(rows(own)).toEqual(['Workload ledger degraded']);
  expect(own.counts).toMatchObject({ degraded: 1, healthy: 0, suspended: 0 });
  expect(await list({ project: 'shop' }, 'billing-dev')).toMatchObject({
    total: 0,
    counts: { degraded: 0 },
  });
  const [broken, whole] = await Promise.all(
    ['crasher', 'web'].map(name =>
      ask(`component:default/${name}`, 'billing-dev'),
    ),
  );
  expect(broken).toMatchObject({ state: 'unknown', problems: [] });
  expect(broken).toEqual(whole);
  const about = subject =>
    backend
      .as('billing-dev')
      .post('/health/query')
      .send({ subject: { cluster: 'local', ...subject } });
  for (const name of ['web', 'absent'])
    await about({ ...APPLICATION, namespace: 'shop-dev', name }).expect(403);
  for (const name of ['shop', 'absent'])
    await about({ ...PAAS, name }).expect(404);
});

it('judges by only the kinds that the viewer may list, and quotes no log to who may not read it', async () => {
  const user = name => ({
    kind: 'User',
    name,
    apiGroup: 'rbac.authorization.k8s.io',
  });
  await grant(cluster, 'apps-only', {
    namespace: 'shop-dev',
    subject: user('apps-only'),
    resources: ['applications'],
  });
  await grant(cluster, 'no-logs', {
    namespace: 'shop-dev',
    subject: user('no-logs'),
    resources: ['pods', 'replicasets', 'deployments', 'ingresses'],
  });
  expect(rows(await list({}, 'apps-only'))).toEqual([
    'Application web unknown',
  ]);
  // That a Service is missing is a fact about Services.
  expect(JSON.stringify(await list({}, 'no-logs'))).not.toContain('gone');
  for (const viewer of ['no-logs', null]) {
    const reply = await ask('component:default/crasher', viewer);
    expect(reply.state).toBe('degraded');
    expect(JSON.stringify(reply)).not.toContain(SECRET_WORD);
  }
});

it('follows a change from the cache, with no list', async () => {
  await ask('component:default/web');
  proxy.requests.length = 0;
  const scale = replicas =>
    shop.patch(KINDS.deployment, 'idle', { spec: { replicas } });
  for (const [replicas, state] of [
    [1, 'healthy'],
    [0, 'suspended'],
  ]) {
    await scale(replicas);
    await eventually(async () =>
      expect(rows(await list({ search: 'idle' }))).toEqual([
        `Workload idle ${state}`,
      ]),
    );
  }
  const lists = proxy.requests.filter(
    ({ method, watch, path }) =>
      method === 'GET' &&
      !watch &&
      /\/(deployments|events|services)$/.test(path),
  );
  expect(lists).toEqual([]);
});

it('names the quotas that are running out, to who may read them', async () => {
  await install(cluster.client, [
    deployment('billing-dev', 'big', { cpu: '1700m' }),
  ]);
  const scarce = async user =>
    (await backend.as(user).get('/clusters/local/scarce-quotas').expect(200))
      .body.items;
  await eventually(
    async () =>
      expect(await scarce('billing-dev')).toEqual([
        {
          project: 'billing',
          resource: 'limits.cpu',
          used: '1800m',
          hard: '2',
          share: 0.9,
        },
      ]),
    60_000,
  );
  expect(await scarce('shop-dev')).toEqual([]);
  await cluster.client.delete({
    ...KINDS.deployment,
    namespace: 'billing-dev',
    name: 'big',
  });
}, 90_000);

describe('on a read-only install', () => {
  const start = async (options, test) => {
    const own = await startBackend({
      clusters: [throughProxy()],
      entities,
      ...options,
    });
    await test(own).finally(own.stop);
  };

  it('works with the rights of the stock plugin', async () => {
    const serviceAccountToken = await grant(cluster, 'stock', {
      resources: [
        'pods',
        'deployments',
        'replicasets',
        'statefulsets',
        'daemonsets',
        'jobs',
        'cronjobs',
        'services',
        'ingresses',
        'horizontalpodautoscalers',
      ],
    });
    await start(
      { clusters: [{ ...throughProxy(), serviceAccountToken }] },
      async own => {
        expect(
          await ask('component:default/crasher', 'anyone', own),
        ).toMatchObject({ state: 'degraded' });
        const page = await list(
          { namespace: 'shop-dev', state: 'healthy' },
          'anyone',
          own,
        );
        expect([rows(page), page.unread]).toEqual([
          ['Workload web healthy'],
          [],
        ]);
        // What it may not read is not watched, or the Clusters page would report a failing cache.
        expect(
          proxy.requests.filter(
            ({ token, path }) =>
              token === serviceAccountToken && /events|claims/.test(path),
          ),
        ).toEqual([]);
      },
    );
  });

  it('works with a credential that has one namespace', async () => {
    const serviceAccountToken = await grant(cluster, 'narrow', {
      namespace: 'billing-dev',
    });
    const berth = { clusters: { local: { namespaces: ['billing-dev'] } } };
    await start(
      { clusters: [{ ...throughProxy(), serviceAccountToken }], berth },
      async own =>
        expect(rows(await list({ attention: true }, 'anyone', own))).toEqual([
          'Workload ledger degraded',
        ]),
    );
  });

  it('lists the whole cluster only to who may read it through the proxy', async () => {
    const permissions = mockServices.permissions.mock({
      authorize: async asked =>
        asked.map(({ permission }) => ({
          result: permission.name === 'kubernetes.proxy' ? 'DENY' : 'ALLOW',
        })),
    });
    await start({ features: [permissions.factory] }, async own => {
      await own
        .as('anyone')
        .get('/clusters/local/health')
        .expect(403, /kubernetes\.proxy/);
      const reply = await ask('component:default/crasher', 'anyone', own);
      expect(reply.state).toBe('degraded');
      expect(JSON.stringify(reply)).not.toContain(SECRET_WORD);
    });
  });

  it('is unknown, not green, while the cluster is away', () =>
    start({}, async own => {
      const state = async () =>
        (await ask('component:default/web', 'anyone', own)).state;
      await install(cluster.client, [deployment('default', 'web')]);
      await eventually(async () => expect(await state()).toBe('healthy'));
      proxy.fault = () => 'reset';
      await eventually(async () => expect(await state()).toBe('unknown'));
      await own.as('anyone').get('/clusters/local/health').expect(503);
      proxy.fault = undefined;
      await eventually(async () => expect(await state()).toBe('healthy'));
    }));
});
