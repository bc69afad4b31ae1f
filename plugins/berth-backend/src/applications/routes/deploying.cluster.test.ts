import { mockServices } from '@backstage/backend-test-utils';
import { eventually } from '@berth/local-cluster';
import {
  APPLICATION,
  KINDS,
  PAAS,
  ROUTING,
  SKIP_JOB,
  SKIP_JOB_V1ALPHA1,
} from '@berth/manifests';
import {
  EVERYTHING_ON,
  manifestsIn,
  paasIsReady,
  readyIs,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';

const BASE = '/clusters/local';
const app = (name, spec = {}, namespace = 'shop-dev') => ({
  ...APPLICATION,
  metadata: { name, namespace },
  spec: { image: 'shop/web:1', port: 8080, replicas: 0, ...spec },
});

const audit = [];
let cluster;
let client;
let backend;

beforeAll(async () => {
  cluster = await startBerthCluster({
    objects: manifestsIn('examples/demo/projects.yaml'),
  });
  ({ client } = cluster);
  const auditor = mockServices.auditor.mock({
    createEvent: async ({ eventId, meta }) => ({
      success: async () => audit.push({ eventId, ...meta, ok: true }),
      fail: async () => audit.push({ eventId, ...meta, ok: false }),
    }),
  });
  backend = await startBackend({
    clusters: [cluster.details],
    berth: { clusters: { local: EVERYTHING_ON } },
    features: [auditor.factory],
  });
  await Promise.all(['shop', 'billing'].map(name => paasIsReady(client, name)));
  await eventually(async () => {
    await create(app('probe'), 'shop-dev', '?dryRun=true').expect(201);
    await create(
      app('probe', {}, 'billing-dev'),
      'billing-dev',
      '?dryRun=true',
    ).expect(201);
  });
}, 120_000);

afterAll(async () => {
  await backend?.stop();
  await cluster?.stop();
});

const ref = (name, type = APPLICATION) => ({
  ...type,
  name,
  namespace: 'shop-dev',
});
const one = (name, kind = 'application') =>
  `${BASE}/deployables/shop-dev/${kind}/${name}`;
const get = (path, user = 'shop-dev') => backend.as(user).get(path);
const preview = body =>
  backend.as('shop-dev').post(`${BASE}/deployables/preview`).send(body);
const patch = (target, body) => client.patch(target, { type: 'merge', body });

function create(manifest, user = 'shop-dev', query = '') {
  return backend.as(user).post(`${BASE}/applications${query}`).send(manifest);
}

async function deployed(manifest) {
  await create(manifest).expect(201);
  const { name } = manifest.metadata;
  await readyIs(client, ref(name), { status: 'True' });
  return eventually(async () => {
    const { body } = await get(one(name));
    expect(body.state.phase).toBe('ready');
    return body;
  });
}

const edit = ({ name, kind, manifest, version }, spec, user = 'shop-dev') =>
  backend
    .as(user)
    .put(one(name, kind))
    .send({
      version,
      manifest: { ...manifest, spec: { ...manifest.spec, ...spec } },
    });

it("lets the project's bindings decide who reads and who writes, and audits each write", async () => {
  const details = await deployed(app('guarded'));
  audit.length = 0;
  for (const user of ['shop-viewer', 'billing-dev', undefined]) {
    const as = backend.as(user);
    await as.post(`${BASE}/applications`).send(app('theirs')).expect(403);
    await as
      .post(`${BASE}/deployables/preview`)
      .send({ manifest: app('theirs') })
      .expect(403);
    await as.put(one('guarded')).send(details).expect(403);
    await as.delete(`${one('guarded')}?version=${details.version}`).expect(403);
    await as.get(`${BASE}/application-options/shop-dev/secrets`).expect(403);
  }
  expect(
    audit.map(({ actionType, name, ok }) => `${actionType} ${name} ${ok}`),
  ).toEqual(
    Array(3)
      .fill([
        'create theirs false',
        'update guarded false',
        'delete guarded false',
      ])
      .flat(),
  );
  expect(
    (await get(one('guarded'), 'shop-viewer')).body.abilities.edit,
  ).toEqual({
    allowed: false,
    reason: 'This needs the right to update applications in shop-dev',
  });
  for (const name of ['guarded', 'absent'])
    await get(one(name), 'billing-dev').expect(403);
  expect(
    (await get(`${BASE}/deployables?search=guarded`, 'billing-dev')).body.total,
  ).toBe(0);
  await backend
    .as('billing-dev')
    .post('/resources/workloads/stream')
    .send({ deployable: { cluster: 'local', ...ref('guarded') } })
    .expect(403);

  await backend
    .as('shop-dev')
    .delete(`${one('guarded')}?version=${details.version}`)
    .expect(204);
  expect(audit.at(-1)).toEqual({
    eventId: 'application-mutate',
    actionType: 'delete',
    clusterName: 'local',
    kind: 'application',
    namespace: 'shop-dev',
    name: 'guarded',
    ok: true,
  });
  await eventually(() => get(one('guarded')).expect(404));
});

it('admits a member of a users group, and within 5 s no longer one who was removed', async () => {
  const members = users =>
    patch(
      { ...PAAS, name: 'shop' },
      { spec: { groups: { guests: { users } } } },
    );
  await deployed(app('shared'));
  await members(['guest', 'other']);
  await eventually(() => create(app('by-guest'), 'guest').expect(201));
  await get(one('shared'), 'guest').expect(200);
  await members(['other']);
  await eventually(() =>
    create(app('late'), 'guest', '?dryRun=true').expect(403),
  );
  // The time is what is promised.
  await new Promise(resolve => setTimeout(resolve, 4_200));
  await get(one('shared'), 'guest').expect(403);
});

it('creates what kubectl exported, and stores nothing on a dry run', async () => {
  await deployed(app('original'));
  const exported = await client.get(ref('original'));
  const copy = {
    ...exported,
    metadata: {
      ...exported.metadata,
      name: 'copy',
      annotations: { 'argocd.argoproj.io/tracking-id': 'a', note: 'kept' },
    },
    spec: { ...exported.spec, env: null },
  };
  copy.metadata.labels = { ...copy.metadata.labels, tier: 'web' };
  await create(copy, 'shop-dev', '?dryRun=true').expect(201);
  await create(copy, 'shop-dev', '?dryRun=yes').expect(400);
  expect(await client.find(ref('copy'))).toBeUndefined();
  await get(one('copy')).expect(404);
  expect((await deployed(copy)).manifest.metadata).toEqual({
    name: 'copy',
    namespace: 'shop-dev',
    labels: { tier: 'web' },
    annotations: { note: 'kept' },
  });
});

it('names the field of each refusal, in the version that was sent', async () => {
  const fieldsOf = async manifest =>
    (await create(manifest).expect(400)).body.error.findings.map(
      ({ field }) => field,
    );
  const old = container => ({
    ...SKIP_JOB_V1ALPHA1,
    metadata: { name: 'old', namespace: 'shop-dev' },
    spec: { container: { image: 'shop/task:1', ...container } },
  });
  expect(await fieldsOf(old({ image: 'Not An Image' }))).toEqual([
    'spec.container.image',
  ]);
  expect(
    await fieldsOf(
      old({ additionalPorts: [{ name: 'main', port: 1, protocol: 'TCP' }] }),
    ),
  ).toEqual([expect.stringMatching(/^spec\.container\.additionalPorts/)]);
  expect(await fieldsOf({ ...app('a'), kind: 'Secret' })).toEqual(['kind']);
  expect(await fieldsOf(app('a', {}, '../x'))).toEqual(['metadata.namespace']);
  expect(await fieldsOf([])).toEqual(['']);
  await create(app('big', { command: ['x'.repeat(1_100_000)] })).expect(413);
  await create(old()).expect(201);
  expect((await client.get(ref('old', SKIP_JOB))).spec.image).toBe(
    'shop/task:1',
  );
});

it('lets one of two edits at once through, and keeps what tools wrote', async () => {
  await deployed(app('raced'));
  await patch(ref('raced'), {
    metadata: { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } },
  });
  const details = await eventually(async () => {
    const { body } = await get(one('raced'));
    expect(body.managedBy).toBe('Flux');
    return body;
  });
  const replies = await Promise.all(
    [2, 3].map(tag => edit(details, { image: `shop/web:${tag}` })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  await backend
    .as('shop-dev')
    .delete(`${one('raced')}?version=${details.version}`)
    .expect(409);
  expect((await get(one('raced'))).body).toMatchObject({
    image: replies.find(({ ok }) => ok).body.spec.image,
    previousSpec: details.manifest.spec,
    managedBy: 'Flux',
  });
});

it('takes an edit after a change of status, and one that leaves an old fault as it is', async () => {
  await client.create(app('faulty', { image: 'Not An Image' }));
  const details = await eventually(async () => {
    const { body } = await get(one('faulty'));
    expect(body.state.phase).toBe('failed');
    return body;
  });
  await client.patch(
    ref('faulty'),
    { type: 'merge', body: { status: { accessPolicies: 'x' } } },
    { subresource: 'status' },
  );
  await edit(details, { port: 70_000 }).expect(400);
  await edit(details, { replicas: 1 }).expect(200);
});

it("previews the objects, and what fits the project's budget does start", async () => {
  const sized = (cpu, replicas) =>
    app('sized', {
      replicas,
      resources: { limits: { cpu }, requests: { cpu: '10m' } },
    });
  const cpuOf = async body =>
    (await preview(body).expect(200)).body.quota.find(
      ({ resource }) => resource === 'limits.cpu',
    );
  // The namespace's own ResourceQuota holds 4 of the 8, and the other keeps a floor.
  await eventually(async () =>
    expect(await cpuOf({ manifest: sized('6', 1) })).toMatchObject({
      needed: '6',
      fits: 'yes',
    }),
  );
  expect(await cpuOf({ manifest: sized('7900m', 1) })).toMatchObject({
    fits: 'no',
  });
  expect(
    await cpuOf({ manifest: sized('2', { min: 2, max: 5 }) }),
  ).toMatchObject({
    needed: '4',
    neededAtMost: '10',
    fits: 'not-at-most',
  });
  const { objects } = (await preview({ manifest: sized('6', 1) })).body;

  const details = await deployed(sized('6', 1));
  const names = list => list.map(({ kind }) => kind).sort();
  expect(names(details.objects)).toEqual(names(objects));
  await eventually(async () =>
    expect(
      (await client.get(ref('sized', KINDS.deployment))).status.readyReplicas,
    ).toBe(1),
  );
  await eventually(async () =>
    expect(
      await cpuOf({
        manifest: { ...sized('6', 1), metadata: app('second').metadata },
      }),
    ).toMatchObject({ fits: 'no' }),
  );
  expect(
    await cpuOf({ manifest: sized('7', 1), version: details.version }),
  ).toMatchObject({ fits: 'yes' });
  await edit(details, { replicas: 0 }).expect(200);
});

it('judges a call by both ends, and tells nothing of an end that the caller may not see', async () => {
  const rules = (...list) => ({
    rules: list.map(([application, namespace]) => ({ application, namespace })),
  });
  await create(
    app(
      'ledger',
      {
        accessPolicy: {
          inbound: rules(),
          outbound: rules(['hub', 'shop-dev']),
        },
      },
      'billing-dev',
    ),
    'billing-dev',
  ).expect(201);
  await create(
    app('open', { accessPolicy: { inbound: rules(['hub']) } }),
  ).expect(201);
  await create(app('shut', { accessPolicy: { inbound: rules() } })).expect(201);
  await create(app('plain')).expect(201);
  await create(
    app('hub', {
      accessPolicy: {
        inbound: rules(),
        outbound: rules(
          ['open'],
          ['shut'],
          ['plain'],
          ['ledger', 'billing-dev'],
        ),
      },
    }),
  ).expect(201);
  await create({
    ...ROUTING,
    metadata: { name: 'front', namespace: 'shop-dev' },
    spec: {
      hostname: 'shop.example.com',
      routes: [{ pathPrefix: '/', targetApp: 'hub' }],
    },
  }).expect(201);
  const callsFor = async user =>
    (await get(one('hub'), user)).body.calls
      .map(
        ({ direction, party, verdict }) =>
          `${direction} ${party.name} ${verdict}`,
      )
      .sort();
  await eventually(async () => {
    expect(await callsFor('shop-dev')).toEqual([
      'in front allowed',
      'out ledger unknown',
      'out open allowed',
      'out plain allowed',
      'out shut blocked',
    ]);
    expect(await callsFor('platform-admin')).toEqual([
      'in front allowed',
      'in ledger blocked',
      'out ledger blocked',
      'out open allowed',
      'out plain allowed',
      'out shut blocked',
    ]);
  });
  expect(
    (await get(`${BASE}/deployables?search=SHOP.example`)).body,
  ).toMatchObject({
    total: 1,
    items: [{ kind: 'Routing', name: 'front' }],
  });
});

it('runs a scheduled job now, as the caller', async () => {
  await create({
    ...SKIP_JOB,
    metadata: { name: 'nightly', namespace: 'shop-dev' },
    spec: { image: 'shop/task:1', cron: { schedule: '0 3 1 1 *' } },
  }).expect(201);
  const run = user =>
    backend.as(user).post(`${one('nightly', 'skipjob')}/runs`);
  const { body } = await eventually(() => run('shop-dev').expect(201));
  await run('shop-viewer').expect(403);
  await eventually(async () =>
    expect((await client.get(ref(body.name, KINDS.job))).status.succeeded).toBe(
      1,
    ),
  );
});

it('offers writable namespaces, and the names of Secrets without their values', async () => {
  await client.create({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'db', namespace: 'shop-dev' },
    stringData: { password: 'hunter2' },
  });
  expect(
    (await get(`${BASE}/application-options/shop-dev/secrets`)).body,
  ).toEqual({ items: ['db'] });
  expect((await get(`${BASE}/application-options?kind=Routing`)).body).toEqual({
    namespaces: ['shop-argocd', 'shop-dev', 'shop-prod'],
    userId: 150,
    ownController: true,
  });
  expect(
    (await get(`${BASE}/application-options`, 'shop-viewer')).body.namespaces,
  ).toEqual([]);
});
