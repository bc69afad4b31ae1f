import { eventually, install, schemalessCrd } from '@berth/local-cluster';
import { RESTRICTED } from './ownersPolicy';
import { componentObjects, ID, startCluster } from './scenario';
import { startPortal } from './startPortal';

const WIDGETS = { group: 'example.com', apiVersion: 'v1', plural: 'widgets' };
const RBAC = 'rbac.authorization.k8s.io';
const metadata = { name: 'web', namespace: 'default', labels: { [ID]: 'web' } };

let cluster;
let portals;

beforeAll(async () => {
  cluster = await startCluster({
    objects: [schemalessCrd('example.com/v1', 'Widget')],
  });
  await install(cluster.client, [
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRole',
      metadata: { name: 'more' },
      rules: [
        {
          apiGroups: ['', 'example.com'],
          resources: ['secrets', 'widgets'],
          verbs: ['list', 'watch'],
        },
      ],
    },
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'ClusterRoleBinding',
      metadata: { name: 'more' },
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'more' },
      subjects: [
        { kind: 'ServiceAccount', name: 'berth', namespace: 'berth-system' },
      ],
    },
    ...componentObjects('web', 'default'),
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { a: '1' } },
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata,
      stringData: { password: 'hunter2' },
    },
    {
      apiVersion: 'example.com/v1',
      kind: 'Widget',
      metadata,
      spec: { size: 1 },
    },
  ]);
  const options = {
    cluster: {
      ...cluster.entry,
      title: 'Local',
      dashboardUrl: 'https://dashboard.example.com',
    },
    components: {
      web: { [ID]: 'web' },
      selected: {
        'backstage.io/kubernetes-label-selector': `${ID} in (web,other)`,
        'backstage.io/kubernetes-namespace': 'default',
      },
      nothing: {},
      theirs: { [ID]: 'web' },
    },
    foreign: ['theirs'],
    kubernetes: {
      customResources: [WIDGETS],
      objectTypes: [
        'pods',
        'services',
        'configmaps',
        'deployments',
        'replicasets',
        'jobs',
        'secrets',
      ],
    },
  };
  portals = await Promise.all(
    ['berth', 'stock'].map(backend =>
      startPortal({
        ...options,
        backend,
        berth: { workloads: { entityPermission: true } },
      }),
    ),
  );
}, 180_000);
afterAll(async () => {
  await Promise.all(portals?.map(portal => portal.stop()) ?? []);
  await cluster.stop();
});

/** Berth adds fields, and leaves out `managedFields`. Groups come in no promised order. */
function comparable(text) {
  return JSON.parse(text, (key, value) => {
    if (['managedFields', 'searched', 'request', 'stack'].includes(key))
      return undefined;
    if (key === 'error') return value.name;
    if (key === 'resources' && value[0]?.resources)
      return value.toSorted((a, b) => a.type.localeCompare(b.type));
    return value?.metadata?.uid && value.kind !== 'Widget'
      ? { ...value, apiVersion: undefined, kind: undefined }
      : value;
  });
}

async function ask(portal, path, body, user = 'ada') {
  const headers = {
    ...(await portal.signIn(user)),
    'Content-Type': 'application/json',
  };
  const response = await fetch(`${portal.url}/api/kubernetes${path}`, {
    method: body ? 'POST' : 'GET',
    headers,
    body: JSON.stringify(body),
  });
  return { status: response.status, body: comparable(await response.text()) };
}

const entityRef = 'component:default/web';
const entity = name => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: { name, namespace: 'default' },
});

it.each([
  ['/resources/workloads/query', { entityRef, auth: {} }, '"podMetrics":[{'],
  [
    '/resources/workloads/query',
    { entityRef: 'component:default/selected', auth: {} },
    '"password":"***"',
  ],
  [
    '/resources/workloads/query',
    { entityRef: 'component:default/nothing', auth: {} },
    '"items":[]',
  ],
  [
    '/resources/workloads/query',
    { entityRef: 'component:default/unknown', auth: {} },
    'InputError',
  ],
  ['/resources/workloads/query', { auth: {} }, 'InputError'],
  [
    '/resources/custom/query',
    { entityRef, auth: {}, customResources: [WIDGETS] },
    '"kind":"Widget"',
  ],
  [
    '/resources/custom/query',
    { entityRef, auth: {}, customResources: [] },
    'InputError',
  ],
  ['/services/web', { entity: entity('web') }, '"readyReplicas":3'],
  ['/services/unknown', { entity: entity('unknown') }, 'NotAllowedError'],
  ['/clusters', undefined, '"authProvider":"serviceAccount"'],
  ['/proxy/api/v1/namespaces/default/services', undefined, 'ServiceList'],
])('answers %s %j as the stock backend does', (path, body, witness) =>
  eventually(async () => {
    const [berth, stock] = await Promise.all(
      portals.map(portal => ask(portal, path, body)),
    );
    expect(berth).toEqual(stock);
    expect(JSON.stringify(berth.body)).toContain(witness);
  }),
);

it('shows only the workloads of entities that the user owns, under a conditional policy', async () => {
  const statusFor = async (route, name) =>
    (
      await ask(portals[0], `/resources/workloads/${route}`, {
        entityRef: `component:default/${name}`,
        auth: {},
      })
    ).status;
  expect(await statusFor('query', 'web')).toBe(200);
  expect(await statusFor('query', 'theirs')).toBe(403);
  expect(await statusFor('stream', 'theirs')).toBe(403);
});

it('finds for each of many callers at once only what the catalog shows them', async () => {
  const cases = [
    ['bo', 'web', 200],
    ['bo', 'unknown', 400],
    ['bo', 'nothing', 200],
    // The catalog shows it, and the policy on workloads then refuses.
    ['bo', 'theirs', 403],
    [RESTRICTED, 'web', 200],
    [RESTRICTED, 'theirs', 400],
  ];
  const found = await Promise.all(
    cases.map(async ([user, name]) => {
      const body = { entityRef: `component:default/${name}`, auth: {} };
      const path = '/resources/workloads/query';
      return [user, name, (await ask(portals[0], path, body, user)).status];
    }),
  );
  expect(found).toEqual(cases);
});
