import {
  eventually,
  install,
  schemalessCrd,
  startFaultProxy,
} from '@berth/local-cluster';
import {
  component,
  startBackend,
  startBerthCluster,
} from '../__testUtils__/harness';
import {
  grant,
  ID,
  namesIn,
  problemsIn,
  query,
} from '../__testUtils__/workloads';

const BRIEF = [
  'pods',
  'services',
  'configmaps',
  'deployments',
  'replicasets',
  'horizontalpodautoscalers',
  'ingresses',
];
const WIDGETS = { group: 'example.com', apiVersion: 'v1', plural: 'widgets' };
const NAMESPACE = 'backstage.io/kubernetes-namespace';
const labelled = (kind, namespace, name, rest) => ({
  apiVersion: 'v1',
  kind,
  metadata: { namespace, name, labels: { [ID]: 'web' } },
  ...rest,
});
const entities = [
  component('web'),
  component('shop', { [ID]: 'web', [NAMESPACE]: 'shop' }),
  component('both', { [ID]: 'web', [NAMESPACE]: 'shop, billing' }),
  component('odd', { [NAMESPACE]: 'shop/../x?y' }),
];

let cluster;
let proxy;
let backend;

beforeAll(async () => {
  cluster = await startBerthCluster({
    objects: [schemalessCrd('example.com/v1', 'Widget')],
  });
  const containers = ['a', 'b'].map(name => ({
    name,
    image: 'web',
    resources: {
      requests: { cpu: '100m', memory: '100Mi' },
      limits: { memory: '200Mi' },
    },
  }));
  const secret = labelled('Secret', 'shop', 'key', {
    stringData: { password: 'hunter2' },
  });
  secret.metadata.annotations = {
    'kubectl.kubernetes.io/last-applied-configuration': 'hunter2',
  };
  await install(cluster.client, [
    ...['shop', 'billing'].map(name => ({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name },
    })),
    labelled('ConfigMap', 'shop', 'a'),
    labelled('ConfigMap', 'billing', 'b'),
    secret,
    labelled('Widget', 'shop', 'widget', { apiVersion: 'example.com/v1' }),
    labelled('PersistentVolume', undefined, 'disk', {
      spec: {
        capacity: { storage: '1Gi' },
        accessModes: ['ReadWriteOnce'],
        hostPath: { path: '/tmp' },
      },
    }),
    labelled('Deployment', 'shop', 'web', {
      apiVersion: 'apps/v1',
      spec: {
        selector: { matchLabels: { app: 'web' } },
        template: {
          metadata: { labels: { app: 'web' } },
          spec: { containers },
        },
      },
    }),
  ]);
});
beforeEach(async () => {
  proxy = await startFaultProxy(cluster);
});
afterEach(async () => {
  await backend.stop();
  proxy.stop();
});
afterAll(() => cluster.stop());

async function start(details, config) {
  backend = await startBackend({
    clusters: [{ ...cluster.details, url: proxy.url, ...details }],
    entities,
    ...config,
  });
}

it('finds owned pods that lack the label, and sums their requests and limits', async () => {
  await start();
  await eventually(async () =>
    expect(
      (
        await cluster.client.list({
          apiVersion: 'metrics.k8s.io/v1beta1',
          kind: 'PodMetrics',
        })
      ).items,
    ).toHaveLength(1),
  );
  const { body } = await query(backend, 'web');
  expect(body.items[0].podMetrics).toMatchObject([
    {
      cpu: { currentUsage: 0.08, requestTotal: 0.2, limitTotal: 0 },
      memory: {
        requestTotal: `${200 * 2 ** 20}`,
        limitTotal: `${400 * 2 ** 20}`,
      },
    },
  ]);
  await Promise.all(
    ['a', 'b', 'c'].map(user => query(backend, 'web', { user })),
  );
  expect(
    proxy.requests.filter(({ path }) => /metrics.*pods/.test(path)),
  ).toHaveLength(1);
});

it("works with the brief's seven kinds and no watch, and names each missing right", async () => {
  await start({
    serviceAccountToken: await grant(cluster, 'brief', {
      resources: BRIEF,
      verbs: ['get', 'list'],
    }),
  });
  const reply = await query(backend, 'web');
  expect([namesIn(reply, 'configmaps'), namesIn(reply, 'deployments')]).toEqual(
    [['a', 'b'], ['web']],
  );
  expect(problemsIn(reply)).toContain(
    'Berth lacks the right to list jobs.batch in all namespaces',
  );

  const lists = path =>
    proxy.requests.filter(one => path.test(one.path) && !one.watch).length;
  await Promise.all(
    Array.from({ length: 20 }, (_, index) =>
      query(backend, 'web', { user: `viewer-${index}` }),
    ),
  );
  expect(lists(/v1\/configmaps$/)).toBeLessThan(4);
  // The content of the two is read once for all viewers.
  expect(lists(/namespaces\/.*\/configmaps$/)).toBe(2);
  await install(cluster.client, [labelled('ConfigMap', 'billing', 'later')]);
  await eventually(async () =>
    expect(namesIn(await query(backend, 'web'), 'configmaps')).toContain(
      'later',
    ),
  );
  await cluster.client.delete({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    namespace: 'billing',
    name: 'later',
  });
});

it('works with rights in one namespace only', async () => {
  await start(
    {
      serviceAccountToken: await grant(cluster, 'narrow', {
        namespace: 'shop',
      }),
    },
    {
      kubernetes: {
        objectTypes: ['configmaps', 'deployments', 'replicasets', 'pods'],
      },
    },
  );
  await eventually(async () => {
    const reply = await query(backend, 'shop');
    expect([
      namesIn(reply, 'configmaps'),
      namesIn(reply, 'pods').length,
      problemsIn(reply),
    ]).toEqual([['a'], 1, []]);
  });
  const both = await query(backend, 'both');
  expect(namesIn(both, 'configmaps')).toEqual(['a']);
  expect(problemsIn(both)).toEqual([
    'Berth lacks the right to list pods, or any of 3 other kinds, in the namespace billing',
  ]);
  expect((await query(backend, 'odd')).body.error.message).toContain(
    `${NAMESPACE} of odd is invalid`,
  );
});

it('searches the namespaces in config for an entity that names none, and tells one cause once', async () => {
  const serviceAccountToken = await grant(cluster, 'narrow', {
    namespace: 'shop',
  });
  const startWith = async local => {
    await start(
      { serviceAccountToken, skipMetricsLookup: true },
      { berth: { clusters: { local } } },
    );
  };
  const expectReply = (configMaps, errors) =>
    eventually(async () => {
      const reply = await query(backend, 'web');
      expect(namesIn(reply, 'configmaps')).toEqual(configMaps);
      expect(reply.body.items[0].errors).toMatchObject(errors);
    });

  await startWith({});
  await expectReply(
    [],
    [
      {
        statusCode: 403,
        resourcePath: '/api/v1/pods',
        message: expect.stringMatching(
          /^Berth lacks the right to list pods, or any of 12 other kinds, in all namespaces; .* berth\.clusters\.local\.namespaces$/,
        ),
      },
    ],
  );

  await backend.stop();
  await startWith({ namespaces: ['shop'] });
  proxy.requests.length = 0;
  await expectReply(['a'], []);
  expect(proxy.requests.filter(({ path }) => path === '/api/v1/pods')).toEqual(
    [],
  );
  expect((await query(backend, 'web')).body.searched.namespaces).toEqual([
    'shop',
  ]);
  const { body } = await backend.as().get('/admin/clusters');
  expect(body.items[0].missingRights).toEqual([]);

  await backend.stop();
  await startWith({ namespaces: ['shop', 'billing', 'default'] });
  await expectReply(
    ['a'],
    [
      {
        message:
          'Berth lacks the right to list pods, or any of 12 other kinds, in the namespaces billing, default',
      },
    ],
  );
});

it('masks Secrets and never watches them, ignores the namespace for cluster-scoped kinds, and passes over absent ones', async () => {
  const kubernetes = {
    objectTypes: ['secrets', 'persistentvolumes'],
    customResources: [WIDGETS, { ...WIDGETS, plural: 'absent' }],
  };
  await start(
    { serviceAccountToken: await grant(cluster, 'wide') },
    { kubernetes },
  );
  const reply = await query(backend, 'shop');
  expect([
    ...['secrets', 'persistentvolumes', 'customresources'].map(type =>
      namesIn(reply, type),
    ),
    problemsIn(reply),
  ]).toEqual([['key'], ['disk'], ['widget'], []]);
  expect(reply.text).not.toMatch(/hunter2|aHVudGVyMg/);
  expect(
    proxy.requests.filter(
      ({ watch, path }) => watch && path.includes('secrets'),
    ),
  ).toEqual([]);
});

it('reads Secrets as the user once anything is switched on', async () => {
  await start(
    {},
    {
      kubernetes: { objectTypes: ['secrets'] },
      berth: {
        clusters: {
          local: { selfService: true, workloadsVisibleTo: 'everyone' },
        },
      },
    },
  );
  await grant(cluster, 'keyholder', {
    namespace: 'shop',
    subject: { kind: 'User', name: 'keyholder' },
  });
  await eventually(async () =>
    expect(
      namesIn(await query(backend, 'shop', { user: 'keyholder' }), 'secrets'),
    ).toEqual(['key']),
  );
  expect(problemsIn(await query(backend, 'shop'))).toEqual([
    'You lack the right to list secrets in the namespace shop',
  ]);
  expect(problemsIn(await query(backend, 'shop', { user: null }))).toEqual([
    expect.stringContaining('service token'),
  ]);
});

it("gives one viewer's answer to another only while it is current and theirs to see", async () => {
  await start({}, { berth: { clusters: { local: { selfService: true } } } });
  await grant(cluster, 'all', { subject: { kind: 'User', name: 'all' } });
  await grant(cluster, 'half', {
    namespace: 'shop',
    subject: { kind: 'User', name: 'half' },
  });
  const seenBy = async user =>
    namesIn(await query(backend, 'web', { user }), 'configmaps');
  await eventually(async () =>
    expect(problemsIn(await query(backend, 'web', { user: 'all' }))).toEqual(
      [],
    ),
  );
  expect([
    await seenBy('all'),
    await seenBy('half'),
    await seenBy('stranger'),
    await seenBy('all'),
  ]).toEqual([['a', 'b'], ['a'], [], ['a', 'b']]);

  // Another entity's reading shows when the cache has the object.
  await install(cluster.client, [labelled('ConfigMap', 'shop', 'new')]);
  await eventually(async () =>
    expect(
      namesIn(await query(backend, 'shop', { user: 'all' }), 'configmaps'),
    ).toContain('new'),
  );
  expect(await seenBy('all')).toEqual(['a', 'b', 'new']);
  await cluster.client.delete({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    namespace: 'shop',
    name: 'new',
  });
});

it('lists a custom kind that config lacks without watching it, and refuses a built-in one', async () => {
  await start({ serviceAccountToken: await grant(cluster, 'wide') });
  const ask = kind =>
    backend
      .as('ada')
      .post('/resources/custom/query')
      .send({ entityRef: 'component:default/web', customResources: [kind] });
  expect(namesIn(await ask(WIDGETS), 'customresources')).toEqual(['widget']);
  expect(
    problemsIn(await ask({ group: '', apiVersion: 'v1', plural: 'secrets' })),
  ).toEqual([expect.stringContaining('secrets cannot be queried')]);
  expect((await ask({ ...WIDGETS, plural: '../secrets' })).status).toBe(400);
  expect(proxy.requests.filter(({ watch }) => watch)).toEqual([]);
});

it.each([
  ['google', token => ({ google: token })],
  ['aks', token => ({ aks: token })],
  ['oidc', token => ({ oidc: { okta: token } })],
])(
  "never shares what was read with a user's %s token",
  async (authProvider, authOf) => {
    await start({
      authProvider,
      oidcTokenProvider: 'okta',
      serviceAccountToken: undefined,
    });
    const [wide, narrow] = [
      await grant(cluster, 'wide'),
      await grant(cluster, 'narrow', { namespace: 'shop' }),
    ];
    expect(
      namesIn(
        await query(backend, 'both', { auth: authOf(wide) }),
        'configmaps',
      ),
    ).toEqual(['a', 'b']);
    expect(
      namesIn(
        await query(backend, 'both', { auth: authOf(narrow) }),
        'configmaps',
      ),
    ).toEqual(['a']);
    expect(problemsIn(await query(backend, 'both'))).toEqual([
      expect.stringContaining('sign in with'),
    ]);
  },
);

it('answers for the others when a cluster goes silent, with its last objects for those who could see them', async () => {
  await grant(cluster, 'reader', { subject: { kind: 'User', name: 'reader' } });
  backend = await startBackend({
    clusters: [
      { ...cluster.details, url: proxy.url },
      { ...cluster.details, name: 'other' },
    ],
    entities,
    berth: {
      workloads: { timeoutMs: 1500 },
      clusters: { local: { selfService: true } },
    },
  });
  await eventually(async () =>
    expect(
      namesIn(await query(backend, 'web', { user: 'reader' }), 'configmaps'),
    ).toEqual(['a', 'b']),
  );
  proxy.fault = () => 'hang';
  proxy.stallWatches();
  await eventually(async () => {
    const reply = await query(backend, 'web', { user: 'reader' });
    expect(reply.body.items).toMatchObject([
      {
        staleForMs: expect.any(Number),
        errors: [{ errorType: 'FETCH_ERROR' }],
      },
      { errors: [] },
    ]);
    expect(namesIn(reply, 'configmaps')).toEqual(['a', 'b']);
  });
  proxy.requests.length = 0;
  expect(
    namesIn(await query(backend, 'web', { user: 'stranger' }), 'configmaps'),
  ).toEqual([]);
  expect(proxy.requests.filter(({ path }) => path !== '/version')).toEqual([]);

  proxy.fault = undefined;
  await eventually(async () =>
    expect(problemsIn(await query(backend, 'web', { user: 'reader' }))).toEqual(
      [],
    ),
  );
});

it('answers by its deadline for a cluster that has never spoken', async () => {
  proxy.fault = () => 'hang';
  await start({}, { berth: { workloads: { timeoutMs: 300 } } });
  expect((await query(backend, 'web')).body.items).toMatchObject([
    { resources: [], errors: [{ errorType: 'FETCH_ERROR' }] },
  ]);
});
