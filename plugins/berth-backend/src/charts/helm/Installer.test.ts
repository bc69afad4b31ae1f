import { Installer } from './Installer';

const appOf = (namespace, name) => ({
  metadata: { namespace, name, uid: name, generation: 1 },
});
const wanted = (digest, catalog) => ({
  digest,
  catalog: { metadata: { name: catalog } },
  values: { secretKeys: [] },
});
const settle = () => jest.advanceTimersByTimeAsync(0);

/** Stands for the controller: a pass asks for what each App wants now, and so does each wake-up. */
function start() {
  const runs = [];
  const hanging = [];
  const wishes = new Map();
  const work = (app, aim, { signal }) =>
    new Promise((resolve, reject) => {
      runs.push({ name: `${app.metadata.name} ${aim}`, resolve, reject });
      signal.addEventListener('abort', reject);
    });
  const installer = new Installer(
    {
      install: (app, { digest }, context) => work(app, digest, context),
      uninstall: (app, context) => work(app, 'uninstall', context),
    },
    {
      pull: ({ catalog }) =>
        new Promise(resolve => {
          const end = () => resolve(new Uint8Array());
          if (catalog.metadata.name === 'hanging') hanging.push(end);
          else end();
        }),
    },
  );
  const context = {
    signal: new AbortController().signal,
    wake: key => wishes.get(key)?.(),
  };
  const wish = (app, act) => {
    wishes.set(`${app.metadata.namespace}/${app.metadata.name}`, act);
    act?.();
  };
  return {
    installer,
    runs,
    hanging,
    names: () => runs.map(({ name }) => name),
    want: (app, digest, catalog = 'platform') =>
      wish(
        app,
        digest &&
          (() => installer.install(app, wanted(digest, catalog), context)),
      ),
    remove: app => wish(app, () => installer.uninstall(app, context)),
  };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it("keeps one tenant's slow runs out of another's way, and skips wishes that were replaced", async () => {
  const { want, runs, names } = start();
  for (const name of ['a', 'b', 'c']) want(appOf('slow', name), 'one');
  want(appOf('other', 'd'), 'one');
  want(appOf('slow', 'c'), 'two');
  await settle();
  expect(names()).toEqual(['a one', 'b one', 'd one']);
  want(appOf('slow', 'a'), undefined);
  runs[0].resolve();
  await settle();
  expect(names().slice(3)).toEqual(['c two']);
});

it('waits longer after each failure, and tries new values at once', async () => {
  const { installer, want, runs, names } = start();
  const app = appOf('shop', 'a');
  want(app, 'one');
  await settle();
  for (const waitMs of [2_000, 4_000]) {
    const count = runs.length;
    runs.at(-1).reject(new Error('refused'));
    await jest.advanceTimersByTimeAsync(waitMs - 10);
    expect(runs).toHaveLength(count);
    await jest.advanceTimersByTimeAsync(20);
    expect(runs).toHaveLength(count + 1);
  }
  expect(installer.failureOf(app, 'one').message).toBe('refused');
  runs.at(-1).reject(new Error('refused'));
  await settle();
  want(app, 'two');
  await settle();
  expect([names().at(-1), installer.failureOf(app, 'two')]).toEqual([
    'a two',
    undefined,
  ]);
});

it('ends a stuck install when its App is deleted', async () => {
  const { want, remove, names } = start();
  want(appOf('shop', 'a'), 'one');
  await settle();
  remove(appOf('shop', 'a'));
  await settle();
  expect(names()).toEqual(['a one', 'a uninstall']);
});

it("lets a hanging repository hold up no deletion, no other Catalog's Apps, and no App that has moved to one", async () => {
  const { want, remove, names, hanging } = start();
  for (let team = 0; team < 20; team++)
    for (const name of ['a', 'b', 'c'])
      want(appOf(`team-${team}`, name), 'one', 'hanging');
  await settle();
  expect([hanging.length, names()]).toEqual([40, []]);
  remove(appOf('team-0', 'a'));
  remove(appOf('team-1', 'c'));
  want(appOf('team-2', 'b'), 'moved');
  want(appOf('team-3', 'd'), 'one');
  await settle();
  expect(names().sort()).toEqual([
    'a uninstall',
    'b moved',
    'c uninstall',
    'd one',
  ]);
});

it('keeps to its limit of runs when many pulls end together, and forgets no App', async () => {
  const { want, runs, hanging } = start();
  const apps = [...Array(20).keys()].map(at => appOf(`team-${at}`, `app${at}`));
  for (const app of apps) want(app, 'one', 'hanging');
  const endPulls = async () => {
    for (const end of hanging.splice(0)) end();
    await settle();
  };
  await endPulls();
  expect(runs).toHaveLength(16);
  runs.forEach(({ resolve }, at) => {
    want(apps[at], undefined);
    resolve();
  });
  await settle();
  await endPulls();
  expect(runs.map(({ name }) => name)).toEqual(
    apps.map(({ metadata }) => `${metadata.name} one`),
  );
});
