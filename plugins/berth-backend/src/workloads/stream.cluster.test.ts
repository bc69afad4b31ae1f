import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { eventually, install } from '@berth/local-cluster';
import {
  component,
  startBackend,
  startBerthCluster,
} from '../__testUtils__/harness';
import { grant, ID, namesIn, query } from '../__testUtils__/workloads';

const configMap = (name, data) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'default', labels: { [ID]: 'web' } },
  data,
});

let cluster;
let backend;
beforeAll(async () => {
  cluster = await startBerthCluster({
    controllers: false,
    standIns: true,
    objects: [
      configMap('first'),
      {
        apiVersion: 'v1',
        kind: 'ResourceQuota',
        metadata: { name: 'quota', namespace: 'default' },
      },
    ],
  });
});
afterEach(() => backend.stop());
afterAll(() => cluster.stop());

/** Opens a stream, and folds its messages as a page would. */
async function watch(config, user = 'ada') {
  backend = await startBackend({
    clusters: [cluster.details],
    entities: [component('web'), component('other')],
    ...config,
  });
  const response = await fetch(`${backend.url}/resources/workloads/stream`, {
    method: 'POST',
    headers: {
      Authorization: mockCredentials.user.header(`user:default/${user}`),
      'Content-Type': 'application/json',
    },
    body: JSON.stringify({ entityRef: 'component:default/web' }),
  });
  const view = {
    messages: [],
    objects: new Map(),
    names: () =>
      [...view.objects.values()].map(({ metadata }) => metadata.name).sort(),
  };
  view.ended = (async () => {
    let rest = '';
    for await (const text of response.body.pipeThrough(
      new TextDecoderStream(),
    )) {
      const lines = (rest + text).split('\n');
      rest = lines.pop();
      for (const message of lines.map(line => JSON.parse(line))) {
        view.messages.push(message);
        message.changed?.forEach(({ object }) =>
          view.objects.set(object.metadata.uid, object),
        );
        message.removed?.forEach(uid => view.objects.delete(uid));
      }
    }
    return view.messages.at(-1);
  })().catch(error => error);
  await eventually(() => expect(view.names()).toEqual(['first', 'quota']));
  return view;
}

it("sends everything once, with the namespace's quota, and then only what changes", async () => {
  const view = await watch();
  expect(view.messages[0]).toEqual({
    type: 'searched',
    searched: {
      labelSelector: `${ID}=web`,
      namespaces: [],
      clusters: ['local'],
    },
  });
  await install(cluster.client, [configMap('second')]);
  await eventually(() => expect(view.names()).toContain('second'));
  expect(
    view.messages.findLast(({ type }) => type === 'cluster').changed,
  ).toHaveLength(1);
  await cluster.client.delete({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    name: 'second',
    namespace: 'default',
  });
  await eventually(() => expect(view.names()).toEqual(['first', 'quota']));
});

it('takes objects back when RBAC no longer shows them', async () => {
  await grant(cluster, 'ada', { subject: { kind: 'User', name: 'ada' } });
  const view = await watch({
    berth: { clusters: { local: { selfService: true } } },
  });
  await cluster.client.delete({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRoleBinding',
    name: 'ada',
  });
  await eventually(() => expect(view.names()).toEqual([]));
  expect(view.messages.findLast(({ errors }) => errors).errors).toMatchObject([
    { message: expect.stringMatching(/^You may not see its objects/) },
  ]);
});

it('asks the policy about each entity where config says so, and ends when it withdraws one', async () => {
  const owned = new Set(['component:default/web']);
  const authorize = async requests =>
    requests.map(({ resourceRef }) => ({
      result: !resourceRef || owned.has(resourceRef) ? 'ALLOW' : 'DENY',
    }));
  const view = await watch({
    berth: { workloads: { entityPermission: true } },
    features: [mockServices.permissions.mock({ authorize }).factory],
  });
  expect((await query(backend, 'other')).body.error.message).toContain(
    'berth.workloads.read on component:default/other',
  );
  owned.clear();
  expect(await view.ended).toMatchObject({ type: 'end', reconnect: false });
});

it("ends when the user's token does", async () => {
  const expiresAt = new Date(Date.now() + 3_600_000);
  const credentials = async () => ({ ...mockCredentials.user(), expiresAt });
  const view = await watch({
    features: [
      createServiceFactory({
        service: coreServices.httpAuth,
        deps: {},
        factory: () => ({ credentials }),
      }),
    ],
  });
  expiresAt.setTime(Date.now());
  expect(await view.ended).toMatchObject({ type: 'end', reconnect: true });
});

it('brings the routes and claims that carry no label, as far as they may be read, and a query does not', async () => {
  const object = (apiVersion, kind, name, spec, labels) => ({
    apiVersion,
    kind,
    metadata: { name, namespace: 'default', labels },
    spec,
  });
  const route = (name, service) =>
    object('gateway.networking.k8s.io/v1', 'HTTPRoute', name, {
      rules: [{ backendRefs: [{ name: service }] }],
    });
  const claim = name =>
    object('v1', 'PersistentVolumeClaim', name, {
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    });
  const subject = { kind: 'User', name: 'kim' };
  await grant(cluster, 'kim', {
    subject,
    resources: [
      'configmaps',
      'resourcequotas',
      'services',
      'deployments',
      'routings',
    ],
  });
  const serviceAccountToken = await grant(cluster, 'everything', {
    verbs: ['*'],
  });
  const view = await watch(
    {
      clusters: [{ ...cluster.details, serviceAccountToken }],
      berth: { clusters: { local: { selfService: true } } },
    },
    'kim',
  );
  const labels = { [ID]: 'web' };
  await install(cluster.client, [
    route('door', 'front'),
    route('other-door', 'other'),
    claim('data'),
    claim('other-data'),
    object('networking.k8s.io/v1', 'Ingress', 'gate', {
      defaultBackend: { service: { name: 'front', port: { number: 80 } } },
    }),
    object('v1', 'Service', 'front', { ports: [{ port: 80 }] }, labels),
    object(
      'apps/v1',
      'Deployment',
      'server',
      {
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: {
            containers: [{ name: 'web', image: 'web:1' }],
            volumes: [
              { name: 'data', persistentVolumeClaim: { claimName: 'data' } },
            ],
          },
        },
      },
      labels,
    ),
    object('skiperator.kartverket.no/v1alpha1', 'Routing', 'site', {
      hostname: 'example.com',
      routes: [{ pathPrefix: '/', targetApp: 'front' }],
    }),
  ]);
  const open = ['first', 'front', 'quota', 'server', 'site'];
  await eventually(() => expect(view.names()).toEqual(open));
  expect(view.messages.flatMap(({ errors = [] }) => errors)).toEqual([]);

  await grant(cluster, 'kim-all', { subject });
  await eventually(() =>
    expect(view.names()).toEqual([...open, 'data', 'door', 'gate'].sort()),
  );
  expect(
    namesIn(await query(backend, 'web', { user: 'kim' }), 'ingresses'),
  ).toEqual([]);
});
