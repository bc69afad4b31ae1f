import { eventually } from '@berth/local-cluster';
import { CONFIG_MAP, logger, useCluster } from '../__testUtils__/useCluster';
import { Applier } from '../apply/Applier';
import { refOf } from '../objects/identity';
import { ContentCache } from './ContentCache';
import { NotSyncedError } from './Informer';
import { WatchCache } from './WatchCache';

const t = useCluster();

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const LARGE = 'x'.repeat(100_000);
const scope = () => ({ ...CONFIG_MAP, namespace: t.namespace });
const isRead = ({ query }) => query.has('fieldSelector');
const reads = () => t.proxy.requests.filter(isRead).length;
const edit = (name, data) =>
  t.admin.patch(t.ref(CONFIG_MAP, name), { type: 'merge', body: { data } });

function start(
  contents = new ContentCache({ kinds: [CONFIG_MAP], maxBytes: 500_000 }),
) {
  const cache = new WatchCache({ client: t.client, logger, contents });
  t.afterTest(() => cache.stop());
  const find = name => cache.find(scope(), name, t.namespace);
  return { cache, contents, find };
}

it('holds no content of what nobody reads, even in annotations, whether listed, watched or written', async () => {
  const create = name =>
    t.admin.create(
      t.configMap(
        name,
        { values: LARGE },
        { labels: { app: name }, annotations: { [LAST_APPLIED]: LARGE } },
      ),
    );
  await create('listed');
  const { cache, contents } = start();
  const informer = await cache.informer(scope()).synced();
  await create('watched');
  cache.record(await create('written'));
  await eventually(() => expect(informer.list()).toHaveLength(3));
  for (const outline of informer.list()) {
    expect(outline).toMatchObject({
      ...CONFIG_MAP,
      metadata: { labels: { app: outline.metadata.name } },
    });
    expect(JSON.stringify(outline).length).toBeLessThan(400);
  }
  expect([contents.bytes, reads()]).toEqual([0, 0]);
});

it('reads each version once for all who ask, and lets go of it when it is outdated', async () => {
  const { metadata, ...stored } = await t.admin.create(
    t.configMap('layer', { values: 'one' }, { annotations: { note: 'kept' } }),
  );
  const { contents, find } = start();
  const found = await Promise.all([find('layer'), find('layer')]);
  expect(found[0]).toEqual({
    ...stored,
    metadata: { ...metadata, managedFields: undefined },
  });
  expect(await find('layer')).toBe(found[1]);
  expect(await find('other')).toBeUndefined();
  expect(reads()).toBe(1);

  await edit('layer', { values: 'two' });
  await eventually(() => expect(contents.bytes).toBe(0));
  expect((await find('layer')).data).toEqual({ values: 'two' });
  await t.admin.delete(t.ref(CONFIG_MAP, 'layer'));
  await eventually(() => expect(contents.bytes).toBe(0));
  expect(await find('layer')).toBeUndefined();
  expect(reads()).toBe(2);
});

it('stays within its bytes, and still gives what it dropped or could never hold', async () => {
  const names = ['a', 'b', 'c', 'huge'];
  const valuesOf = name => name.repeat(name === 'huge' ? 200_000 : 100_000);
  for (const name of names)
    await t.admin.create(t.configMap(name, { values: valuesOf(name) }));
  const { contents, find } = start();
  for (const name of [...names, 'c', 'a']) {
    expect((await find(name)).data.values).toBe(valuesOf(name));
    expect(contents.bytes).toBeLessThanOrEqual(500_000);
  }
  expect(reads()).toBe(5);
});

it('never calls an object absent or empty that it could not read', async () => {
  await t.admin.create(t.configMap('layer', { values: 'one' }));
  const { find } = start();
  for (const status of [403, 404, 500]) {
    t.proxy.fault = request =>
      isRead(request) ? { status, body: { message: 'not now' } } : undefined;
    const error = await find('layer').catch(caught => caught);
    expect(error).toBeInstanceOf(NotSyncedError);
    expect(error.message).toContain(`ConfigMap ${t.namespace}/layer: not now`);
  }
  t.proxy.fault = undefined;
  expect((await find('layer')).data).toEqual({ values: 'one' });
});

it("gives one watch cache nothing that another read, and drops a stopped one's contents", async () => {
  await t.admin.create(t.configMap('layer', { values: 'one' }));
  const first = start();
  const second = start(first.contents);
  await first.find('layer');
  const bytes = first.contents.bytes;
  await second.find('layer');
  expect(reads()).toBe(2);
  await second.cache.stop();
  expect(first.contents.bytes).toBe(bytes);
});

it('lets an applier rest without a read, and find and name each drift', async () => {
  const { cache } = start();
  const resource = await t.admin.create(t.configMap('owner'));
  const apply = () =>
    new Applier(t.client, cache).apply({
      owner: { resource, labels: {} },
      objects: [t.configMap('result', { kept: 'a', values: 'b' })],
      scopes: [scope()],
    });
  await apply();
  expect(await apply()).toMatchObject([{ action: 'unchanged' }]);
  expect(reads()).toBe(0);

  for (const [data, fields] of [
    [{ values: 'edited' }, ['data.values']],
    [{ values: null }, ['data.values']],
    [null, ['data.kept', 'data.values']],
  ]) {
    const drifted = await edit('result', data);
    cache.record(drifted);
    expect(await apply()).toMatchObject([{ action: 'configured', fields }]);
    expect((await t.admin.get(refOf(drifted))).data).toEqual({
      kept: 'a',
      values: 'b',
    });
  }
});
