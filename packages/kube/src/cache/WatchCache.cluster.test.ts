import { eventually, install, schemalessCrd } from '@berth/local-cluster';
import { CONFIG_MAP, failing, useCluster } from '../__testUtils__/useCluster';
import { refOf } from '../objects/identity';
import { LabelSelector } from '../objects/LabelSelector';
import { NotSyncedError } from './Informer';

const t = useCluster();

const scope = () => ({ ...CONFIG_MAP, namespace: t.namespace });
const names = (informer, query) =>
  informer
    .list(query)
    .map(({ metadata }) => metadata.name)
    .sort();
const lists = () =>
  t.proxy.requests.filter(
    ({ path, watch }) => path.endsWith('/configmaps') && !watch,
  );
const watches = () => t.proxy.requests.filter(({ watch }) => watch);
const EXPIRED = {
  status: 200,
  body: {
    type: 'ERROR',
    object: {
      kind: 'Status',
      code: 410,
      reason: 'Expired',
      message: 'too old',
    },
  },
};

async function following(timing) {
  const cache = t.newCache(timing);
  const informer = await cache.informer(scope()).synced();
  // A change that has arrived proves that the watch is open.
  await t.admin.create(t.configMap('first'));
  await eventually(() => expect(names(informer)).toEqual(['first']));
  return { cache, informer };
}

it('starts on first use, follows changes, and finds objects by label and owner', async () => {
  const cache = t.newCache();
  const owner = await t.admin.create(t.configMap('owner'));
  expect(t.proxy.requests).toEqual([]);

  const informer = await cache.informer(scope()).synced();
  expect(cache.informer(scope())).toBe(informer);
  const ownerReferences = [
    { ...CONFIG_MAP, name: 'owner', uid: owner.metadata.uid },
  ];
  await t.admin.create(
    t.configMap('child', {}, { labels: { app: 'a' }, ownerReferences }),
  );
  await t.admin.delete(refOf(owner));
  await eventually(() => expect(names(informer)).toEqual(['child']));
  expect(names(informer, { selector: LabelSelector.parse('app=a') })).toEqual([
    'child',
  ]);
  expect(names(informer, { ownerUid: owner.metadata.uid })).toEqual(['child']);
  expect(
    informer.get('child', t.namespace).metadata.managedFields,
  ).toBeUndefined();
  expect(lists()).toHaveLength(1);
});

it('never calls a kind empty that it could not list', async () => {
  t.proxy.fault = () => ({ status: 500, body: { message: 'etcd is away' } });
  const informer = t.newCache().informer(scope());
  expect(() => informer.list()).toThrow(NotSyncedError);
  await expect(informer.synced()).rejects.toThrow('etcd is away');
  expect(() => informer.get('a', t.namespace)).toThrow(NotSyncedError);
  expect(informer.status()).toMatchObject({
    state: 'failing',
    inSync: false,
    ageMs: undefined,
  });
  t.proxy.fault = undefined;
  await eventually(() => expect(informer.list()).toEqual([]));
});

it('resumes a dropped watch without a list, and shows its age meanwhile', async () => {
  const { informer } = await following();
  t.proxy.fault = () => 'reset';
  t.proxy.dropWatches();
  await eventually(() => expect(informer.status().inSync).toBe(false));
  await t.admin.create(t.configMap('missed'));
  await eventually(() => expect(informer.status().ageMs).toBeGreaterThan(290));
  expect(names(informer)).toEqual(['first']);

  t.proxy.fault = undefined;
  await eventually(() => expect(informer.status().inSync).toBe(true));
  expect(names(informer)).toEqual(['first', 'missed']);
  expect(lists()).toHaveLength(1);
});

it('resumes from a bookmark, and stays in sync while nothing happens', async () => {
  const { informer } = await following({ watchSeconds: 4 });
  const states = [];
  informer.onStatus(({ state }) => states.push(state));
  const elsewhere = await t.admin.create(
    t.configMap('elsewhere', {}, { namespace: 'default' }),
  );
  await eventually(() =>
    expect(
      Number(watches().at(-1).query.get('resourceVersion')),
    ).toBeGreaterThanOrEqual(Number(elsewhere.metadata.resourceVersion)),
  );
  expect(states).toEqual([]);
  expect(lists()).toHaveLength(1);
});

it('lists again after a 410, and reports what changed in between', async () => {
  const { informer } = await following();
  const changes = [];
  informer.onChange(({ before, after }) =>
    changes.push([before?.metadata.name, after?.metadata.name]),
  );
  t.proxy.stallWatches();
  await t.admin.delete(t.ref(CONFIG_MAP, 'first'));
  await t.admin.create(t.configMap('second'));
  t.proxy.fault = failing(1, ({ watch }) => watch, EXPIRED);
  t.proxy.dropWatches();
  await eventually(() =>
    expect(changes).toEqual([
      ['first', undefined],
      [undefined, 'second'],
    ]),
  );
  expect(lists()).toHaveLength(2);
});

it('notices a watch that has gone silent', async () => {
  const { informer } = await following({ watchSeconds: 3, graceMs: 500 });
  const errors = [];
  informer.onStatus(({ error }) => errors.push(error?.name));
  t.proxy.fault = ({ watch }) => (watch ? 'hang' : undefined);
  t.proxy.stallWatches();
  await t.admin.create(t.configMap('unseen'));
  await eventually(() => expect(names(informer)).toContain('unseen'));
  expect(errors).toContain('TimeoutError');
});

it('does not count as in sync behind a proxy that ends every watch at once', async () => {
  t.proxy.fault = ({ watch }) =>
    watch ? { status: 200, body: '' } : undefined;
  const informer = await t.newCache().informer(scope()).synced();
  await eventually(() =>
    expect(informer.status().error?.message).toContain('ends every watch'),
  );
});

it('falls back to lists where it may not watch', async () => {
  t.proxy.fault = ({ watch }) =>
    watch ? { status: 403, body: { message: 'cannot watch' } } : undefined;
  const { informer } = await following();
  expect(informer.status().inSync).toBe(true);
});

it('follows a CRD that comes, goes and comes again', async () => {
  const kind = { apiVersion: 'example.com/v1', kind: 'Comet' };
  const crd = schemalessCrd(kind.apiVersion, kind.kind);
  const informer = await t.newCache().informer(kind).synced();
  for (const name of ['halley', 'encke']) {
    await eventually(() =>
      expect([informer.status().state, names(informer)]).toEqual([
        'absent',
        [],
      ]),
    );
    await install(t.admin, [crd]);
    await eventually(() =>
      t.admin.create({ ...kind, metadata: { name, namespace: t.namespace } }),
    );
    await eventually(() =>
      expect([informer.status().state, names(informer)]).toEqual([
        'synced',
        [name],
      ]),
    );
    await t.admin.delete(refOf(crd));
  }
});

it('keeps telling the other listeners when one throws', async () => {
  const { informer } = await following();
  const heard = [];
  informer.onChange(() => {
    throw new Error('broken listener');
  });
  informer.onChange(({ after }) => heard.push(after.metadata.name));
  for (const name of ['a', 'b']) await t.admin.create(t.configMap(name));
  await eventually(() => expect(heard).toEqual(['a', 'b']));
});

it('shows an own write at once, never goes back behind it, and does not revive what was deleted since', async () => {
  const { cache, informer } = await following();
  const seen = [];
  informer.onChange(({ after }) => seen.push(after?.data.v ?? 'gone'));
  t.proxy.stallWatches();
  await t.admin.create(t.configMap('a', { v: '1' }));
  const written = await t.admin.patch(t.ref(CONFIG_MAP, 'a'), {
    type: 'merge',
    body: { data: { v: '2' } },
  });
  cache.record(written);
  expect(informer.get('a', t.namespace).data.v).toBe('2');

  await t.admin.delete(refOf(written));
  t.proxy.dropWatches();
  await eventually(() => expect(seen).toEqual(['2', 'gone']));
  cache.record(written);
  expect(informer.get('a', t.namespace)).toBeUndefined();
});

it('catches up after the API server restarts', async () => {
  const { informer } = await following();
  await t.cluster.restartApiServer();
  await t.admin.create(t.configMap('after'));
  await eventually(() =>
    expect([informer.status().inSync, names(informer)]).toEqual([
      true,
      ['after', 'first'],
    ]),
  );
});

it('stops an informer that nobody asks for, unless another reader needs it kept', async () => {
  const cache = t.newCache();
  const kept = cache.informer(scope(), { idleMs: 1 });
  cache.informer(scope());
  cache.informer({ ...scope(), labelSelector: 'a' }, { idleMs: 1 });
  await eventually(() => expect(cache.informers()).toEqual([kept]));
});

it('holds only the latest of a sampled kind, from the list and from the watch', async () => {
  const create = async (...all) => {
    for (const name of all) await t.admin.create(t.configMap(name, { a: 'b' }));
  };
  await create('z', 'y', 'x', 'left-out');
  const sample = { perNamespace: 2, shrink: ({ data, ...rest }) => rest };
  const fieldSelector = 'metadata.name!=left-out';
  const informer = await t
    .newCache()
    .informer({ ...scope(), fieldSelector }, { sample })
    .synced();
  expect(names(informer)).toEqual(['x', 'y']);
  await create('w');
  await eventually(() => expect(names(informer)).toEqual(['w', 'x']));
  expect(informer.list().map(({ data }) => data)).toEqual([
    undefined,
    undefined,
  ]);
});
