import { eventually } from '@berth/local-cluster';
import fc from 'fast-check';
import { CONFIG_MAP, NAMESPACE, useCluster } from '../__testUtils__/useCluster';
import { NotSyncedError } from '../cache/Informer';
import { refOf } from '../objects/identity';
import { Applier } from './Applier';

const t = useCluster();

const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' };
const SECRET = { apiVersion: 'v1', kind: 'Secret' };
const SERVICE = { apiVersion: 'v1', kind: 'Service' };
const POLICY = { apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy' };
const SCOPES = [
  NAMESPACE,
  CONFIG_MAP,
  DEPLOYMENT,
  SERVICE,
  POLICY,
  { ...SECRET, labelSelector: 'owner' },
];

const named = (kind, content) => ({
  ...kind,
  metadata: { name: 'web', namespace: t.namespace },
  ...content,
});
const deployment = (spec = {}, container = {}) =>
  named(DEPLOYMENT, {
    spec: {
      selector: { matchLabels: { app: 'web' } },
      template: {
        metadata: { labels: { app: 'web' } },
        spec: {
          hostNetwork: false,
          containers: [
            {
              name: 'web',
              image: 'web:1',
              ports: [{ containerPort: 80 }],
              env: [{ name: 'A', value: '' }],
              resources: { limits: { cpu: '0.5' } },
              ...container,
            },
          ],
        },
      },
      ...spec,
    },
  });
const summary = changes =>
  changes.map(({ ref, action }) => `${ref.kind} ${ref.name} ${action}`);

/** A new applier with a cold cache, as after a restart. The owner is cluster-scoped unless one is given. */
async function applierFor(resource) {
  const owner = {
    resource:
      resource ?? (await t.admin.get({ ...NAMESPACE, name: t.namespace })),
    labels: { owner: t.namespace },
  };
  const cache = t.newCache();
  const applier = new Applier(t.client, cache);
  const apply = (objects, options) =>
    applier.apply({ owner, objects, scopes: SCOPES, ...options });
  return Object.assign(apply, { cache });
}

it('creates in dependency order, changes, and prunes what is no longer wanted', async () => {
  const apply = await applierFor();
  const name = `${t.namespace}-inner`;
  const namespace = { ...NAMESPACE, metadata: { name } };
  const inner = t.configMap('inner', {}, { namespace: name });
  expect(summary(await apply([deployment(), inner, namespace]))).toEqual([
    `Namespace ${name} created`,
    'ConfigMap inner created',
    'Deployment web created',
  ]);

  const changes = await apply([
    deployment({}, { image: 'web:2', env: undefined, resources: undefined }),
    namespace,
  ]);
  expect(summary(changes)).toEqual([
    `Namespace ${name} unchanged`,
    'Deployment web configured',
    'ConfigMap inner deleted',
  ]);
  expect(changes[1].fields).toEqual(['spec.template.spec.containers[0].image']);
  expect(
    (await t.admin.get(t.ref(DEPLOYMENT, 'web'))).spec.template.spec
      .containers[0].env,
  ).toBeUndefined();
  expect(await t.admin.find(refOf(inner))).toBeUndefined();
});

it('makes no call when nothing differs, also after a restart, whatever the server normalised', async () => {
  const objects = [
    deployment(
      { strategy: {}, paused: false },
      { args: [], volumeMounts: [], securityContext: { capabilities: {} } },
    ),
    named(SERVICE, {
      spec: {
        ports: [
          { name: 'a', port: 53 },
          { name: 'b', port: 53, protocol: 'UDP' },
        ],
        selector: {},
      },
    }),
    named(POLICY, {
      spec: { podSelector: { matchLabels: {} }, ingress: [], egress: [{}] },
    }),
    named(SECRET, { stringData: { password: 'a' } }),
    t.configMap(
      'empty',
      {},
      { finalizers: ['example.com/a'], annotations: {} },
    ),
  ];
  const apply = await applierFor();
  expect((await apply(objects)).map(({ action }) => action)).toEqual(
    objects.map(() => 'created'),
  );

  const restarted = await applierFor();
  await Promise.all(
    SCOPES.map(scope => restarted.cache.informer(scope).synced()),
  );
  t.proxy.requests.length = 0;
  for (const again of [apply, restarted])
    expect((await again(objects)).map(({ action }) => action)).toEqual(
      objects.map(() => 'unchanged'),
    );
  expect(t.proxy.requests.filter(({ watch }) => !watch)).toEqual([]);
});

const CONTAINER = '/spec/template/spec/containers/0';
it.each([
  [
    'a changed value',
    () => deployment(),
    { op: 'replace', path: `${CONTAINER}/image`, value: 'other' },
  ],
  [
    'a removed list item',
    () => deployment(),
    { op: 'remove', path: `${CONTAINER}/env/0` },
  ],
  [
    'a removed map',
    () => deployment(),
    { op: 'remove', path: `${CONTAINER}/resources` },
  ],
  [
    'a value where a zero was dropped',
    () => deployment(),
    { op: 'add', path: `${CONTAINER}/env/0/value`, value: 'x' },
  ],
  [
    'an emptied map',
    () => t.configMap('web', { a: '1' }),
    { op: 'remove', path: '/data/a' },
  ],
  [
    'a map whose keys were swapped',
    () => t.configMap('web', { a: '1' }),
    { op: 'replace', path: '/data', value: { b: '1' } },
  ],
  [
    'a rule added to an atomic list',
    () =>
      named(POLICY, {
        spec: { podSelector: {}, ingress: [{ ports: [{ port: 1 }] }] },
      }),
    { op: 'add', path: '/spec/ingress/-', value: {} },
  ],
  [
    'a narrowed empty selector',
    () => named(POLICY, { spec: { podSelector: {} } }),
    { op: 'add', path: '/spec/podSelector/matchLabels', value: { a: 'b' } },
  ],
  [
    'a changed Secret',
    () => named(SECRET, { stringData: { a: '1' } }),
    { op: 'replace', path: '/data/a', value: 'Mg==' },
  ],
  [
    'a removed label that the cache selects by',
    () => named(SECRET, { stringData: { a: '1' } }),
    { op: 'remove', path: '/metadata/labels' },
  ],
  [
    'a removed owner reference',
    () => t.configMap('web'),
    { op: 'remove', path: '/metadata/ownerReferences' },
  ],
  [
    'a renumbered port, which clashes with the wanted one',
    () => named(SERVICE, { spec: { ports: [{ name: 'http', port: 80 }] } }),
    { op: 'replace', path: '/spec/ports/0/port', value: 81 },
  ],
  [
    'another kind of probe',
    () => deployment({}, { livenessProbe: { httpGet: { port: 80 } } }),
    {
      op: 'replace',
      path: `${CONTAINER}/livenessProbe`,
      value: { tcpSocket: { port: 80 } },
    },
  ],
  [
    'a swapped empty volume',
    () =>
      deployment({
        template: {
          metadata: { labels: { app: 'web' } },
          spec: {
            containers: [{ name: 'web', image: 'web' }],
            volumes: [{ name: 'tmp', emptyDir: {} }],
          },
        },
      }),
    {
      op: 'replace',
      path: '/spec/template/spec/volumes/0',
      value: { name: 'tmp', hostPath: { path: '/tmp' } },
    },
  ],
  [
    'a rule added to a list that is wanted empty',
    () => named(POLICY, { spec: { podSelector: {}, ingress: [] } }),
    { op: 'add', path: '/spec/ingress', value: [{}] },
  ],
])('repairs %s', async (_name, make, operation) => {
  const apply = await applierFor();
  const object = make();
  const content = async () => {
    const { spec, data, metadata } = await t.admin.get(refOf(object));
    return {
      spec,
      a: data?.a,
      labels: metadata.labels,
      owners: metadata.ownerReferences,
    };
  };
  await apply([object]);
  const wanted = await content();
  await t.admin.patch(
    refOf(object),
    { type: 'json', body: [operation] },
    { fieldManager: 'someone' },
  );
  expect(await content()).not.toEqual(wanted);
  await eventually(
    async () => expect((await apply([object]))[0].action).toBe('configured'),
    5000,
  );
  expect(await content()).toEqual(wanted);
});

it('keeps the fields that others own, without a write', async () => {
  const apply = await applierFor();
  await apply([deployment()]);
  const theirs = {
    replicas: 4,
    template: {
      metadata: { annotations: { restartedAt: 'now' } },
      spec: { containers: [{ name: 'sidecar', image: 's' }] },
    },
  };
  apply.cache.record(
    await t.admin.patch(t.ref(DEPLOYMENT, 'web'), {
      type: 'strategic',
      body: { spec: theirs },
    }),
  );
  expect(summary(await apply([deployment()]))).toEqual([
    'Deployment web unchanged',
  ]);
  await apply([deployment({}, { image: 'web:2' })]);
  const { spec } = await t.admin.get(t.ref(DEPLOYMENT, 'web'));
  expect([
    spec.replicas,
    spec.template.metadata.annotations,
    spec.template.spec.containers.map(({ image }) => image).sort(),
  ]).toEqual([4, { restartedAt: 'now' }, ['s', 'web:2']]);
});

it.each([
  [3, 3],
  [0, 1],
])(
  'leaves %i replicas at %i for an autoscaler that takes over',
  async (fixed, expected) => {
    const apply = await applierFor();
    await apply([deployment({ replicas: fixed })]);
    await apply([deployment()]);
    expect((await t.admin.get(t.ref(DEPLOYMENT, 'web'))).spec.replicas).toBe(
      expected,
    );
  },
);

it('reports a name that someone else holds, even one that the cache cannot see, and goes on', async () => {
  const other = await t.admin.create(t.configMap('other'));
  const ownerReferences = [
    { ...CONFIG_MAP, name: 'other', uid: other.metadata.uid, controller: true },
  ];
  const held = [
    await t.admin.create(named(SECRET)),
    await t.admin.create(
      t.configMap(
        'held',
        {},
        { ownerReferences, labels: { owner: t.namespace } },
      ),
    ),
  ];
  const apply = await applierFor();
  const changes = await apply([
    named(SECRET, { stringData: { a: '1' } }),
    t.configMap('held', { a: '1' }),
    deployment(),
  ]);
  expect(summary(changes)).toEqual([
    'Secret web conflict',
    'ConfigMap held conflict',
    'Deployment web created',
  ]);
  expect(changes[1].message).toContain('taken by ConfigMap other');
  expect(summary(await apply([]))).toEqual(['Deployment web deleted']);
  for (const object of held)
    expect(await t.admin.get(refOf(object))).toEqual(object);
});

it("puts nothing into someone else's namespace", async () => {
  const apply = await applierFor();
  const changes = await apply([
    { ...NAMESPACE, metadata: { name: 'default' } },
    t.configMap('way-in', {}, { namespace: 'default' }),
  ]);
  expect(summary(changes)).toEqual([
    'Namespace default conflict',
    'ConfigMap way-in skipped',
  ]);
});

it('owns by label what is in another namespace than its owner', async () => {
  const apply = await applierFor(await t.admin.create(t.configMap('owner')));
  const far = t.configMap(t.namespace, {}, { namespace: 'default' });
  await apply([far]);
  expect(
    (await t.admin.get(refOf(far))).metadata.ownerReferences,
  ).toBeUndefined();
  expect(summary(await apply([]))).toEqual([
    `ConfigMap ${t.namespace} deleted`,
  ]);
});

it('with a stale cache, neither changes nor deletes a new object under an old name', async () => {
  const apply = await applierFor();
  await apply([t.configMap('a'), t.configMap('b')]);
  t.proxy.fault = ({ watch }) => (watch ? 'hang' : undefined);
  t.proxy.stallWatches();
  const successors = [];
  for (const name of ['a', 'b']) {
    await t.admin.delete(t.ref(CONFIG_MAP, name));
    successors.push(await t.admin.create(t.configMap(name)));
  }
  expect(summary(await apply([t.configMap('a', { x: '1' })]))).toEqual([
    'ConfigMap a conflict',
    'ConfigMap b ignored',
  ]);
  for (const object of successors)
    expect(await t.admin.get(refOf(object))).toEqual(object);
});

it('with a stale cache, leaves an object that has been given to someone else', async () => {
  const apply = await applierFor();
  await apply([t.configMap('a'), t.configMap('b')]);
  t.proxy.fault = ({ watch }) => (watch ? 'hang' : undefined);
  t.proxy.stallWatches();
  const release = name =>
    t.admin.patch(t.ref(CONFIG_MAP, name), {
      type: 'merge',
      body: { metadata: { ownerReferences: null, labels: null } },
    });
  const released = await Promise.all(['a', 'b'].map(release));
  await apply([t.configMap('a', { x: '1' })]);
  for (const object of released)
    expect(await t.admin.get(refOf(object))).toEqual(object);
});

it('neither prunes nor adopts for an owner that has changed since it was read', async () => {
  const owner = await t.admin.create(t.configMap('owner'));
  const apply = await applierFor(owner);
  await apply([t.configMap('a'), t.configMap('orphan')]);
  await t.admin.patch(refOf(owner), {
    type: 'merge',
    body: { metadata: { annotations: { paused: 'true' } } },
  });
  apply.cache.record(
    await t.admin.patch(t.ref(CONFIG_MAP, 'orphan'), {
      type: 'merge',
      body: { metadata: { ownerReferences: null } },
    }),
  );
  expect(summary(await apply([t.configMap('orphan')]))).toEqual([
    'ConfigMap orphan failed',
  ]);
  expect(await t.admin.find(t.ref(CONFIG_MAP, 'a'))).toBeDefined();
});

it('keeps a workload whose successor is refused, and starts none without its policy', async () => {
  const apply = await applierFor();
  const next = spec => ({
    ...deployment(spec),
    metadata: { name: 'next', namespace: t.namespace },
  });
  await apply([deployment()]);
  expect(summary(await apply([next({ replicas: -1 })]))).toEqual([
    'Deployment next failed',
  ]);
  const policy = named(POLICY, { spec: { podSelector: {} } });
  await t.admin.create(policy);
  expect(summary(await apply([policy, next()]))).toEqual([
    'NetworkPolicy web conflict',
    'Deployment next skipped',
  ]);
});

it('writes nothing while one of its kinds cannot be listed', async () => {
  t.proxy.fault = ({ path }) =>
    path.endsWith('/secrets') ? { status: 500 } : undefined;
  await expect((await applierFor())([t.configMap('a')])).rejects.toBeInstanceOf(
    NotSyncedError,
  );
  expect(t.writes()).toEqual([]);
});

it('plans without writing, and leaves ignored objects alone', async () => {
  const apply = await applierFor();
  await apply(['a', 'b'].map(name => t.configMap(name)));
  t.proxy.requests.length = 0;
  const next = [t.configMap('a', { x: '1' }), t.configMap('c')];
  expect(summary(await apply(next, { plan: true }))).toEqual([
    'ConfigMap a configured',
    'ConfigMap c created',
    'ConfigMap b deleted',
  ]);
  expect(summary(await apply([next[0]], { ignore: () => true }))).toEqual([
    'ConfigMap a ignored',
    'ConfigMap b ignored',
  ]);
  expect(t.writes()).toEqual([]);
});

it('ends with the objects of the last request, whatever came before', async () => {
  const apply = await applierFor();
  const few = fc.constantFrom('a', 'b', 'c');
  const watched = apply.cache.informer(CONFIG_MAP);
  await fc.assert(
    fc.asyncProperty(
      fc.dictionary(few, fc.dictionary(few, few)),
      async wanted => {
        await apply(
          Object.entries(wanted).map(([name, data]) => t.configMap(name, data)),
        );
        const { items } = await t.admin.list(CONFIG_MAP, {
          namespace: t.namespace,
        });
        expect(
          Object.fromEntries(
            items.map(({ metadata, data = {} }) => [metadata.name, data]),
          ),
        ).toEqual(wanted);
        await eventually(() =>
          expect(watched.list({ namespace: t.namespace })).toHaveLength(
            items.length,
          ),
        );
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
