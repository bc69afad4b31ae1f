import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import { mockServices } from '@backstage/backend-test-utils';
import {
  eventually,
  install,
  startForgeProxy,
  startGitea,
  startGitSync,
  startPostgres,
} from '@berth/local-cluster';
import { APP, APPLICATION, KINDS, PAAS } from '@berth/manifests';
import knex from 'knex';
import { parse, stringify } from 'yaml';
import {
  EVERYTHING_ON,
  paasIsReady,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import { paasConfig } from '../../__testUtils__/paasFixtures';
import { project, requestsOf } from '../../__testUtils__/projectRequests';

const namespace = 'shop-prod';
const REPOSITORY = '/repos/shop/deploy';
const STORE = { apiVersion: 'samples.berth.dev/v1', kind: 'KeyValueStore' };
const app = name => `# The ${name}.
apiVersion: ${APPLICATION.apiVersion}
kind: Application
metadata:
  name: ${name}
spec:
  image: 'shop/${name}:1' # by CI
  port: 8080
  replicas: 0
`;
const NAMES = ['flaky', 'gone', 'patched', 'twice', 'web'];
const FILES = {
  ...Object.fromEntries(NAMES.map(name => [`prod/${name}.yaml`, app(name)])),
  'prod/broken.yaml': 'a: [',
  'prod/kustomization.yaml': stringify({
    resources: NAMES.map(name => `${name}.yaml`),
    patches: [
      {
        target: { name: 'patched' },
        patch: '- { op: replace, path: /spec/port, value: 81 }',
      },
    ],
  }),
  'projects/.keep': '',
};

let cluster;
let gitea;
let proxy;
let postgres;
let db;
let replicas;
const syncs = [];

beforeAll(async () => {
  const groups = {
    team: { query: 'shop-team' },
    viewers: { query: 'shop-viewers', roles: ['view'] },
  };
  const shop = project('shop', { namespaces: { dev: {}, prod: {} }, groups });
  [cluster, gitea, postgres] = await Promise.all([
    startBerthCluster({
      standIns: true,
      olm: {},
      objects: [paasConfig(), shop],
    }),
    startGitea(),
    startPostgres(),
  ]);
  const repoURL = await gitea.ensureRepository('shop/deploy', FILES);
  proxy = await startForgeProxy(gitea.url);
  db = knex(postgres.options);
  const repository = `${proxy.url}/shop/deploy`;
  const local = {
    ...EVERYTHING_ON,
    controllers: {
      ...EVERYTHING_ON.controllers,
      layeredConfig: { mode: 'active' },
    },
    git: [
      {
        namespaces: [namespace],
        repository,
        folder: 'prod',
        directWrites: false,
      },
    ],
    projects: {
      approvers: ['platform-team'],
      git: { repository, folder: 'projects' },
    },
  };
  const start = () =>
    startBackend({
      clusters: [cluster.details],
      berth: { clusters: { local }, pullRequests: { pollSeconds: 1 } },
      integrations: {
        gitea: [{ ...gitea.integration, host: proxy.host, baseUrl: proxy.url }],
      },
      features: [
        mockServices.database.factory({ knex: db }),
        schedulerServiceFactory,
      ],
    });
  replicas = [await start(), await start()];
  await paasIsReady(cluster.client, 'shop');
  const source = { repoURL, gitFolder: gitea.pathOf('shop/deploy') };
  syncs.push(
    await startGitSync(cluster.client, {
      ...source,
      name: namespace,
      namespace,
      path: 'prod',
    }),
    await startGitSync(cluster.client, {
      ...source,
      name: 'projects',
      path: 'projects',
    }),
  );
}, 180_000);
afterEach(() => {
  proxy.fault = undefined;
});
afterAll(async () => {
  await Promise.all([...syncs, ...replicas].map(({ stop }) => stop()));
  await db.destroy();
  proxy.stop();
  await Promise.all([cluster, gitea, postgres].map(({ stop }) => stop()));
});

async function call(
  method,
  path,
  body,
  { user = 'shop-dev', status = 200, replica = 0 } = {},
) {
  // On a busy machine, a replica's first worker can take longer to start than a request waits.
  const reply = await eventually(async () => {
    const answer = await replicas[replica]
      .as(user)
      [method](`/clusters/local/${path}`)
      .send(body);
    expect(answer.text).not.toContain('Berth is still reading');
    return answer;
  });
  expect(reply.status === status ? status : reply.text).toBe(status);
  return reply.body;
}
const propose = (method, path, body, options) =>
  call(
    method,
    `${path}${path.includes('?') ? '&' : '?'}pullRequest=true`,
    body,
    { status: 202, ...options },
  );
const pathOf = name => `deployables/${namespace}/Application/${name}`;
const detailsOf = name =>
  eventually(async () => {
    const details = await call('get', pathOf(name));
    expect(details.state.phase).toBe('ready');
    return details;
  });
async function change(name, spec, options) {
  const { manifest, version } = await detailsOf(name);
  return propose(
    'put',
    pathOf(name),
    { manifest: { ...manifest, spec: { ...manifest.spec, ...spec } }, version },
    options,
  );
}

const inForge = ({ number }) =>
  gitea.call('GET', `${REPOSITORY}/pulls/${number}`);
const openAbout = async name =>
  (await gitea.call('GET', `${REPOSITORY}/pulls?state=open`)).filter(
    ({ title }) => title.includes(` ${name} `),
  );
async function fileIn(pull, path) {
  const { ref } = (await inForge(pull)).head;
  return gitea.call('GET', `${REPOSITORY}/contents/${path}?ref=${ref}`).then(
    ({ content }) => atob(content),
    () => undefined,
  );
}
const merge = ({ number }) =>
  eventually(() =>
    gitea.call('POST', `${REPOSITORY}/pulls/${number}/merge`, { Do: 'squash' }),
  );
const reaches = ({ id }, expected) =>
  eventually(async () =>
    expect(await call('get', `pull-requests/${id}`)).toMatchObject(expected),
  );
const deliver = pull =>
  merge(pull).then(() => reaches(pull, { state: 'synced' }));
const live = (kind, name) => cluster.client.find({ ...kind, namespace, name });

it('takes an edit through Git to a healthy app, and back by a rollback', async () => {
  const pull = await change('web', { image: 'shop/web:2', replicas: 1 });
  expect(await fileIn(pull, 'prod/web.yaml')).toBe(
    app('web').replace('web:1', 'web:2').replace(': 0', ': 1'),
  );
  expect((await live(APPLICATION, 'web')).spec.image).toBe('shop/web:1');
  const { body, user } = await inForge(pull);
  expect(user.login).toBe('berth');
  expect(body).toMatch(
    /`shop-dev`[^]*the image went from 1 to 2[^]*Deployment shop-prod\/web is changed, which replaces its pods[^]*prod\/broken.yaml:1/,
  );

  await merge(pull);
  await reaches(pull, { state: 'synced', health: { state: 'healthy' } });
  const { commit } = await call('get', `pull-requests/${pull.id}`);
  const query = new URLSearchParams({ ...APPLICATION, namespace, name: 'web' });
  await eventually(async () =>
    expect((await call('get', `sync?${query}`)).sync).toEqual({
      tool: 'Argo CD',
      name: namespace,
      state: 'synced',
      revision: commit,
    }),
  );

  const first = await eventually(async () => {
    const { items } = await call('post', 'history/query', {
      objects: [pull.object],
    });
    expect(items).toContainEqual(
      expect.objectContaining({
        type: 'revision',
        manager: 'argocd-controller',
        gitRevision: commit,
      }),
    );
    expect(items).toContainEqual(
      expect.objectContaining({ summary: 'In sync with Git' }),
    );
    return items.findLast(({ type }) => type === 'revision');
  });
  const { version } = (await call('get', `history/entries/${first.id}`))
    .rollback;
  const back = await propose('post', `history/entries/${first.id}/rollback`, {
    version,
  });
  expect(await fileIn(back, 'prod/web.yaml')).toBe(app('web'));
  await call('post', `pull-requests/${back.id}/close`, undefined, {
    user: 'shop-viewer',
    status: 403,
  });
  expect((await call('post', `pull-requests/${back.id}/close`)).state).toBe(
    'closed',
  );
  expect((await inForge(back)).state).toBe('closed');
});

it('makes one pull request of a double click on two replicas, adds a second change, and refuses a third that would undo it', async () => {
  const clicks = await Promise.all(
    [0, 1, 0].map(replica =>
      change('twice', { image: 'shop/twice:2' }, { replica }),
    ),
  );
  expect(new Set(clicks.map(({ id }) => id)).size).toBe(1);
  const value = '@reviewer closes #1\n```\n/merge';
  const second = await change(
    'twice',
    { env: [{ name: 'A', value }] },
    { user: 'omar' },
  );
  expect(second).toMatchObject({
    id: clicks[0].id,
    authors: ['shop-dev', 'omar'],
    steps: [{}, {}],
  });
  const { error } = await change(
    'twice',
    { image: 'shop/twice:3' },
    { status: 409 },
  );
  expect(error).toMatchObject({
    pullRequest: second.id,
    message: expect.stringMatching(/changes spec.image too/),
  });
  expect(parse(await fileIn(second, 'prod/twice.yaml')).spec).toMatchObject({
    image: 'shop/twice:2',
    env: [{ value }],
  });
  const [only, ...others] = await openAbout('twice');
  expect(others).toEqual([]);
  expect(only.body).not.toMatch(/@reviewer|#1|^\/merge/m);

  await gitea.call('PATCH', `${REPOSITORY}/pulls/${second.number}`, {
    state: 'closed',
  });
  await reaches(second, { state: 'closed' });
});

it('gives one pull request however an attempt fails, and whoever finishes it', async () => {
  const attempt = (image, status) => change('flaky', { image }, { status });
  for (const [fault, words] of [
    ['reset', /Gitea cannot be reached/],
    [401, /Gitea refuses Berth's token/],
    [500, /answered 500/],
  ]) {
    proxy.fault = () => fault;
    expect((await attempt('shop/flaky:2', 503)).error.message).toMatch(words);
  }
  for (const [image, cut, fault] of [
    ['shop/flaky:2', /^POST .*\/contents/, 'reset'],
    ['shop/flaky:3', /^POST .*\/contents/, 'lose-reply'],
    ['shop/flaky:4', /^POST .*\/pulls/, 'lose-reply'],
  ]) {
    proxy.fault = request => cut.test(request) && fault;
    await attempt(image, 503);
    proxy.fault = undefined;
    const pull = await attempt(image, 202);
    expect(await openAbout('flaky')).toHaveLength(1);
    expect(await fileIn(pull, 'prod/flaky.yaml')).toContain(image);
    await call('post', `pull-requests/${pull.id}/close`);
  }
  proxy.fault = request => /^POST .*\/pulls/.test(request) && 'reset';
  await attempt('shop/flaky:5', 503);
  proxy.fault = undefined;
  await eventually(async () =>
    expect(await openAbout('flaky')).toHaveLength(1),
  );
});

it('adds a file to the kustomization, and takes one out', async () => {
  const manifest = name => ({
    ...APPLICATION,
    metadata: { name, namespace },
    spec: { image: 'shop/new:1', port: 80, replicas: 0 },
  });
  const made = await propose('post', 'applications', manifest('new'));
  await call('post', `applications?pullRequest=${made.id}`, manifest('newer'), {
    status: 202,
  });
  expect(parse(await fileIn(made, 'prod/application-new.yaml'))).toEqual(
    manifest('new'),
  );
  await deliver(made);
  expect(await live(APPLICATION, 'newer')).toBeDefined();

  const removed = await propose(
    'delete',
    `${pathOf('gone')}?version=${(await detailsOf('gone')).version}`,
  );
  expect(await fileIn(removed, 'prod/gone.yaml')).toBeUndefined();
  expect(
    (await live(APPLICATION, 'gone')).metadata.deletionTimestamp,
  ).toBeUndefined();
  await deliver(removed);
  await eventually(async () =>
    expect(await live(APPLICATION, 'gone')).toBeUndefined(),
  );
});

it('hands over what an overlay patches, and names a broken file that may hold a resource', async () => {
  const { error } = await change('patched', { port: 82 }, { status: 422 });
  expect(error.message).toMatch(
    /changed by patches in prod\/kustomization.yaml/,
  );
  expect(error.handover).toMatchObject([
    { before: { spec: { port: 81 } }, after: { spec: { port: 82 } } },
  ]);
  await install(cluster.client, [
    {
      ...APPLICATION,
      metadata: { name: 'loose', namespace },
      spec: { image: 'a:1', port: 80, replicas: 0 },
    },
  ]);
  expect(
    (await change('loose', { port: 1 }, { status: 422 })).error.message,
  ).toMatch(/prod\/broken.yaml:1/);
});

it('is no back door', async () => {
  const { manifest, version } = await detailsOf('web');
  const body = {
    manifest: { ...manifest, spec: { ...manifest.spec, port: 1 } },
    version,
  };
  const writes = () =>
    proxy.requests.filter(request => !request.startsWith('GET')).length;
  const before = writes();
  for (const user of ['billing-dev', 'shop-viewer'])
    await propose('put', pathOf('web'), body, { user, status: 403 });
  expect(
    (await call('put', pathOf('web'), body, { status: 403 })).error.message,
  ).toMatch(/only through Git/);
  for (const query of [
    'pullrequest=true',
    'pullRequest=1',
    'pullRequest=true&dryRun=true',
  ])
    await call('put', `${pathOf('web')}?${query}`, body, { status: 400 });
  await propose('post', `${pathOf('web')}/runs`, undefined, { status: 400 });
  const elsewhere = {
    ...manifest,
    metadata: { name: 'web', namespace: 'shop-dev' },
  };
  expect(
    (await propose('post', 'applications', elsewhere, { status: 400 })).error
      .message,
  ).toMatch(/no place in Git/);
  expect(writes()).toBe(before);

  const { items } = await call('get', 'pull-requests?project=shop', undefined, {
    user: 'shop-viewer',
  });
  expect(
    (await call('get', 'pull-requests', undefined, { user: 'billing-dev' }))
      .total,
  ).toBe(0);
  await call('get', `pull-requests/${items[0].id}`, undefined, {
    user: 'billing-dev',
    status: 404,
  });
  expect(
    await call('get', `destination?namespace=${namespace}`, undefined, {
      user: 'billing-dev',
    }),
  ).toEqual({});
});

it('writes a Secret to the cluster, and a Helm app with its values to Git', async () => {
  const secret = [
    `config/${namespace}/Secret/db`,
    { values: { password: btoa('hunter2') } },
  ];
  await propose('post', ...secret, { status: 400 });
  expect(await live(KINDS.secret, 'db')).toBeUndefined();
  await call('post', ...secret, { status: 201 });

  const helmApp = { ...APP, metadata: { name: 'chart', namespace }, spec: {} };
  await deliver(
    await propose('post', 'apps', {
      app: helmApp,
      values: '# Ours.\nreplicas: 1\n',
    }),
  );
  const layer = `apps/${namespace}/chart/layers/ConfigMap/${namespace}/chart-user-values`;
  const { resourceVersion } = await eventually(() => call('get', layer));
  const pull = await propose('put', layer, {
    text: '# Ours.\nreplicas: 2\n',
    resourceVersion,
  });
  expect(pull.object).toMatchObject({ kind: 'App', name: 'chart' });
  expect(await fileIn(pull, 'prod/configmap-chart-user-values.yaml')).toMatch(
    /values: \|\n {4}# Ours.\n {4}replicas: 2\n$/,
  );
  await deliver(pull);

  const { stored } = await call('get', `apps/${namespace}/chart`);
  await deliver(
    await propose(
      'delete',
      `apps/${namespace}/chart?withLayers=true&version=${stored.version}`,
    ),
  );
  await eventually(async () =>
    expect(await live(KINDS.configMap, 'chart-user-values')).toBeUndefined(),
  );
});

it("keeps an operator app's password out of Git", async () => {
  const operator = {
    package: { name: 'keyvalue', catalog: 'samples', catalogNamespace: 'olm' },
    namespace: 'operators',
    mode: 'AllNamespaces',
  };
  await eventually(() =>
    call('post', 'operators', operator, {
      user: 'platform-admin',
      status: 201,
    }),
  );
  const path = 'operator-apps/KeyValueStore.samples.berth.dev';
  const store = more => ({
    ...STORE,
    metadata: { name: 'sessions', namespace },
    spec: { replicas: 1, storage: { size: '1Gi' }, ...more },
  });
  await eventually(() => call('post', `${path}?dryRun=true`, store()));
  const { error } = await propose(
    'post',
    path,
    store({ password: 'hunter2' }),
    { status: 400 },
  );
  expect(error.findings).toMatchObject([{ field: 'spec.password' }]);
  await deliver(await propose('post', path, store()));

  await cluster.client.patch(
    { ...STORE, namespace, name: 'sessions' },
    { type: 'merge', body: { spec: { password: 'hunter2' } } },
  );
  const { manifest, revision } = await call(
    'get',
    `${path}/sessions?namespace=${namespace}`,
  );
  const pull = await propose(
    'put',
    `${path}/sessions?namespace=${namespace}&revision=${revision}`,
    {
      ...manifest,
      spec: { ...manifest.spec, replicas: 2 },
    },
  );
  expect(
    parse(await fileIn(pull, 'prod/keyvaluestore-sessions.yaml')).spec,
  ).toEqual(store({ replicas: 2 }).spec);
  expect(
    JSON.stringify([
      pull,
      await inForge(pull),
      await db('berth_pull_requests'),
    ]),
  ).not.toContain('hunter2');
});

it('ends an approved project request in a pull request, from its creation to its deletion', async () => {
  const requests = requestsOf(replicas[0]);
  const approve = async request => {
    const { body } = await requests.approve(request).expect(200);
    expect(body).toMatchObject({
      state: 'commit',
      pullRequest: { state: 'open' },
    });
    return body;
  };
  const ends = (request, state) =>
    eventually(async () =>
      expect((await requests.read(request)).state).toBe(state),
    );
  const made = await approve(
    await requests.create('shop-dev', project('mill')),
  );
  expect((await inForge(made.pullRequest)).body).toMatch(
    /shop-dev, approved by user:default\/platform-admin/,
  );
  expect(await cluster.client.find({ ...PAAS, name: 'mill' })).toBeUndefined();
  await merge(made.pullRequest);
  await ends(made, 'applied');

  const send = async input =>
    (await requests.send('shop-dev', input).expect(201)).body;
  const more = () =>
    requests
      .changeOf('mill', { quota: { 'limits.cpu': '3' } })
      .then(send)
      .then(approve);
  const withdrawn = await more();
  await requests.withdraw(withdrawn, 'shop-dev').expect(200);
  expect((await inForge(withdrawn.pullRequest)).state).toBe('closed');
  const closed = await more();
  await gitea.call(
    'PATCH',
    `${REPOSITORY}/pulls/${closed.pullRequest.number}`,
    { state: 'closed' },
  );
  await ends(closed, 'withdrawn');

  const deletion = await approve(
    await send({ action: 'delete', project: 'mill', confirm: ['mill'] }),
  );
  await merge(deletion.pullRequest);
  await ends(deletion, 'applied');
}, 120_000);

it('shows why a merged change does not arrive', async () => {
  const pull = await change('web', { port: 9090 });
  const { sha } = await gitea.call(
    'GET',
    `${REPOSITORY}/contents/prod/flaky.yaml`,
  );
  await gitea.call('PUT', `${REPOSITORY}/contents/prod/flaky.yaml`, {
    sha,
    content: btoa('a: ['),
  });
  await merge(pull);
  await reaches(pull, {
    state: 'merged',
    sync: { state: 'failed', error: expect.stringContaining('flaky.yaml') },
  });
  const subject = { cluster: 'local', ...pull.object };
  const { body } = await replicas[0]
    .as('shop-dev')
    .post('/health/query')
    .send({ subject });
  expect(body.problems).toMatchObject([
    { title: 'Sync from Git fails', level: 'warning' },
  ]);
});
