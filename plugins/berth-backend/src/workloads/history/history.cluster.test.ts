import { execFileSync } from 'node:child_process';
import { mockServices } from '@backstage/backend-test-utils';
import {
  eventually,
  install,
  schemalessCrd,
  startPostgres,
} from '@berth/local-cluster';
import { APP, APPLICATION, KINDS, ROUTING, SKIP_JOB } from '@berth/manifests';
import knex from 'knex';
import { tenantIn } from '../../__testUtils__/applicationFixtures';
import { startBackend, startBerthCluster } from '../../__testUtils__/harness';

const RBAC = 'rbac.authorization.k8s.io';
const STORE = { apiVersion: 'samples.berth.dev/v1', kind: 'KeyValueStore' };
const ARGO = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Application' };
const FLUX = {
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
};
const active = { mode: 'active' };
const simulate = fault => ({
  podSettings: { annotations: { 'berth.dev/simulate': fault } },
});
const startSqlite = async () => ({
  options: {
    client: 'better-sqlite3',
    connection: ':memory:',
    useNullAsDefault: true,
  },
  stop() {},
});

let cluster;
beforeAll(async () => {
  cluster = await startBerthCluster({
    standIns: true,
    olm: {},
    objects: [ARGO, FLUX].map(each =>
      schemalessCrd(each.apiVersion, each.kind),
    ),
  });
});
afterAll(() => cluster.stop());

describe.each([
  ['SQLite', startSqlite, 'lite'],
  ['PostgreSQL', startPostgres, 'pg'],
])('two replicas on %s', (_name, startDatabase, namespace) => {
  let database;
  let db;
  let replicas;
  let shop;

  async function startReplica(history) {
    const tasks = new Map();
    const controllers = { applications: active, layeredConfig: active };
    const backend = await startBackend({
      clusters: [cluster.details],
      berth: {
        clusters: { local: { selfService: true, controllers } },
        history,
      },
      features: [
        mockServices.database.factory({ knex: db }),
        mockServices.scheduler.mock({
          scheduleTask: async ({ id, fn }) => tasks.set(id, fn),
        }).factory,
      ],
    });
    const record = tasks.get('berth-record-history-local');
    return { ...backend, record, prune: tasks.get('berth-prune-history') };
  }
  const record = async () => {
    for (const replica of replicas) await replica.record();
  };
  const inTime = check => eventually(() => record().then(check));

  /** Through the last replica, while the first one records. */
  async function call(
    method,
    path,
    body,
    { user = 'shop-dev', status = 200 } = {},
  ) {
    const reply = await replicas
      .at(-1)
      .as(user)
      [method](`/clusters/local/${path}`)
      .send(body);
    expect(reply.status === status ? status : reply.text).toBe(status);
    return reply.body;
  }
  const timeline = async (ref, type, user) => {
    const body = { objects: [ref], limit: 200 };
    const { items } = await call('post', 'history/query', body, { user });
    return items.filter(entry => !type || entry.type === type);
  };
  const shows = (ref, type, expected) =>
    inTime(async () => {
      const entries = await timeline(ref, type);
      expect(entries).toMatchObject(expected);
      return entries;
    });
  const changeOf = ({ id }, options) =>
    call('get', `history/entries/${id}`, undefined, options);
  const rollBack = async (entry, options) => {
    const { version } = options?.seen ?? (await changeOf(entry)).rollback;
    const path = `history/entries/${entry.id}/rollback`;
    return call('post', path, { version }, options);
  };
  const editInPortal = async (name, spec) => {
    const path = `deployables/${namespace}/Application/${name}`;
    await inTime(async () => {
      const { manifest, version } = await call('get', path);
      Object.assign(manifest.spec, spec);
      await call('put', path, { manifest, version });
    });
  };
  const patchAs = (fieldManager, kind, name, body) =>
    shop.patch(kind, name, body, { fieldManager });
  const create = (kind, name, fields) =>
    cluster.client.create({
      ...kind,
      metadata: { name, namespace },
      ...fields,
    });
  const warn = (about, name, message) =>
    create({ apiVersion: 'v1', kind: 'Event' }, name, {
      involvedObject: { kind: about.kind, ...about.metadata },
      type: 'Warning',
      reason: 'Trouble',
      message,
      count: 1,
    });
  const bind = (group, role) => ({
    apiVersion: `${RBAC}/v1`,
    kind: 'RoleBinding',
    metadata: { name: role, namespace },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: role },
    subjects: [{ kind: 'Group', name: group }],
  });
  const everythingStored = async () =>
    JSON.stringify([
      await db('berth_history'),
      await db('berth_history_heads'),
    ]);
  const web = () => shop.ref(APPLICATION, 'web');

  beforeAll(async () => {
    database = await startDatabase();
    db = knex(database.options);
    shop = await tenantIn(cluster.client, namespace);
    await install(cluster.client, [
      bind('shop-team', 'admin'),
      bind('shop-viewers', 'view'),
    ]);
    replicas = [await startReplica(), await startReplica()];
    await inTime(async () => {
      const [lease] = await db('berth_history_recorders');
      if (!Number(lease.watched_at)) throw new Error('Nothing records yet');
    });
  });
  afterAll(async () => {
    await Promise.all(replicas.map(({ stop }) => stop()));
    await db.destroy();
    await database.stop();
  });

  it('tell what broke an Application, and roll it back past two bad revisions', async () => {
    await create(KINDS.configMap, 'settings', {
      data: { MODE: 'a', SAME: 'x' },
    });
    await create(KINDS.secret, 'keys', {
      stringData: { TOKEN: 'first-secret' },
    });
    await call(
      'post',
      'applications',
      {
        ...APPLICATION,
        metadata: { name: 'web', namespace },
        spec: {
          image: 'shop/web:1.4.2',
          port: 8080,
          replicas: 1,
          envFrom: [{ configMap: 'settings' }, { secret: 'keys' }],
        },
      },
      { status: 201 },
    );
    const [good] = await shows(web(), 'revision', [
      { summary: 'Created', user: 'shop-dev', isLastHealthy: true },
    ]);

    const spec = { image: 'shop/web:2.0.0', ...simulate('image-pull') };
    await patchAs('kubectl-edit', APPLICATION, 'web', { spec });
    const [failed] = await shows(web(), 'rollout', [
      { state: 'degraded' },
      { state: 'healthy' },
    ]);
    const { uid } = (await shop.get(KINDS.deployment, 'web')).metadata;
    expect(
      await call('get', `history/onset?namespace=${namespace}&uid=${uid}`),
    ).toEqual({
      recording: true,
      since: failed.at,
      change: 'the image went from 1.4.2 to 2.0.0',
      lastHealthy: good.id,
    });

    const seen = (await changeOf(good)).rollback;
    await editInPortal('web', { image: 'shop/web:2.0.1' });
    const [, bad] = await shows(web(), 'revision', [
      { user: 'shop-dev', isLatest: true, isLastHealthy: false },
      { manager: 'kubectl-edit', isLastHealthy: false },
      { id: good.id, isLastHealthy: true },
    ]);
    expect(bad.user).toBeUndefined();
    expect(await changeOf(bad)).toMatchObject({
      before: { spec: { image: 'shop/web:1.4.2' } },
      after: { spec },
    });
    await rollBack(good, { seen, status: 409 });
    await rollBack(good, { user: 'shop-viewer', status: 403 });
    await rollBack(good);
    expect((await shop.get(APPLICATION, 'web')).spec).toEqual(
      (await changeOf(good)).after.spec,
    );
    await shows(web(), 'revision', [
      { user: 'shop-dev', isLastHealthy: true },
      {},
      {},
      { isLastHealthy: false },
    ]);
  });

  it('give revision times, and pages that leave nothing out', async () => {
    const query = new URLSearchParams(web());
    expect((await call('get', `history/revisions?${query}`)).items).toEqual(
      await timeline(web(), 'revision'),
    );
    const paged = [];
    let before;
    do {
      // A part stands for the whole.
      const objects = [shop.ref(KINDS.deployment, 'web')];
      const page = await call('post', 'history/query', {
        objects,
        before,
        limit: 2,
      });
      paged.push(...page.items);
      before = page.next;
    } while (before);
    expect(paged).toEqual(await timeline(web()));
  });

  it('tell of config by its diff, and of a Secret by its keys alone', async () => {
    await patchAs('kubectl-edit', KINDS.configMap, 'settings', {
      data: { MODE: 'b' },
    });
    await patchAs('vault', KINDS.secret, 'keys', {
      stringData: { TOKEN: 'second-secret', MORE: 'third-secret' },
    });
    const [entry] = await shows(web(), 'configMap', [
      {
        changes: ['MODE changed in the ConfigMap settings'],
        manager: 'kubectl-edit',
      },
    ]);
    const { before, after } = await changeOf(entry);
    expect([before, after]).toEqual([{ MODE: 'a' }, { MODE: 'b' }]);
    const [secret] = await shows(web(), 'secret', [
      {
        manager: 'vault',
        changes: [
          'TOKEN changed in the Secret keys',
          'MORE was added to the Secret keys',
        ],
      },
    ]);
    const stored = await everythingStored();
    for (const value of ['first-secret', 'second-secret', 'third-secret']) {
      expect(stored).not.toContain(value);
      expect(stored).not.toContain(btoa(value));
    }

    expect(await timeline(web(), 'configMap', 'shop-viewer')).toHaveLength(1);
    expect(await timeline(web(), 'secret', 'shop-viewer')).toEqual([]);
    await changeOf(secret, { user: 'shop-viewer', status: 404 });
  });

  it('show nothing to another team or to a service', async () => {
    const [revision] = await timeline(web(), 'revision');
    expect(await timeline(web(), undefined, 'billing-dev')).toEqual([]);
    await changeOf(revision, { user: 'billing-dev', status: 404 });
    await rollBack(revision, { user: 'billing-dev', status: 404 });
    await changeOf(revision, { user: null, status: 403 });
    const objects = [{ ...web(), namespace: 'No such' }];
    await call('post', 'history/query', { objects }, { status: 400 });
  });

  it('keep a warning once, and after the cluster has dropped it', async () => {
    const event = await warn(
      await shop.get(KINDS.deployment, 'web'),
      'trouble',
      'a\0b',
    );
    const troubles = async () =>
      (await timeline(web(), 'event')).filter(({ summary }) =>
        summary.startsWith('Trouble'),
      );
    await inTime(async () => expect(await troubles()).toHaveLength(1));
    await shop.patch(event, 'trouble', { count: 7 });
    const expected = [{ summary: 'Trouble on Deployment web: a\0b', count: 7 }];
    await inTime(async () => expect(await troubles()).toMatchObject(expected));
    await cluster.client.delete(shop.ref(event, 'trouble'));
    await record();
    expect(await troubles()).toMatchObject(expected);
  });

  it('say how to roll back after "kubectl rollout undo", and only then', async () => {
    const api = shop.ref(APPLICATION, 'api');
    const reverts = async () =>
      (await timeline(api, 'event')).filter(({ summary }) =>
        summary.startsWith('ChangeReverted'),
      );
    const healthy = { state: 'healthy' };
    await shop.app('api', { replicas: 1 });
    await shows(api, 'rollout', [healthy]);
    await shop.edit('api', { image: 'shop/web:2' });
    await shows(api, 'rollout', [healthy, healthy]);
    expect(await reverts()).toEqual([]);
    execFileSync('kubectl', [
      ...['--kubeconfig', cluster.kubeconfig, '-n', namespace],
      ...['rollout', 'undo', 'deployment/api'],
    ]);
    await inTime(async () =>
      expect(await reverts()).toMatchObject([
        { summary: expect.stringContaining('choose a revision under History') },
      ]),
    );
  });

  it('name the Git revision of a tool that lists the object as its own', async () => {
    const report = async (kind, name, status) => {
      await create(kind, name, { spec: {} });
      await shop.setStatus(kind, name, status);
    };
    const operationState = { syncResult: { revision: 'abc123' } };
    const resources = [
      {
        group: 'skiperator.kartverket.no',
        kind: 'SKIPJob',
        namespace,
        name: 'batch',
      },
    ];
    await report(ARGO, `${namespace}-own`, { operationState, resources });
    await report(ARGO, `${namespace}-other`, { operationState });
    await report(FLUX, namespace, {
      lastAttemptedRevision: 'main@sha1:def456',
      inventory: {
        entries: [
          { id: `${namespace}_batch_skiperator.kartverket.no_SKIPJob` },
        ],
      },
    });
    const job = shop.ref(SKIP_JOB, 'batch');
    await shop.job('batch', { cron: { schedule: '0 3 * * *' } });
    const [first] = await shows(job, 'revision', [{ summary: 'Created' }]);
    await shop.ready('batch', {}, SKIP_JOB);

    const tracked = app => ({
      annotations: {
        'argocd.argoproj.io/tracking-id': `${namespace}-${app}:x`,
      },
    });
    const labels = { 'kustomize.toolkit.fluxcd.io/name': namespace };
    // All three come between two looks.
    for (const [manager, metadata, image] of [
      ['argocd-controller', tracked('own'), 'job:2'],
      ['argocd-application-controller', tracked('other'), 'job:3'],
      ['kustomize-controller', { labels }, 'job:4'],
    ])
      await patchAs(manager, SKIP_JOB, 'batch', { metadata, spec: { image } });
    const entries = await shows(job, 'revision', [{}, {}, {}, {}]);
    expect(entries.map(({ gitRevision }) => gitRevision)).toEqual([
      'main@sha1:def456',
      undefined,
      'abc123',
      undefined,
    ]);
    expect((await changeOf(first)).rollback.managedBy).toBe('Flux');
    await rollBack(first);
    expect((await cluster.client.get(job)).spec.image).toBe('shop/job:1');
  });

  it('roll a Routing back, and keep its history once it is deleted', async () => {
    const site = shop.ref(ROUTING, 'site');
    const hostname = `${namespace}.example.com`;
    const routes = [{ targetApp: 'web', pathPrefix: '/' }];
    await shop.routing('site', { hostname, routes });
    const [first] = await shows(site, 'revision', [{}]);
    await shop.edit(
      'site',
      { routes: [{ ...routes[0], pathPrefix: '/new' }] },
      ROUTING,
    );
    await shows(site, 'revision', [{}, {}]);
    await rollBack(first);
    expect((await cluster.client.get(site)).spec.routes).toMatchObject(routes);
    await cluster.client.delete(site);
    await shows(site, 'deletion', [{}]);
    expect((await changeOf(first)).rollback.ability.reason).toContain(
      'has been deleted',
    );
  });

  it('roll a Helm app back with its own values', async () => {
    const app = shop.ref(APP, 'banner');
    await create(KINDS.configMap, 'own', { data: { values: 'replicas: 2\n' } });
    await create(APP, 'banner', {
      spec: { userConfig: { configMap: { name: 'own', namespace } } },
    });
    const [first] = await shows(app, 'revision', [{}]);
    const seen = (await changeOf(first)).rollback;
    await patchAs('editor', KINDS.configMap, 'own', {
      data: { values: 'replicas: 9\n' },
    });
    await shows(app, 'revision', [
      { changes: ['its own values changed'], manager: 'editor' },
      {},
    ]);
    await rollBack(first, { seen, status: 409 });
    await shop.edit(
      'banner',
      { extraConfigs: [{ name: 'settings', namespace }] },
      APP,
    );
    await rollBack(first);
    expect((await cluster.client.get(app)).spec.extraConfigs).toBeUndefined();
    expect((await shop.get(KINDS.configMap, 'own')).data).toEqual({
      values: 'replicas: 2\n',
    });
  });

  it('roll an operator app back, and never hold its password', async () => {
    const admin = replicas[0].as('platform-admin');
    const operator = {
      package: {
        name: 'keyvalue',
        catalog: 'samples',
        catalogNamespace: 'olm',
      },
      namespace: 'operators',
      mode: 'AllNamespaces',
    };
    if (!(await cluster.client.discovery.find(STORE)))
      await eventually(() =>
        admin.post('/clusters/local/operators').send(operator).expect(201),
      );
    const store = shop.ref(STORE, 'sessions');
    const spec = {
      replicas: 1,
      storage: { size: '1Gi' },
      password: 'old-password',
    };
    const created = await eventually(() => create(STORE, 'sessions', { spec }));
    const [first] = await shows(store, 'revision', [{}]);
    await shop.edit('sessions', { password: 'new-password' }, STORE);
    await shop.edit('sessions', { replicas: 2 }, STORE);
    await warn(created, 'quoting', 'refused old-password and new-password');
    await shows(store, 'revision', [
      { changes: ['replicas went from 1 to 2'] },
      { changes: ['a password changed'] },
      {},
    ]);
    await inTime(async () =>
      expect(await timeline(store, 'event')).toContainEqual(
        expect.objectContaining({
          summary: 'Trouble on KeyValueStore sessions',
        }),
      ),
    );
    await inTime(() => rollBack(first));
    expect((await cluster.client.get(store)).spec).toEqual({
      ...created.spec,
      password: 'new-password',
    });
    await record();
    expect(
      (await everythingStored()) + JSON.stringify(await changeOf(first)),
    ).not.toMatch(/(old|new)-password/);
  });

  it('lose only the timeline to a database that hangs', async () => {
    const lock = await db.transaction();
    try {
      // SQLite has one connection, which the transaction now holds.
      if (namespace === 'pg') await lock.raw('lock table berth_history');
      const { error } = await call(
        'post',
        'history/query',
        { objects: [web()] },
        { status: 503 },
      );
      expect(error.message).toContain('database does not answer');
      await replicas[1]
        .as('shop-dev')
        .post('/health/query')
        .send({ subject: { cluster: 'local', ...web() } })
        .expect(200);
      const path = `deployables/${namespace}/Application/web`;
      const { manifest, version } = await call('get', path);
      manifest.spec.image = 'shop/web:3';
      await call('put', path, { manifest, version });
    } finally {
      await lock.rollback();
    }
    await inTime(async () =>
      expect((await timeline(web(), 'revision'))[0]).toMatchObject({
        changes: ['the image went from 1.4.2 to 3'],
        user: 'shop-dev',
        isLastHealthy: true,
      }),
    );
  });

  it('show the time without a recorder as a gap, and record nothing twice', async () => {
    const isChange = ({ type }) =>
      !['health', 'rollout', 'event'].includes(type);
    const changes = async () => (await timeline(web())).filter(isChange);
    const before = (await changes()).map(({ id }) => ({ id }));
    await Promise.all(replicas.map(({ stop }) => stop()));
    await patchAs('kubectl-edit', APPLICATION, 'web', {
      spec: { image: 'shop/web:4', ...simulate('image-pull') },
    });
    replicas = [await startReplica({ maxEntries: 1 })];
    await inTime(async () =>
      expect(await changes()).toMatchObject([
        {
          changes: expect.arrayContaining(['the image went from 3 to 4']),
          manager: 'kubectl-edit',
        },
        { type: 'gap', until: expect.any(String) },
        ...before,
      ]),
    );
  });

  it('prune all but the latest revision and the last healthy ones', async () => {
    await replicas[0].prune();
    expect(await timeline(web(), 'revision')).toMatchObject([
      { isLatest: true },
      { isLastHealthy: true, user: 'shop-dev' },
      {},
    ]);
    expect(await timeline(web(), 'event')).toHaveLength(1);
  });
});

it('opens no database for a read-only cluster, unless history is switched on', async () => {
  const body = {
    objects: [{ ...KINDS.deployment, namespace: 'pg', name: 'web' }],
  };
  const ask = backend =>
    backend.as('billing-dev').post('/clusters/local/history/query').send(body);
  const getClient = jest.fn();
  const off = await startBackend({
    clusters: [cluster.details],
    features: [mockServices.database.mock({ getClient }).factory],
  });
  expect((await ask(off)).body).toEqual({ recording: false, items: [] });
  expect(getClient).not.toHaveBeenCalled();
  await off.stop();

  const labels = { app: 'plain' };
  body.objects[0].name = 'plain';
  await cluster.client.create({
    ...KINDS.deployment,
    metadata: { name: 'plain', namespace: 'pg' },
    spec: {
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: { containers: [{ name: 'main', image: 'plain:1' }] },
      },
    },
  });
  const tasks = new Map();
  const on = await startBackend({
    clusters: [cluster.details],
    berth: { clusters: { local: { history: true } } },
    features: [
      mockServices.scheduler.mock({
        scheduleTask: async ({ id, fn }) => tasks.set(id, fn),
      }).factory,
    ],
  });
  await eventually(async () => {
    await tasks.get('berth-record-history-local')();
    expect((await ask(on)).body.items).toContainEqual(
      expect.objectContaining({ summary: 'Created', isLastHealthy: true }),
    );
  });
  await on.stop();
});
