import { eventually, install } from '@berth/local-cluster';
import { APPLICATION, KINDS, ROUTING, SKIP_JOB } from '@berth/manifests';
import fc from 'fast-check';
import {
  EVERYTHING_ON,
  manifestsIn,
  paasIsReady,
  readyIs,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';

const BASE = '/clusters/local';
const app = (spec, name = 'web', namespace = 'shop-dev') => ({
  ...APPLICATION,
  metadata: { name, namespace },
  spec: { image: 'shop/web:1', port: 8080, replicas: 0, ...spec },
});

let cluster;
let backend;

const preview = (manifest, version) =>
  backend
    .as('shop-dev')
    .post(`${BASE}/deployables/preview`)
    .send({ manifest, version });
const create = (manifest, query = '?dryRun=true', user = 'shop-dev') =>
  backend.as(user).post(`${BASE}/applications${query}`).send(manifest);

beforeAll(async () => {
  cluster = await startBerthCluster({
    objects: manifestsIn('examples/demo/projects.yaml'),
  });
  backend = await startBackend({
    clusters: [cluster.details],
    berth: { clusters: { local: EVERYTHING_ON } },
  });
  await Promise.all(
    ['shop', 'billing'].map(name => paasIsReady(cluster.client, name)),
  );
  await eventually(() => create(app()).expect(201));
}, 120_000);

afterAll(async () => {
  await backend?.stop();
  await cluster?.stop();
});

/** Mostly the first, so that many cases have one fault or none. */
const mostly = (good, ...others) =>
  fc.oneof(
    { arbitrary: fc.constant(good), weight: 5 },
    { arbitrary: fc.constantFrom(...others), weight: 1 },
  );
const some = fields => fc.record(fields, { requiredKeys: [] });
const few = item => fc.array(item, { maxLength: 2 });
const name = mostly('db', '', 'DB', 'a..b', 'a.b', undefined);
const keyRef = fc.record({ name, key: mostly('url', '', '..', 'a b', '.env') });
const variable = fc
  .tuple(
    mostly('URL', 'A=B', '', '1 st', 'é'),
    fc.oneof(
      fc.constant({ value: 'x' }),
      fc.record({
        value: mostly('', 'x'),
        valueFrom: fc.record({ secretKeyRef: keyRef }),
      }),
      fc.record({
        valueFrom: some({
          configMapKeyRef: keyRef,
          fieldRef: fc.record({
            fieldPath: mostly(
              'status.podIP',
              'spec.x',
              "metadata.labels['a b']",
            ),
          }),
          resourceFieldRef: fc.record({
            resource: mostly('limits.cpu', 'cpu'),
            divisor: mostly('1m', '3'),
          }),
        }),
      }),
    ),
  )
  .map(([key, rest]) => ({ name: key, ...rest }));
const probe = fc.record({
  path: mostly('/', ''),
  port: mostly(8080, 0, 'main'),
  period: mostly(5, -1),
  successThreshold: mostly(1, 0, 2),
});
const container = some({
  env: few(variable),
  envFrom: few(fc.record({ secret: name })),
  filesFrom: few(
    fc.record({
      mountPath: fc.constantFrom('/a', '/b', '/c', '/tmp', ''),
      configMap: fc.constant('files'),
      subPath: mostly('a', '/a', 'a/../b', 'a..b'),
    }),
  ),
  liveness: probe,
  resources: mostly(
    { requests: { cpu: '1m' } },
    { limits: { ram: '1Gi' } },
    { requests: { 'example.com/gpu': '1' } },
  ),
  podSettings: mostly({}, { annotations: { 'a b': 'c' } }),
});

it('passes just what Create takes, and the API server accepts all that it shows', async () => {
  const statuses = [];
  await fc.assert(
    fc.asyncProperty(container, fc.boolean(), async (spec, isJob) => {
      const manifest = isJob
        ? { ...app(), ...SKIP_JOB, spec: { image: 'shop/task:1', ...spec } }
        : app(spec);
      const { status, body } = await preview(manifest);
      statuses.push(status);
      expect((await create(manifest)).status).toBe(
        { 200: 201, 400: 400 }[status],
      );
      for (const object of body.objects ?? [])
        await cluster.client.create(object, { dryRun: true, strict: true });
    }),
    { seed: 17, numRuns: 80 },
  );
  for (const wanted of [200, 400])
    expect(statuses.filter(status => status === wanted).length).toBeGreaterThan(
      10,
    );
}, 120_000);

it.each([
  [
    {
      name: 'A',
      value: 'x',
      valueFrom: { secretKeyRef: { name: 'db', key: 'a' } },
    },
    'value',
  ],
  [
    { name: 'A', valueFrom: { secretKeyRef: { key: 'a' } } },
    'valueFrom.secretKeyRef.name',
  ],
  [{ name: 'A=B' }, 'name'],
])('names the field of %j', async (entry, field) => {
  const { body } = await preview(app({ env: [entry] })).expect(400);
  expect(body.error.findings).toMatchObject([{ field: `spec.env.0.${field}` }]);
});

it("gives the API server's reason for what Berth's own rules miss, and lets such a resource be scaled", async () => {
  const faulty = app({ resources: { limits: { ram: '1Gi' } } }, 'ram');
  const { body } = await create(faulty, '').expect(400);
  expect(body.error.message).toMatch(
    /refuse its Deployment: resources\.limits\[ram\]: .*standard resource/,
  );
  await cluster.client.create(faulty);
  await eventually(async () => {
    const { manifest, version } = (
      await backend
        .as('shop-dev')
        .get(`${BASE}/deployables/shop-dev/application/ram`)
        .expect(200)
    ).body;
    await preview(
      { ...manifest, spec: { ...manifest.spec, replicas: 1 } },
      version,
    ).expect(200);
  });
});

it('refuses a hostname that another namespace holds, even to an older resource', async () => {
  const ingresses = ['pay.example.com'];
  await create(app({}, 'older'), '').expect(201);
  await cluster.client.create(app({ ingresses }, 'pay', 'billing-dev'));
  await readyIs(
    cluster.client,
    { ...APPLICATION, name: 'pay', namespace: 'billing-dev' },
    { status: 'True' },
  );
  const refusal = {
    error: {
      findings: [
        {
          field: 'spec.ingresses',
          message: expect.stringContaining('pay.example.com is in use'),
        },
      ],
    },
  };
  expect((await preview(app({ ingresses }))).body).toMatchObject(refusal);
  expect((await create(app({ ingresses }), '')).body).toMatchObject(refusal);
  await eventually(async () => {
    const { manifest, version } = (
      await backend
        .as('shop-dev')
        .get(`${BASE}/deployables/shop-dev/application/older`)
    ).body;
    const edited = { ...manifest, spec: { ...manifest.spec, ingresses } };
    expect((await preview(edited, version)).body).toMatchObject(refusal);
  });
});

it('warns of a ConfigMap, a Secret, a key or a target that is not there yet', async () => {
  await install(cluster.client, [
    {
      ...KINDS.secret,
      metadata: { name: 'db', namespace: 'shop-dev' },
      stringData: { url: 'hunter2' },
    },
  ]);
  const from = (key, optional) => ({
    name: key,
    valueFrom: { secretKeyRef: { name: 'db', key, optional } },
  });
  const { body, text } = await preview(
    app({
      env: [from('url'), from('user'), from('port', true)],
      envFrom: [{ configMap: 'gone' }],
    }),
  ).expect(200);
  expect(
    body.warnings.filter(warning => warning.includes('pods wait')),
  ).toEqual([
    expect.stringContaining('there is no ConfigMap gone'),
    expect.stringContaining('the Secret db has no key user'),
  ]);
  expect(text).not.toMatch(/hunter2|aHVudGVyMg/);
  const routing = {
    ...ROUTING,
    metadata: { name: 'front', namespace: 'shop-dev' },
    spec: {
      hostname: 'front.example.com',
      routes: [{ pathPrefix: '/', targetApp: 'later' }],
    },
  };
  expect((await preview(routing).expect(200)).body.warnings).toEqual([
    expect.stringContaining('there is no Application later'),
  ]);
});
