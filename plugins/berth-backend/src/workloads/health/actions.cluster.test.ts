import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import mcpPlugin from '@backstage/plugin-mcp-actions-backend';
import { eventually } from '@berth/local-cluster';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { tenantIn } from '../../__testUtils__/applicationFixtures';
import {
  component,
  EVERYTHING_ON,
  paasIsReady,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import { paas, paasConfig } from '../../__testUtils__/paasFixtures';

const HEALTH = 'kubernetes.get-entity-health';
const ATTENTION = 'kubernetes.list-what-needs-attention';

let cluster;
let backend;
const clients = [];

const deniesWen = createServiceFactory({
  service: coreServices.permissions,
  deps: {},
  factory: () => ({
    authorize: async (requests, { credentials: { principal } }) =>
      requests.map(() => ({
        result:
          principal.userEntityRef === 'user:default/wen' ? 'DENY' : 'ALLOW',
      })),
  }),
});

async function connectAs(user) {
  const client = new Client({ name: 'test', version: '1' });
  const Authorization = mockCredentials.user.header(`user:default/${user}`);
  await client.connect(
    new StreamableHTTPClientTransport(new URL('mcp-actions/v1', backend.url), {
      requestInit: { headers: { Authorization } },
    }),
  );
  clients.push(client);
  return client;
}

async function ask(user, name, input = {}) {
  const client = await connectAs(user);
  const { content, isError } = await client.callTool({
    name,
    arguments: input,
  });
  if (isError) throw new Error(content[0].text);
  return JSON.parse(content[0].text.replace(/^```json|```$/g, ''));
}

beforeAll(async () => {
  cluster = await startBerthCluster({ objects: [paasConfig()] });
  backend = await startBackend({
    backend: { actions: { pluginSources: ['kubernetes'] } },
    clusters: [
      cluster.details,
      { ...cluster.details, name: 'locked', serviceAccountToken: 'expired' },
    ],
    berth: { clusters: { local: EVERYTHING_ON } },
    entities: [
      component('web', {
        'backstage.io/kubernetes-label-selector': 'app=web',
        'backstage.io/kubernetes-namespace': 'shop-dev',
      }),
    ],
    features: [mcpPlugin, deniesWen],
  });
  await cluster.client.create(paas('shop'));
  await paasIsReady(cluster.client, 'shop');
  const shop = await tenantIn(cluster.client, 'shop-dev');
  await shop.app('web', {
    replicas: 1,
    resources: { limits: { cpu: '100m' } },
    podSettings: { annotations: { 'berth.dev/simulate': 'image-pull' } },
  });
});
afterAll(async () => {
  await Promise.all(clients.map(client => client.close()));
  await backend.stop();
  await cluster.stop();
});

it('offers both as tools that only read', async () => {
  const { tools } = await (await connectAs('shop-dev')).listTools();
  for (const wanted of [HEALTH, ATTENTION])
    expect(tools.find(({ name }) => name === wanted).annotations).toMatchObject(
      {
        readOnlyHint: true,
        destructiveHint: false,
      },
    );
});

it('says what is wrong with an entity, and names one that does not exist', async () => {
  await eventually(async () => {
    const { state, problems } = await ask('shop-dev', HEALTH, { name: 'web' });
    expect(state).toBe('degraded');
    expect(problems[0]).toMatchObject({
      cluster: 'local',
      cause: expect.stringContaining('shop/web:1'),
      nextStep: expect.any(String),
    });
  });
  await expect(ask('shop-dev', HEALTH, { name: 'wbe' })).rejects.toThrow(
    'component:default/wbe',
  );
});

it('lists what needs attention, and says which cluster it could not read', async () => {
  const { items, total, unread } = await ask('shop-dev', ATTENTION);
  expect(items).toMatchObject([
    { object: { name: 'web' }, project: 'shop', state: 'degraded' },
  ]);
  expect(total).toBe(1);
  expect(unread).toEqual([expect.stringMatching(/^locked: /)]);
  expect(
    await ask('shop-dev', ATTENTION, { cluster: 'local', project: 'mill' }),
  ).toEqual({
    items: [],
    total: 0,
    unread: [],
  });
});

it('shows a stranger nothing', async () => {
  expect(await ask('billing-dev', ATTENTION)).toMatchObject({
    items: [],
    total: 0,
  });
  expect(await ask('billing-dev', HEALTH, { name: 'web' })).toMatchObject({
    state: 'unknown',
    problems: [],
  });
});

it('is neither shown nor run for a user whom the policy denies', async () => {
  expect((await (await connectAs('wen')).listTools()).tools).toEqual([]);
  await expect(ask('wen', ATTENTION)).rejects.toThrow('not found');
});
