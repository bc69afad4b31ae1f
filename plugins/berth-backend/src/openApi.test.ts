import SwaggerParser from '@apidevtools/swagger-parser';
import { createBackendModule } from '@backstage/backend-plugin-api';
import { kubernetesRouterExtensionPoint } from '@backstage/plugin-kubernetes-node';
import { routes } from '@berth/plugin-berth-common';
import { faultsOfReply } from './__testUtils__/checkReplies';
import { startBackend } from './__testUtils__/harness';

const METHODS = ['get', 'post', 'put', 'patch', 'delete'];

let backend;
let document;
let layers;

beforeAll(async () => {
  const seesRouter = createBackendModule({
    pluginId: 'kubernetes',
    moduleId: 'sees-router',
    register: env =>
      env.registerInit({
        deps: { routers: kubernetesRouterExtensionPoint },
        init: async ({ routers }) =>
          routers.addRouter(({ getDefault }) => {
            const router = getDefault();
            layers = router.stack;
            return router;
          }),
      }),
  });
  backend = await startBackend({
    clusters: [
      {
        name: 'a',
        url: 'https://127.0.0.1:1',
        authProvider: 'serviceAccount',
        serviceAccountToken: 'a',
      },
    ],
    berth: { clusters: { a: { selfService: true } }, argocd: { token: 'a' } },
    features: [seesRouter],
  });
  document = (await backend.as('shop-dev').get('/openapi.json').expect(200))
    .body;
});
afterAll(() => backend.stop());

it('serves a valid document', async () => {
  await expect(
    SwaggerParser.validate(JSON.parse(JSON.stringify(document))),
  ).resolves.toMatchObject({ info: { title: 'Berth' } });
  const ids = Object.values(document.paths).flatMap(item =>
    METHODS.flatMap(method => (item[method] ? [item[method].operationId] : [])),
  );
  expect(ids).toStrictEqual([...new Set(ids.filter(Boolean))]);
});

it('describes every route that it serves, and no other', () => {
  const registered = layers.flatMap(({ route }) =>
    Object.keys(route?.methods ?? {}).flatMap(method =>
      [route.path]
        .flat()
        .map(path => `${method} ${path.replace(/:(\w+)/g, '{$1}')}`),
    ),
  );
  // A handler that is mounted on a prefix has no route, and takes all below it.
  const mounts = layers
    .filter(({ route, regexp }) => !route && !regexp.fast_slash)
    .map(({ regexp }) => regexp);
  const paths = Object.keys(document.paths);
  const described = paths
    .filter(path => !mounts.some(mount => mount.test(path)))
    .flatMap(path =>
      METHODS.filter(method => document.paths[path][method]).map(
        method => `${method} ${path}`,
      ),
    );
  expect(described.sort()).toEqual(registered.sort());
  expect(mounts.filter(mount => !paths.some(path => mount.test(path)))).toEqual(
    [],
  );
});

it.each([
  [{ items: [{ name: 'a' }] }, 200, 0],
  [{ items: [{ title: 'a' }] }, 200, 1],
  [{ items: [{ name: 'a', token: 'b' }] }, 200, 1],
  [{ items: [] }, 201, 1],
  [{ error: 'no' }, 403, 1],
])('checks in tests whether %j fits its schema', (reply, status, count) => {
  const route = { method: 'get', path: '/self-service/clusters' };
  const text = JSON.stringify(reply);
  expect(faultsOfReply({ ...route, status, text })).toHaveLength(count);
});

describe('a request that does not fit its schema', () => {
  const declared = Object.entries(routes).filter(([, it]) => !it.mountedAt);
  const fieldsRefused = async ({ method, path, query }, { body, ...given }) => {
    const required = (query?.required ?? []).map(key => [
      key,
      query.properties[key].enum?.[0] ?? 'a',
    ]);
    const { body: reply } = await backend
      .as('shop-dev')
      [method](path.replace(/:\w+/g, 'a'))
      .query({ ...Object.fromEntries(required), ...given })
      .send(body)
      .expect(400);
    expect(reply.error.message).not.toMatch(/pattern|schema|#\//);
    for (const { field } of reply.error.findings)
      expect(reply.error.message).toContain(field);
    return reply.error.findings.map(({ field }) => field);
  };
  const fieldsOf = part =>
    declared.flatMap(([id, route]) =>
      Object.keys(route[part]?.properties ?? {}).map(key => [id, key, route]),
    );

  it.each(fieldsOf('query'))(
    'to %s names the parameter %s',
    async (_id, key, route) => {
      expect(await fieldsRefused(route, { [key]: ['a', 'b'] })).toEqual([key]);
    },
  );

  it.each(fieldsOf('body'))(
    'to %s names the field %s',
    async (_id, key, route) => {
      const wrong = route.body.properties[key].type === 'boolean' ? 'a' : true;
      expect(await fieldsRefused(route, { body: { [key]: wrong } })).toContain(
        key,
      );
    },
  );

  it('is told first that its cluster is of no use', async () => {
    const { body } = await backend
      .as('shop-dev')
      .post('/clusters/b/project-requests')
      .send({});
    expect(body.error.message).toBe('There is no cluster "b"');
  });

  it.each([
    [routes.listProjects, { limit: '-1' }],
    [routes.listProjects, { offset: '1.5' }],
    [routes.listProjects, { search: 'a'.repeat(201) }],
    [routes.listProjectRequests, { open: 'yes' }],
    [routes.readLog, { container: '../x' }],
    [routes.listEvents, { uid: 'a,b=c' }],
  ])('says which value is wrong (%#)', async (route, query) => {
    expect(await fieldsRefused(route, query)).toEqual(Object.keys(query));
  });
});

describe('a dry run', () => {
  const REFUSED = /(dry run|dryRun).*nothing was changed/i;
  const operations = () =>
    Object.entries(document.paths).flatMap(([path, item]) =>
      METHODS.filter(method => method !== 'get' && item[method]).map(
        method => ({
          name: `${method} ${path}`,
          isProxy: path.startsWith('/proxy/'),
          isReadOnly: Boolean(item[method]['x-read-only']),
          hasDryRun: JSON.stringify(item[method].parameters ?? []).includes(
            'parameters/dryRun',
          ),
          // There is no such cluster, so a call that passes the guard ends at once, with another error.
          call: query =>
            backend
              .as('shop-dev')
              [method](`${path.replace(/{\w+}/g, 'x')}?${query}`),
        }),
      ),
    );
  const refusing = async (all, ask) => {
    const names = [];
    for (const { name, call } of all) {
      const { status, body } = await ask(call);
      if (status === 400 && REFUSED.test(body.error?.message)) names.push(name);
    }
    return names;
  };
  const namesOf = all => all.map(({ name }) => name);

  it('is refused by exactly the writing routes that do not describe one', async () => {
    const without = operations().filter(it => !it.isReadOnly && !it.hasDryRun);
    expect(namesOf(without)).toContain(
      'post /clusters/{cluster}/project-requests/{id}/approve',
    );
    const own = operations().filter(({ isProxy }) => !isProxy);
    expect(await refusing(own, call => call('dryRun=true'))).toEqual(
      namesOf(without.filter(({ isProxy }) => !isProxy)),
    );
    expect(await refusing(own, call => call('dryRun=false'))).toEqual([]);
  });

  it.each([
    ...[
      'dryRun=All',
      'dryRun=1',
      'dryRun=True',
      'dryRun',
      'dryRun=true&dryRun=true',
      'dryRun=false&dryRun=true',
      'dryRun[]=true',
      'dryrun=true',
      'dry-run=server',
      'dry_run=true',
    ].map(query => [`?${query}`, call => call(query)]),
    ['the 1,001st parameter', call => call(`${'a&'.repeat(1000)}dryRun=1`)],
    ['a JSON body', call => call('').send({ dryRun: true })],
    ['a form', call => call('').type('form').send('{"dryRun": ["All"]}')],
    ['a header', call => call('').set('X-Dry-Run', 'true')],
  ])('is refused by every writing route as %s', async (_how, ask) => {
    const writing = operations().filter(it => !it.isReadOnly && !it.isProxy);
    expect(await refusing(writing, ask)).toEqual(namesOf(writing));
  });
});
