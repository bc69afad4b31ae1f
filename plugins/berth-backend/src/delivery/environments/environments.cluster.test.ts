/* eslint jest/no-standalone-expect: ["error", { additionalTestBlockFunctions: ["withRealCrds"] }] */
import { existsSync } from 'node:fs';
import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import {
  eventually,
  install,
  schemalessCrd,
  startFaultProxy,
} from '@berth/local-cluster';
import { APP, APPLICATION, KINDS, PAAS } from '@berth/manifests';
import { tenantIn } from '../../__testUtils__/applicationFixtures';
import {
  EVERYTHING_ON,
  inRepository,
  manifestsIn,
  paasIsReady,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import { paasConfig } from '../../__testUtils__/paasFixtures';
import { project, requestsOf } from '../../__testUtils__/projectRequests';

const ARGO = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Application' };
const FLUX = {
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
};
const CRDS = '../shared/conformance/crds-gitops';
const hasRealCrds = existsSync(inRepository(CRDS));
/** Where they are present, the tools' own CRDs check the statuses that the tests write. */
const crds = hasRealCrds
  ? [
      'argoproj.io_applications',
      'argoproj.io_applicationsets',
      'helm.toolkit.fluxcd.io_helmreleases',
      'kustomize.toolkit.fluxcd.io_kustomizations',
    ].flatMap(name => manifestsIn(`${CRDS}/${name}.yaml`))
  : [ARGO, FLUX, { ...ARGO, kind: 'ApplicationSet' }].map(
      ({ apiVersion, kind }) => schemalessCrd(apiVersion, kind),
    );

let local;
let far;
let proxy;
let backend;
let dev;
let prod;

beforeAll(async () => {
  const capabilities = { argocd: { quotas: {} } };
  const groups = {
    team: { query: 'shop-team' },
    viewers: { query: 'shop-viewers', roles: ['view'] },
  };
  const quota = { 'limits.cpu': '2' };
  const start = (key, more = []) =>
    startBerthCluster({
      standIns: true,
      objects: [
        ...more,
        paasConfig({ capabilities }),
        project('shop', {
          namespaces: { [key]: {} },
          groups,
          quota,
          capabilities: { argocd: {} },
        }),
      ],
    });
  [local, far] = await Promise.all([start('dev', crds), start('prod')]);
  proxy = await startFaultProxy(far);
  const settings = {
    ...EVERYTHING_ON,
    controllers: {
      ...EVERYTHING_ON.controllers,
      layeredConfig: { mode: 'active' },
    },
    projects: { approvers: ['platform-team'] },
  };
  backend = await startBackend({
    clusters: [local.details, { ...far.details, name: 'far', url: proxy.url }],
    features: [schedulerServiceFactory],
    berth: {
      clusters: {
        local: settings,
        far: {
          ...settings,
          guardrails: [{ requireTag: true }],
        },
      },
      environments: [
        { name: 'dev', cluster: 'local' },
        { name: 'production', cluster: 'far', namespace: 'prod' },
      ],
    },
  });
  await Promise.all(
    [local, far].map(({ client }) => paasIsReady(client, 'shop')),
  );
  [dev, prod] = [
    await tenantIn(local.client, 'shop-dev'),
    await tenantIn(far.client, 'shop-prod'),
  ];
}, 180_000);
afterAll(async () => {
  await backend.stop();
  proxy.stop();
  await Promise.all([local.stop(), far.stop()]);
});

async function call(
  method,
  path,
  body,
  { user = 'shop-dev', status = 200 } = {},
) {
  const reply = await backend.as(user)[method](path).send(body);
  expect(reply.status === status ? status : reply.text).toBe(status);
  return reply.body;
}
const promote = (body, options) =>
  call('post', '/projects/shop/promotions', { from: 'dev', ...body }, options);
const preview = (body, options) =>
  call(
    'post',
    '/projects/shop/promotions?dryRun=true',
    { from: 'dev', ...body },
    options,
  );
const rowOf = async (name, user?) =>
  (
    await call('get', `/environments?project=shop&name=${name}`, undefined, {
      user,
    })
  ).rows[0];
const shows = (name, cells) =>
  eventually(async () =>
    expect((await rowOf(name))?.cells).toMatchObject(cells),
  );
const small = { limits: { cpu: '100m' } };

it('creates an application on its first promotion, and then carries its image alone', async () => {
  await dev.app('web', {
    replicas: 1,
    resources: small,
    ingresses: ['dev.example.com'],
    env: [{ name: 'A', value: '1' }],
  });
  await shows('web', [
    {
      running: { state: expect.any(String), version: 'shop/web:1' },
      promote: { to: 'production' },
    },
    { environment: 'production' },
  ]);
  expect((await rowOf('web')).cells[1].running).toBeUndefined();
  const { after, differences } = await preview({ name: 'web' });
  expect(after.spec).toEqual({
    image: 'shop/web:1',
    port: 8080,
    env: [{ name: 'A', value: '1' }],
  });
  expect(
    differences
      .filter(({ carried }) => !carried)
      .map(({ field }) => field)
      .sort(),
  ).toEqual(['ingresses', 'replicas', 'resources']);
  await promote({ name: 'web', fields: ['port', 'env', 'resources'] });
  await prod.edit('web', { replicas: 2 });

  await dev.edit('web', {
    image: 'shop/web:2',
    ingresses: [],
    env: [
      { name: 'A', value: '2' },
      { name: 'B', value: '2' },
    ],
  });
  await shows('web', [
    { running: { state: 'healthy', version: 'shop/web:2' } },
    { running: { differs: ['env', 'image', 'replicas'] } },
  ]);
  const seen = await eventually(async () => {
    const plan = await preview({
      name: 'web',
      fields: ['env.B'],
      pinDigest: true,
    });
    expect(plan.warnings).toEqual([]);
    return plan;
  });
  await promote({ name: 'web', version: seen.version }, { status: 409 });
  await promote({
    name: 'web',
    fields: ['env.B'],
    pinDigest: true,
    version: seen.version,
  });
  const [pod] = (await dev.list(KINDS.pod)).filter(
    ({ spec }) => spec.containers[0].image === 'shop/web:2',
  );
  expect((await prod.get(APPLICATION, 'web')).spec).toMatchObject({
    image: `shop/web:2@${pod.status.containerStatuses[0].imageID.split('@')[1]}`,
    replicas: 2,
    env: [
      { name: 'A', value: '1' },
      { name: 'B', value: '2' },
    ],
  });
  expect((await promote({ name: 'web', pinDigest: true })).changes).toBe(false);

  for (const [cluster, namespace, summary] of [
    ['local', 'shop-dev', 'Promoted to production'],
    ['far', 'shop-prod', 'Promoted from dev'],
  ]) {
    const { items } = await call('post', `/clusters/${cluster}/history/query`, {
      objects: [{ ...APPLICATION, namespace, name: 'web' }],
    });
    expect(items.filter(({ type }) => type === 'promotion')).toMatchObject([
      { summary, user: 'shop-dev' },
      { summary },
    ]);
  }
});

it('checks the target first', async () => {
  await dev.app('needy', {
    image: 'shop/needy:latest',
    replicas: 1,
    resources: { limits: { cpu: '3' } },
    envFrom: [{ secret: 'db' }],
    accessPolicy: {
      outbound: { rules: [{ application: 'absent', namespace: 'shop-dev' }] },
    },
  });
  await shows('needy', [{ running: { state: 'degraded' } }, {}]);
  expect((await preview({ name: 'needy' })).refusal).toMatch(/latest/);
  await promote({ name: 'needy', anyway: true }, { status: 400 });

  await dev.edit('needy', { image: 'shop/needy:1' });
  await shows('needy', [{ running: { version: 'shop/needy:1' } }, {}]);
  const body = {
    name: 'needy',
    fields: ['port', 'envFrom', 'resources', 'accessPolicy'],
  };
  const { obstacles, warnings } = await preview(body);
  expect(obstacles).toEqual([
    expect.stringMatching(/Secret db/),
    expect.stringMatching(/limits.cpu/),
  ]);
  expect(warnings.join('\n')).toMatch(
    /not healthy in dev[^]*absent.*shop-prod|not healthy in dev[^]*shop-prod.*absent/,
  );
  await promote(body, { status: 409 });
  await prod.lacks(APPLICATION, 'needy');
  await promote({ ...body, anyway: true });
  await prod.has(APPLICATION, 'needy');
});

it("carries a Helm app's version, and leaves its values", async () => {
  const spec = (version, namespace) => ({
    name: 'hello',
    version,
    namespace,
    userConfig: { configMap: { name: 'own', namespace } },
  });
  for (const [{ client }, version, namespace] of [
    [local, '2.0.0', 'shop-dev'],
    [far, '1.0.0', 'shop-prod'],
  ])
    await install(client, [
      {
        ...KINDS.configMap,
        metadata: { name: 'own', namespace },
        data: { values: 'a: 1' },
      },
      {
        ...APP,
        metadata: { name: 'chart', namespace },
        spec: spec(version, namespace),
      },
    ]);
  await shows('chart', [
    { running: {} },
    { running: { differs: ['version'] } },
  ]);
  await promote({ name: 'chart', kind: 'App' });
  expect((await prod.get(APP, 'chart')).spec).toEqual(
    spec('2.0.0', 'shop-prod'),
  );
});

it('shows and promotes nothing beyond the rights of the caller, and names what is wrong with a call', async () => {
  expect(await rowOf('web', 'billing-dev')).toBeUndefined();
  await promote({ name: 'web' }, { user: 'billing-dev', status: 404 });
  expect(
    (await rowOf('web', 'shop-viewer')).cells[0].promote.ability.allowed,
  ).toBe(false);
  await promote({ name: 'web' }, { user: 'shop-viewer', status: 403 });
  for (const [body, field] of [
    [{ from: 'test' }, 'from'],
    [{ from: 'production' }, 'from'],
    [{ to: 'dev' }, 'to'],
    [{ kind: 'Routing' }, 'kind'],
    [{ fields: ['prot'] }, 'fields'],
  ])
    expect(
      (await promote({ name: 'web', ...body }, { status: 400 })).error.findings,
    ).toMatchObject([{ field }]);
});

describe('Argo CD and Flux', () => {
  const setStatus = async (object, status) => {
    const stored = await local.client.create({ ...object, status });
    const { apiVersion, kind, metadata } = object;
    if (!stored.status?.conditions)
      await local.client.patch(
        { apiVersion, kind, ...metadata },
        { type: 'merge', body: { status } },
        { subresource: 'status' },
      );
  };
  const syncOf = async (name, user?) =>
    (
      await call(
        'get',
        `/clusters/local/sync?${new URLSearchParams({ ...APPLICATION, namespace: 'shop-dev', name })}`,
        undefined,
        { user },
      )
    ).sync;
  const time = '2026-01-01T00:00:00Z';
  const argoSpec = {
    project: 'default',
    source: { repoURL: 'https://git.example.com/a' },
    destination: { namespace: 'elsewhere' },
  };

  it("tell a team of its own sync, and not of an error that may name another team's objects", async () => {
    await dev.app('fluxed');
    await dev.patch(APPLICATION, 'fluxed', {
      metadata: { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } },
    });
    const entries = [
      'shop-dev_fluxed_skiperator.kartverket.no_Application',
      'bank-dev_vault__ConfigMap',
    ].map(id => ({ id, v: 'v1' }));
    await setStatus(
      {
        ...FLUX,
        metadata: { name: 'apps', namespace: 'default' },
        spec: {
          interval: '1m',
          prune: true,
          sourceRef: { kind: 'GitRepository', name: 'a' },
        },
      },
      {
        inventory: { entries },
        lastAppliedRevision: 'main@sha1:abc',
        conditions: [
          {
            type: 'Ready',
            status: 'False',
            reason: 'ReconciliationFailed',
            message: 'ConfigMap/bank-dev/vault dry-run failed',
            lastTransitionTime: time,
          },
        ],
      },
    );
    await eventually(async () =>
      expect(await syncOf('fluxed')).toEqual({
        tool: 'Flux',
        name: 'apps',
        revision: 'main@sha1:abc',
        state: 'failed',
        error: expect.stringMatching(/^It syncs other namespaces too/),
      }),
    );
    await dev.patch(APPLICATION, 'web', {
      metadata: { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } },
    });
    expect(await syncOf('web')).toBeUndefined();
  });

  it("show the Application that the generator's list gave rise to", async () => {
    await install(local.client, [
      { ...KINDS.namespace, metadata: { name: 'argocd' } },
    ]);
    const set = await local.client.create(
      manifestsIn('examples/argocd/generator.yaml').at(-1),
      { strict: true },
    );
    const ownerReferences = [
      {
        apiVersion: set.apiVersion,
        kind: set.kind,
        name: set.metadata.name,
        uid: set.metadata.uid,
        controller: true,
      },
    ];
    for (const name of ['shop-argocd', 'shop-x-argocd'])
      await setStatus(
        {
          ...ARGO,
          metadata: { name, namespace: 'argocd', ownerReferences },
          spec: argoSpec,
        },
        {
          sync: { status: 'Unknown' },
          health: { status: 'Missing' },
          conditions: [
            { type: 'ComparisonError', message: 'repository not found' },
          ],
        },
      );
    await eventually(async () =>
      expect(
        (await call('get', '/clusters/local/projects/shop/argocd-applications'))
          .items,
      ).toEqual([
        {
          capability: 'argocd',
          tool: 'Argo CD',
          name: 'shop-argocd',
          state: 'failed',
          error: 'repository not found',
          health: 'Missing',
        },
      ]),
    );
  });

  const withRealCrds = hasRealCrds ? it : it.skip;
  withRealCrds('accept the examples', async () => {
    const examples = ['argocd', 'flux'].flatMap(name =>
      manifestsIn(`examples/layered-config/${name}.yaml`),
    );
    for (const example of examples)
      await local.client.create(example, { strict: true, dryRun: true });
    expect(examples.map(({ kind }) => kind)).toEqual([
      'ConfigMap',
      'Application',
      'HelmRelease',
    ]);
  });
});

it('approves a project for two clusters once, and brings it to one that was away', async () => {
  const requests = requestsOf(backend);
  const manifest = name =>
    project(name, { namespaces: { dev: {}, prod: {}, tools: {} } });
  const keysOn = async ({ client }, name) =>
    Object.keys((await client.get({ ...PAAS, name })).spec.namespaces);
  const first = await requests.create('shop-dev', manifest('mill'), {
    alsoOn: ['far'],
  });
  expect((await requests.approve(first).expect(200)).body).toMatchObject({
    state: 'applied',
    siblings: [{ cluster: 'far', state: 'applied' }],
  });
  expect([await keysOn(local, 'mill'), await keysOn(far, 'mill')]).toEqual([
    ['dev', 'tools'],
    ['prod', 'tools'],
  ]);

  await install(far.client, [project('taken')]);
  await paasIsReady(far.client, 'taken');
  const { body } = await requests
    .send('shop-dev', {
      action: 'create',
      manifest: manifest('taken'),
      alsoOn: ['far'],
    })
    .expect(400);
  expect(body.error.message).toMatch(/^On far: .*the project taken exists/);

  proxy.fault = () => 'reset';
  proxy.dropWatches();
  await shows('web', [
    { running: {} },
    { unread: expect.stringMatching(/cluster far cannot be read/) },
  ]);
  const second = await requests.create('shop-dev', manifest('farm'), {
    alsoOn: ['far'],
  });
  expect((await requests.approve(second).expect(200)).body).toMatchObject({
    state: 'applied',
    siblings: [{ state: 'approved', delay: expect.any(String) }],
  });
  proxy.fault = undefined;
  await eventually(
    async () =>
      expect((await requests.read(second)).siblings).toMatchObject([
        { state: 'applied' },
      ]),
    90_000,
  );
  expect(await keysOn(far, 'farm')).toEqual(['prod', 'tools']);
}, 180_000);
