import { randomBytes } from 'node:crypto';
import { mockServices } from '@backstage/backend-test-utils';
import { eventually } from '@berth/local-cluster';
import { APPLICATION, KINDS, RESTART_ON_CHANGE } from '@berth/manifests';
import { tenantIn } from '../../__testUtils__/applicationFixtures';
import {
  EVERYTHING_ON,
  manifestsIn,
  paasIsReady,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';

const namespace = 'shop-dev';
const BASE = '/clusters/local';
const LIST = `${BASE}/config/${namespace}`;
const PASSWORD = 'correct-horse-battery';
const DIGESTS = 'berth.dev/config-digests';

const audit = [];
let cluster;
let client;
let backend;
let shop;

beforeAll(async () => {
  cluster = await startBerthCluster({
    objects: manifestsIn('examples/demo/projects.yaml'),
  });
  ({ client } = cluster);
  const auditor = mockServices.auditor.mock({
    createEvent: async ({ eventId, meta }) => ({
      success: async more => audit.push({ eventId, ...meta, ...more?.meta }),
      fail: async ({ error }) => audit.push({ ...meta, error: error.stack }),
    }),
  });
  backend = await startBackend({
    clusters: [cluster.details],
    berth: { clusters: { local: EVERYTHING_ON } },
    features: [auditor.factory],
  });
  await paasIsReady(client, 'shop');
  shop = await tenantIn(client, namespace);
  await eventually(() => create('Secret/probe', { a: 'b' }).expect(201));
}, 120_000);

afterAll(async () => {
  await backend?.stop();
  await cluster?.stop();
});

const base64 = value => Buffer.from(value).toString('base64');
const encoded = values =>
  Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, base64(value)]),
  );
const get = (path, user = 'shop-dev') => backend.as(user).get(path);
const details = async what => (await get(`${LIST}/${what}`).expect(200)).body;

function create(what, values, user = 'shop-dev') {
  return backend
    .as(user)
    .post(`${LIST}/${what}`)
    .send({ values: encoded(values) });
}

const change = (what, { version }, values, remove = []) =>
  backend
    .as('shop-dev')
    .patch(`${LIST}/${what}`)
    .send({ version, values: encoded(values), remove });
const remove = (what, { version }) =>
  backend.as('shop-dev').delete(`${LIST}/${what}?version=${version}`);
const put = (kind, name, content, metadata = {}) =>
  client.create({
    ...kind,
    metadata: { name, namespace, ...metadata },
    ...content,
  });
const fromSecret = (name, key) => ({
  name: key,
  valueFrom: { secretKeyRef: { name, key } },
});
const inUse = async (name, user) =>
  (
    await get(
      `${BASE}/deployables/${namespace}/application/${name}/config`,
      user,
    )
  ).body;

it("replaces and removes a Secret's values, and tells none of them", async () => {
  const copy = JSON.stringify({ stringData: { A: PASSWORD } });
  await put(
    KINDS.secret,
    'db',
    { stringData: { A: PASSWORD, B: PASSWORD, C: PASSWORD } },
    {
      labels: { team: 'shop' },
      annotations: { 'kubectl.kubernetes.io/last-applied-configuration': copy },
    },
  );
  const seen = await details('Secret/db');
  expect(seen.entries).toEqual([{ key: 'A' }, { key: 'B' }, { key: 'C' }]);
  const replies = [
    await get(LIST).expect(200),
    await change('Secret/db', seen, { 'no good': PASSWORD }).expect(400),
    await backend
      .as('shop-dev')
      .post(`${LIST}/Secret/raw`)
      .send({ values: { A: `${PASSWORD}!` } })
      .expect(400),
    await create('Secret/db', { A: PASSWORD }).expect(409),
    await change('Secret/db', seen, { B: `${PASSWORD}-2` }, ['C']).expect(200),
    await change('Secret/db', seen, { A: `${PASSWORD}-3` }).expect(409),
    await remove('Secret/db', seen).expect(409),
  ];
  const stored = await shop.get(KINDS.secret, 'db');
  expect(stored.data).toEqual(encoded({ A: PASSWORD, B: `${PASSWORD}-2` }));
  expect(stored.metadata.labels).toEqual({ team: 'shop' });
  expect(audit).toContainEqual({
    eventId: 'config-mutate',
    actionType: 'update',
    cluster: 'local',
    namespace,
    kind: 'Secret',
    name: 'db',
    keys: ['B'],
    removedKeys: ['C'],
  });
  const told = JSON.stringify([seen, audit, replies.map(({ text }) => text)]);
  for (const part of [PASSWORD, base64(PASSWORD), stored.metadata.uid])
    expect(told).not.toContain(part);

  await remove('Secret/db', await details('Secret/db')).expect(204);
  await shop.lacks(KINDS.secret, 'db');
});

it('stores any bytes as they are, up to 1 MiB, and refuses more', async () => {
  const values = {
    text: Buffer.from('\uFEFFa = é\r\n\n'),
    empty: Buffer.alloc(0),
    ['__proto__']: Buffer.from([0xff, 0xfe, 0x41]),
    zeros: Buffer.alloc(600_000),
  };
  const used = Object.values(values).reduce((sum, b) => sum + b.length, 0);
  values.rest = randomBytes(2 ** 20 - used);
  for (const kind of [KINDS.secret, KINDS.configMap]) {
    const what = `${kind.kind}/bytes`;
    const { body: made } = await create(what, values).expect(201);
    const { data, binaryData } = await shop.get(kind, 'bytes');
    expect(
      kind === KINDS.secret ? data : { ...encoded(data), ...binaryData },
    ).toEqual(encoded(values));
    const { body } = await change(what, made, { more: 'x' }).expect(400);
    expect(body.error.message).toMatch(/1048577 bytes.*1 MiB/);
    await change(what, made, { zeros: 'text now' }).expect(200);
  }
  const many = Array.from({ length: 10_001 }, (_, at) => [`k${at}`, '']);
  const refusal = await create('Secret/many', Object.fromEntries(many));
  expect(refusal.body.error.message).toContain('over 10000 keys');
  expect((await details('ConfigMap/bytes')).entries).toEqual([
    { key: 'empty', text: '' },
    { key: 'text', text: '\uFEFFa = é\r\n\n' },
    { key: 'zeros', text: 'text now' },
    { key: '__proto__' },
    { key: 'rest' },
  ]);
});

it("leaves it to the project's bindings who sees and changes what", async () => {
  await create('ConfigMap/open', { A: '1' }).expect(201);
  const { body } = await get(LIST, 'shop-viewer').expect(200);
  expect(new Set(body.items.map(({ kind }) => kind))).toEqual(
    new Set(['ConfigMap']),
  );
  expect(body.mayCreate.ConfigMap.allowed).toBe(false);
  expect(body.unread).toEqual(['You may not list Secrets in shop-dev.']);
  expect(
    (await get(`${LIST}/ConfigMap/open`, 'shop-viewer')).body.abilities.save,
  ).toEqual({
    allowed: false,
    reason: 'This needs the right to update ConfigMaps in shop-dev',
  });
  const { version } = await details('Secret/probe');
  for (const user of ['shop-viewer', 'billing-dev', undefined]) {
    const as = backend.as(user);
    const one = `${LIST}/Secret/probe`;
    await as.get(one).expect(403);
    await as.get(`${one}-absent`).expect(403);
    await as.post(`${one}-new`).send({ values: {} }).expect(403);
    await as.patch(one).send({ version, values: {} }).expect(403);
    await as.delete(`${one}?version=${version}`).expect(403);
  }
  await get(LIST, 'billing-dev').expect(403);
  await backend.as().get(LIST).expect(403);
});

it('changes nothing that another controller keeps', async () => {
  const { metadata } = await shop.get(KINDS.secret, 'probe');
  const { name, uid } = metadata;
  const owners = {
    'Secret probe': { ownerReferences: [{ ...KINDS.secret, name, uid }] },
    'Helm release cache': {
      annotations: { 'meta.helm.sh/release-name': 'cache' },
    },
    'Helm release queue': { labels: { owner: 'helm', name: 'queue' } },
    'Certificate web': {
      annotations: { 'cert-manager.io/certificate-name': 'web' },
    },
  };
  for (const [at, [owner, marks]] of Object.entries(owners).entries()) {
    await put(KINDS.secret, `kept-${at}`, {}, marks);
    const what = `Secret/kept-${at}`;
    const seen = await details(what);
    const { body } = await change(what, seen, { A: '1' }).expect(403);
    expect(body.error.message).toContain(`is kept by ${owner}`);
    expect(seen.abilities.save.reason).toBe(body.error.message);
    await remove(what, seen).expect(403);
  }
  const { body } = await get(`${LIST}?search=kept-`);
  expect(body.items.map(({ owner }) => owner)).toEqual(Object.keys(owners));

  await put(KINDS.configMap, 'fixed', { immutable: true });
  const fixed = await details('ConfigMap/fixed');
  await change('ConfigMap/fixed', fixed, { A: '1' }).expect(403);
  await remove('ConfigMap/fixed', fixed).expect(204);
});

it('names what uses a Secret, and the keys that they need, before it exists', async () => {
  await shop.app('web', { env: [fromSecret('shared', 'TOKEN')] });
  await shop.job('report', {
    cron: { schedule: '0 0 1 1 *' },
    filesFrom: [{ secret: 'shared', mountPath: '/keys' }],
  });
  const labels = { app: 'plain' };
  await put(KINDS.deployment, 'plain', {
    spec: {
      replicas: 0,
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: {
          containers: [{ name: 'a', image: 'a' }],
          imagePullSecrets: [{ name: 'shared' }],
        },
      },
    },
  });
  await eventually(async () => {
    const { usedBy, missingKeys, version } = await details('Secret/shared');
    expect(
      usedBy.map(one => `${one.kind} ${one.name} ${one.workload?.kind}`).sort(),
    ).toEqual([
      'Application web Deployment',
      'Deployment plain Deployment',
      'SKIPJob report undefined',
    ]);
    expect([missingKeys, version]).toEqual([['TOKEN'], undefined]);
  });
  expect((await details('ConfigMap/shared')).usedBy).toEqual([]);
  expect((await inUse('web')).items).toEqual([
    { kind: 'Secret', name: 'shared', state: 'missing', olderPods: 0 },
  ]);
  expect((await inUse('web', 'shop-viewer')).items[0].state).toBe('hidden');
});

it('warns in a preview of a plain credential, and not of the Secret that the form is about to write', async () => {
  const manifest = {
    ...APPLICATION,
    metadata: { name: 'cart', namespace },
    spec: {
      image: 'shop/web:1',
      port: 8080,
      replicas: 0,
      env: [{ name: 'DB_PASSWORD', value: 'x1' }, fromSecret('cart-s', 'A')],
    },
  };
  const warnings = async more =>
    (
      await backend
        .as('shop-dev')
        .post(`${BASE}/deployables/preview`)
        .send({ manifest, ...more })
        .expect(200)
    ).body.warnings.join('\n');
  expect(await warnings()).toMatch(
    /looks like a credential[^]*no Secret cart-s/,
  );
  expect(await warnings({ writesSecret: 'cart-s' })).not.toMatch(/cart-s/);
});

describe('an Application whose config changes', () => {
  const workload = name => shop.get(KINDS.deployment, name);
  const templateOf = async name => (await workload(name)).spec.template;
  const digestsOf = async name =>
    (await workload(name)).metadata.annotations?.[DIGESTS];
  const optIn = (name, value, more = {}) =>
    shop.patch(APPLICATION, name, {
      metadata: { annotations: { [RESTART_ON_CHANGE]: value, ...more } },
    });
  const set = (name, stringData) =>
    shop.patch(KINDS.secret, name, { stringData });
  /** The task has seen all that came before once it has restarted another Application. */
  const afterTaskHasLooked = async () => {
    const before = await templateOf('witness');
    await set('witness', { A: randomBytes(4).toString('hex') });
    await eventually(async () =>
      expect(await templateOf('witness')).not.toEqual(before),
    );
    await backend.rests();
  };
  const following = async (name, spec = {}) => {
    await put(KINDS.secret, name, { stringData: { A: '1', unused: '1' } });
    await shop.app(name, { env: [fromSecret(name, 'A')], ...spec });
    const { spec: before } = await shop.has(KINDS.deployment, name);
    await optIn(name, 'true');
    await eventually(async () => expect(await digestsOf(name)).toBeDefined());
    expect(await templateOf(name)).toEqual(before.template);
    return before.template;
  };
  beforeAll(() => following('witness'));

  it('restarts if it opts in, for each change of a value that it reads and for nothing else', async () => {
    await put(KINDS.configMap, 'auto', { data: { A: '1' } });
    await shop.app('manual', { env: [fromSecret('auto', 'A')] });
    const manual = await shop.has(KINDS.deployment, 'manual');
    const seen = [
      await following('auto', { envFrom: [{ configMap: 'auto' }] }),
    ];
    expect((await inUse('auto')).restartsItself).toBe(true);

    await set('auto', { unused: '2' });
    await shop.patch(KINDS.configMap, 'auto', {
      metadata: { labels: { a: 'b' } },
    });
    await afterTaskHasLooked();
    expect(await templateOf('auto')).toEqual(seen[0]);

    for (const write of [
      () => set('auto', { A: '2' }),
      () => set('auto', { A: '1' }),
      () => shop.patch(KINDS.configMap, 'auto', { data: { B: '1' } }),
    ]) {
      await write();
      await eventually(async () =>
        expect(seen).not.toContainEqual(await templateOf('auto')),
      );
      seen.push(await templateOf('auto'));
    }

    await optIn('auto', null);
    await eventually(async () =>
      expect(await digestsOf('auto')).toBeUndefined(),
    );
    await set('auto', { A: '3' });
    await afterTaskHasLooked();
    expect(await templateOf('auto')).toEqual(seen.at(-1));
    expect(await templateOf('manual')).toEqual(manual.spec.template);
    expect(await digestsOf('manual')).toBeUndefined();
  });

  it('keeps its pods while it is paused, or lacks a value that new ones would need', async () => {
    const before = await following('careful');
    await shop.patch(KINDS.secret, 'careful', { data: { A: null } });
    await afterTaskHasLooked();
    await optIn('careful', 'true', { 'berth.dev/paused': 'true' });
    await afterTaskHasLooked();
    await set('careful', { A: '2' });
    await afterTaskHasLooked();
    expect(await templateOf('careful')).toEqual(before);

    await optIn('careful', 'true', { 'berth.dev/paused': null });
    await eventually(async () =>
      expect(await templateOf('careful')).not.toEqual(before),
    );
  });

  it('otherwise counts the pods that started before, also after a key was only removed', async () => {
    await create('Secret/old', { A: '1', B: '1' }).expect(201);
    await shop.app('old', { envFrom: [{ secret: 'old' }] });
    const { template } = (await shop.has(KINDS.deployment, 'old')).spec;
    const resources = { limits: { cpu: '10m', memory: '16Mi' } };
    await eventually(() =>
      put(
        KINDS.pod,
        'old',
        { spec: { containers: [{ name: 'a', image: 'a', resources }] } },
        { labels: template.metadata.labels },
      ),
    );
    const olderPods = async () => (await inUse('old')).items[0].olderPods;
    const startNow = async () => {
      const startedAt = new Date().toISOString().replace(/\.\d+/, '');
      await shop.setStatus(KINDS.pod, 'old', {
        containerStatuses: [
          {
            ...{ name: 'a', image: 'a', imageID: '', restartCount: 0 },
            ready: true,
            state: { running: { startedAt } },
          },
        ],
      });
      await eventually(async () => expect(await olderPods()).toBe(0));
      // Kubernetes keeps times to the second.
      await eventually(() =>
        expect(Date.now()).toBeGreaterThan(Date.parse(startedAt) + 1_000),
      );
    };

    await startNow();
    await shop.patch(KINDS.secret, 'old', { metadata: { labels: { a: 'b' } } });
    expect(await olderPods()).toBe(0);
    await set('old', { A: '2' });
    await eventually(async () => expect(await olderPods()).toBe(1));
    await startNow();
    await change('Secret/old', await details('Secret/old'), {}, ['B']).expect(
      200,
    );
    expect(await olderPods()).toBe(1);
  });

  it('says that restarts are not in force where Berth may not watch Secrets', async () => {
    for (const name of [
      'berth-secret-restarts',
      'berth-namespace-baseline',
      'berth-paas-controller',
      'berth-layered-config-controller',
    ])
      await client.delete({ ...KINDS.clusterRoleBinding, name });
    await eventually(async () => {
      await optIn('witness', 'true', { poke: `${Date.now()}` });
      expect((await inUse('witness')).restartsItself).toBe(false);
    });
  });
});
