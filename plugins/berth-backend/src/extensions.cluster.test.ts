import {
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import { actionsRegistryServiceMock } from '@backstage/backend-test-utils/alpha';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import {
  kubernetesAuthStrategyExtensionPoint,
  kubernetesClusterSupplierExtensionPoint,
  kubernetesFetcherExtensionPoint,
  kubernetesObjectsProviderExtensionPoint,
  kubernetesRouterExtensionPoint,
  kubernetesServiceLocatorExtensionPoint,
} from '@backstage/plugin-kubernetes-node';
import { eventually, install } from '@berth/local-cluster';
import {
  component,
  startBackend,
  startBerthCluster,
} from './__testUtils__/harness';
import { ID, namesIn, problemsIn, query } from './__testUtils__/workloads';

let cluster;
let backend;
beforeAll(async () => {
  cluster = await startBerthCluster();
  await install(cluster.client, [
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'web', namespace: 'default', labels: { [ID]: 'web' } },
      spec: { containers: [{ name: 'a', image: 'a' }] },
    },
  ]);
});
afterEach(() => backend?.stop());
afterAll(() => cluster.stop());

let count = 0;
const moduleOn = (point, use) =>
  createBackendModule({
    pluginId: 'kubernetes',
    moduleId: `test-${++count}`,
    register: env =>
      env.registerInit({
        deps: { point },
        init: async deps => use(deps.point),
      }),
  });
async function start(features, config) {
  backend = undefined;
  backend = await startBackend({
    clusters: [cluster.details],
    entities: [component('web')],
    features,
    ...config,
  });
}
const clustersIn = ({ body }) => body.items.map(item => item.cluster.name);

it('takes clusters from a supplier and a service locator that build on the defaults', async () => {
  await start([
    moduleOn(kubernetesClusterSupplierExtensionPoint, point =>
      point.addClusterSupplier(async ({ getDefault }) => ({
        getClusters: async options =>
          (await (await getDefault()).getClusters(options)).flatMap(details =>
            ['a', 'b'].map(name => ({ ...details, name })),
          ),
      })),
    ),
    moduleOn(kubernetesServiceLocatorExtensionPoint, point =>
      point.addServiceLocator(async ({ getDefault }) => ({
        getClustersByEntity: async (...args) => ({
          clusters: (
            await (await getDefault()).getClustersByEntity(...args)
          ).clusters.slice(1),
        }),
      })),
    ),
  ]);
  expect(clustersIn(await query(backend, 'web'))).toEqual(['b']);
});

it('adds an auth strategy beside the built-in ones, and treats it as per-user unless config shares it', async () => {
  const strategy = {
    getCredential: async (_details, auth) => ({
      type: 'bearer token',
      token: auth.vault ?? cluster.details.serviceAccountToken,
    }),
    validateCluster: () => [],
    presentAuthMetadata: () => ({ realm: 'a' }),
  };
  const features = [
    moduleOn(kubernetesAuthStrategyExtensionPoint, point =>
      point.addAuthStrategy('vault', strategy),
    ),
  ];
  const clusters = [
    { ...cluster.details, authProvider: 'vault' },
    { ...cluster.details, name: 'plain' },
  ];
  await start(features, { clusters });
  expect((await backend.as('ada').get('/clusters')).body.items[0].auth).toEqual(
    { realm: 'a' },
  );
  expect(problemsIn(await query(backend, 'web'))).toEqual([]);
  expect(
    problemsIn(await query(backend, 'web', { auth: { vault: 'wrong' } })),
  ).toEqual([expect.stringContaining('refuses the credential')]);

  await backend.stop();
  await start(features, {
    clusters,
    berth: { sharedAuthProviders: ['vault'] },
  });
  expect(
    problemsIn(await query(backend, 'web', { auth: { vault: 'wrong' } })),
  ).toEqual([]);
});

it('reads through a fetcher, and still checks what the user may see', async () => {
  const fetcher = moduleOn(kubernetesFetcherExtensionPoint, point =>
    point.addFetcher(async ({ getDefault }) => {
      const inner = await getDefault();
      return {
        ...inner,
        fetchObjectsForService: params =>
          inner.fetchObjectsForService({ ...params, labelSelector: undefined }),
      };
    }),
  );
  await start([fetcher], {
    berth: { clusters: { local: { selfService: true } } },
  });
  await eventually(async () => {
    const reply = await query(backend, 'web', { user: 'platform-admin' });
    expect(namesIn(reply, 'services')).toContain('kubernetes');
    expect(reply.body.items[0].podMetrics).toMatchObject([
      { memory: { currentUsage: `${16 * 2 ** 20}` } },
    ]);
  });
  expect(namesIn(await query(backend, 'web'), 'pods')).toEqual([]);
});

it('answers through an objects provider, also on a route that a router adds', async () => {
  await start([
    moduleOn(kubernetesObjectsProviderExtensionPoint, point =>
      point.addObjectsProvider(async ({ getDefault }) => ({
        getKubernetesObjectsByEntity: async (...args) => ({
          items: (
            await (await getDefault()).getKubernetesObjectsByEntity(...args)
          ).items.map(item => ({ ...item, cluster: { name: 'renamed' } })),
        }),
      })),
    ),
    moduleOn(kubernetesRouterExtensionPoint, point =>
      point.addRouter(({ getDefault, objectsProvider }) =>
        getDefault().get('/more', async (_request, response) =>
          response.json(
            await objectsProvider.getKubernetesObjectsByEntity(
              { entity: component('web'), auth: {} },
              { credentials: mockCredentials.user() },
            ),
          ),
        ),
      ),
    ),
  ]);
  expect([
    clustersIn(await query(backend, 'web')),
    clustersIn(await backend.as('ada').get('/more')),
  ]).toEqual([['renamed'], ['renamed']]);
});

it('refuses a second registration, and a strategy with a hyphen', async () => {
  await expect(
    start(
      [1, 2].map(() =>
        moduleOn(kubernetesFetcherExtensionPoint, point =>
          point.addFetcher({}),
        ),
      ),
    ),
  ).rejects.toThrow('Two modules add');
  await expect(
    start([
      moduleOn(kubernetesAuthStrategyExtensionPoint, point =>
        point.addAuthStrategy('a-b', {}),
      ),
    ]),
  ).rejects.toThrow('has a hyphen');
});

it('offers the two actions', async () => {
  const registry = actionsRegistryServiceMock();
  await start([
    createServiceFactory({
      service: actionsRegistryServiceRef,
      deps: {},
      factory: () => registry,
    }),
  ]);
  const invoke = async (name, input) =>
    (
      await registry.invoke({
        id: `test:${name}`,
        input,
        credentials: mockCredentials.user(),
      })
    ).output;
  expect(await invoke('get-kubernetes-clusters', {})).toEqual({
    clusters: [{ name: 'local' }],
  });
  expect(
    namesIn(
      {
        body: await invoke('get-kubernetes-resources-for-entity', {
          name: 'web',
        }),
      },
      'pods',
    ),
  ).toEqual(['web']);
});
