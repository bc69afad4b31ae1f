import { Installer } from './Installer';

const appOf = (namespace, name) => ({
  metadata: { namespace, name, uid: name, generation: 1 },
});
const wanted = digest => ({ digest, values: { secretKeys: [] } });

/** Stands for the controller: a pass asks for what each App wants now, and so does each wake-up. */
function start() {
  const runs = [];
  const wishes = new Map();
  const work = (app, aim, { signal }) =>
    new Promise((resolve, reject) => {
      runs.push({ name: `${app.metadata.name} ${aim}`, resolve, reject });
      signal.addEventListener('abort', reject);
    });
  const installer = new Installer({
    install: (app, { digest }, context) => work(app, digest, context),
    uninstall: (app, context) => work(app, 'uninstall', context),
  });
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
    names: () => runs.map(({ name }) => name),
    want: (app, digest) =>
      wish(
        app,
        digest && (() => installer.install(app, wanted(digest), context)),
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
  expect(names()).toEqual(['a one', 'b one', 'd one']);
  want(appOf('slow', 'a'), undefined);
  runs[0].resolve();
  await jest.advanceTimersByTimeAsync(0);
  expect(names().slice(3)).toEqual(['c two']);
});

it('waits longer after each failure, and tries new values at once', async () => {
  const { installer, want, runs, names } = start();
  const app = appOf('shop', 'a');
  want(app, 'one');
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
  await jest.advanceTimersByTimeAsync(0);
  want(app, 'two');
  expect([names().at(-1), installer.failureOf(app, 'two')]).toEqual([
    'a two',
    undefined,
  ]);
});

it('ends a stuck install when its App is deleted', async () => {
  const { want, remove, names } = start();
  want(appOf('shop', 'a'), 'one');
  remove(appOf('shop', 'a'));
  await jest.advanceTimersByTimeAsync(0);
  expect(names()).toEqual(['a one', 'a uninstall']);
});
