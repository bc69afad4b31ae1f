import { mockServices } from '@backstage/backend-test-utils';
import {
  FieldFormatEntityPolicy,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { PageLinks } from '@berth/plugin-berth-common';
import { BerthEntityProvider } from './BerthEntityProvider';

const app = (project, name = 'api', more = {}) => ({
  name,
  namespace: `${project}-dev`,
  project,
  owner: `group:default/${project}`,
  labelSelector: 'a=b',
  urls: [],
  calls: [],
  ...more,
});
const inventory = (...applications) => ({
  applications,
  projects: [...new Set(applications.map(({ project }) => project))].map(
    name => ({
      name,
      owner: `group:default/${name}`,
    }),
  ),
});

/** Each call reads `clusters` again, and gives the catalog's entities by reference. */
function catalogOf(clusters, registered = [], catalog = {}) {
  const provider = new BerthEntityProvider({
    berth: {
      async call(id, { cluster }) {
        if (id === 'listSelfServiceClusters')
          return { items: Object.keys(clusters).map(name => ({ name })) };
        const found = clusters[cluster];
        if (!found) throw new Error('unreachable');
        return id === 'listHealth' ? { items: found.health ?? [] } : found;
      },
    },
    registered: async () => registered,
    links: new PageLinks({}, 'https://portal.example.com/'),
    logger: mockServices.logger.mock(),
    runner: { run: ({ fn }) => fn() },
  });
  const applyMutation = async ({ type, entities, added }) => {
    if (type === 'full')
      Object.keys(catalog).forEach(ref => delete catalog[ref]);
    for (const { entity } of entities ?? added)
      catalog[stringifyEntityRef(entity)] = entity;
  };
  return () => provider.connect({ applyMutation }).then(() => catalog);
}

it("keeps teams' apps apart, and makes one Component of an app on three clusters", async () => {
  const calls = [{ name: 'api', namespace: 'billing-dev' }];
  const catalog = await catalogOf({
    a: inventory(
      app('shop', 'api', { urls: ['https://a.example.com'] }),
      app('billing'),
    ),
    b: inventory(app('shop', 'api', { calls })),
    c: inventory(app('shop', 'api', { calls })),
  })();
  expect(Object.keys(catalog)).toEqual([
    'system:default/shop',
    'system:default/billing',
    'component:shop-dev/api',
    'component:billing-dev/api',
  ]);
  const { spec, metadata } = catalog['component:shop-dev/api'];
  expect(spec).toMatchObject({
    owner: 'group:default/shop',
    system: 'system:default/shop',
    dependsOn: ['component:billing-dev/api'],
  });
  expect(metadata.links.map(({ url }) => url)).toEqual([
    'https://a.example.com',
    ...['a', 'b', 'c'].map(
      cluster =>
        `https://portal.example.com/applications/${cluster}/shop-dev/application/api`,
    ),
  ]);
});

it('makes one Component of an app in two environments, under the name that it had in the first', async () => {
  const inEnvironment = (environment, createdAt) =>
    app('shop', 'api', {
      namespace: `shop-${environment}`,
      environment,
      createdAt,
      labelSelector: `name=api,namespace=shop-${environment}`,
    });
  const calls = [{ name: 'api', namespace: 'shop-dev' }];
  const catalog = await catalogOf({
    a: inventory(
      inEnvironment('dev', '2026-02'),
      app('shop', 'web', { calls }),
    ),
    b: inventory(inEnvironment('prod', '2026-01')),
  })();
  expect(Object.keys(catalog)).toEqual([
    'system:default/shop',
    'component:shop-prod/api',
    'component:shop-dev/web',
  ]);
  expect(catalog['component:shop-prod/api'].metadata.annotations).toMatchObject(
    {
      'backstage.io/kubernetes-label-selector':
        'name=api,namespace in (shop-dev,shop-prod)',
      'backstage.io/kubernetes-namespace': 'shop-dev,shop-prod',
      'berth.dev/project': 'shop',
    },
  );
  expect(catalog['component:shop-dev/web'].spec.dependsOn).toEqual([
    'component:shop-prod/api',
  ]);
});

it('removes nothing while a cluster is away, also after a restart', async () => {
  const clusters = {
    a: inventory(app('shop'), app('billing')),
    b: inventory(app('shop')),
  };
  const refresh = catalogOf(clusters);
  const catalog = await refresh();
  const before = JSON.stringify(catalog);
  clusters.a = undefined;
  expect(JSON.stringify(await refresh())).toBe(before);
  const restarted = catalogOf(clusters, [], catalog);
  expect(Object.keys(await restarted())).toContain('component:billing-dev/api');
  clusters.a = inventory();
  expect(Object.keys(await restarted())).toEqual([
    'system:default/shop',
    'component:shop-dev/api',
  ]);
});

it.each([
  ['its owner', { owner: 'shop' }, {}],
  [
    'its namespace',
    { owner: 'a:' },
    { 'backstage.io/kubernetes-namespace': 'shop-dev' },
  ],
])(
  'gives way to a registered Component with its id and %s',
  async (_what, spec, annotations) => {
    const metadata = {
      name: 'shop-api',
      annotations: { 'backstage.io/kubernetes-id': 'api', ...annotations },
    };
    const calls = [{ name: 'api', namespace: 'shop-dev' }];
    const catalog = await catalogOf(
      { a: inventory(app('shop'), app('billing', 'api', { calls })) },
      [{ kind: 'Component', metadata, spec }],
    )();
    expect(catalog['component:shop-dev/api']).toBeUndefined();
    expect(catalog['component:billing-dev/api'].spec.dependsOn).toEqual([
      'component:default/shop-api',
    ]);
  },
);

const other = (type, crd, kind, name = 'api') => ({
  type,
  crd,
  kind,
  name,
  apiVersion: `${crd.replace(/^\w+\./, '')}/v1`,
  namespace: 'shop-dev',
  project: 'shop',
  owner: 'group:default/shop',
});
const helmApp = name =>
  other('HelmApp', 'apps.application.giantswarm.io', 'App', name);

it("makes Components of Helm apps and operator apps that have an Application's name", async () => {
  const otherApps = [
    helmApp(),
    other('OperatorApp', 'caches.example.com', 'Cache'),
  ];
  const catalog = await catalogOf({
    a: { ...inventory(app('shop')), otherApps },
    b: { ...inventory(), otherApps: [helmApp()] },
  })();
  expect(catalog['component:shop-dev/api'].spec.type).toBe('service');
  expect(catalog['component:shop-dev/api_helm']).toMatchObject({
    metadata: {
      title: 'api',
      annotations: {
        'berth.dev/subject': 'application.giantswarm.io/v1/App/shop-dev/api',
      },
      links: ['a', 'b'].map(cluster => ({
        url: `https://portal.example.com/layered-config/shop-dev/api?cluster=${cluster}`,
      })),
    },
    spec: {
      type: 'helm-app',
      owner: 'group:default/shop',
      system: 'system:default/shop',
    },
  });
  expect(catalog['component:shop-dev/api_cache'].metadata.links).toEqual([
    {
      title: 'Cache on a',
      url: 'https://portal.example.com/operators/apps/caches.example.com/api?cluster=a&namespace=shop-dev',
    },
  ]);
});

it('gives long names, and kinds of one name, entities of their own that the catalog takes', async () => {
  const otherApps = [
    ...['a', 'b'].map(end => helmApp('x'.repeat(252) + end)),
    ...['a', 'b'].map(group =>
      other('OperatorApp', `clusters.${group}.example.com`, 'Cluster'),
    ),
  ];
  const entities = Object.values(
    await catalogOf({ a: { ...inventory(), otherApps } })(),
  );
  expect(entities).toHaveLength(4);
  for (const entity of entities)
    await new FieldFormatEntityPolicy().enforce(entity);
});

it('links each address once, whatever serves it', async () => {
  const object = { kind: 'Application', namespace: 'shop-dev', name: 'api' };
  const addresses = ['https://a.example.com/', 'https://www.example.com/api'];
  const catalog = await catalogOf({
    a: {
      ...inventory(app('shop', 'api', { urls: ['https://a.example.com'] })),
      health: [
        { object, addresses },
        {
          object: { ...object, kind: 'Routing' },
          addresses: ['https://other.example.com'],
        },
      ],
    },
  })();
  expect(
    catalog['component:shop-dev/api'].metadata.links.map(({ url }) => url),
  ).toEqual([
    'https://a.example.com',
    'https://www.example.com/api',
    expect.stringContaining('portal.example.com'),
  ]);
});

it('removes nothing while a kind cannot be read', async () => {
  const clusters = { a: { ...inventory(), otherApps: [helmApp()] } };
  const refresh = catalogOf(clusters);
  await refresh();
  clusters.a = { ...inventory(), otherApps: [], unread: ['App: not in sync'] };
  expect(Object.keys(await refresh())).toEqual(['component:shop-dev/api_helm']);
});
