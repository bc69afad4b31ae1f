import { mockServices } from '@backstage/backend-test-utils';
import { ApplicationEntityProvider } from './ApplicationEntityProvider';

const app = namespace => ({ name: 'api', namespace, labelSelector: 'a=b' });

it("keeps teams' apps apart, merges one app's clusters, and removes nothing while a cluster is away", async () => {
  const apps = { one: [app('shop'), app('billing')], two: [app('shop')] };
  const get = async path => {
    if (path === '/self-service/clusters')
      return { items: Object.keys(apps).map(name => ({ name })) };
    const items = apps[path.split('/')[2]];
    if (!items) throw new Error('unreachable');
    return { items };
  };
  const catalog = new Set();
  const applyMutation = async ({ type, entities, added }) => {
    if (type === 'full') catalog.clear();
    for (const { entity } of entities ?? added)
      catalog.add(`${entity.metadata.namespace}/${entity.metadata.name}`);
  };
  const provider = new ApplicationEntityProvider({
    get,
    logger: mockServices.logger.mock(),
    runner: { run: ({ fn }) => fn() },
  });
  const refresh = () =>
    provider.connect({ applyMutation }).then(() => [...catalog]);

  expect(await refresh()).toEqual(['shop/api', 'billing/api']);
  apps.one = undefined;
  expect(await refresh()).toEqual(['shop/api', 'billing/api']);
  apps.one = [];
  expect(await refresh()).toEqual(['shop/api']);
});
