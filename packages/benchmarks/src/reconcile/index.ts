import { sleep } from '@berth/kube';
import { startFaultProxy, type FaultProxy } from '@berth/local-cluster';
import { KINDS } from '@berth/manifests';
import { callsOf } from '../callsOf';
import { timed } from '../harness';
import { report } from '../report';
import { startBackend } from '../startBackend';
import { applyPlainly, writesOf } from './applyPlainly';
import { converge } from './converge';
import { Fleet, NAMESPACES, until } from './Fleet';

const SIZE = Number(process.argv[2] ?? 1_000);
const HEALTH_STARTS_MS = 8_000;
const SETTINGS = {
  clusters: { local: { controllers: { applications: { mode: 'active' } } } },
};

function plainMs(fleet: Fleet): Promise<number> {
  const writes = fleet.apps.map(writesOf);
  return timed(async () => {
    await applyPlainly(fleet.cluster.client, writes);
    await until(() => fleet.ready.size === SIZE);
  });
}

/** Each namespace's Applications get their passes in order, so a new one in each comes last. */
async function afterEveryPass(fleet: Fleet, name: string): Promise<void> {
  const expected = fleet.ready.size + NAMESPACES.length;
  for (const namespace of NAMESPACES) await fleet.create(name, namespace);
  await until(() => fleet.ready.size === expected);
}

/** Takes the calls so far, less those for the new Applications. */
function takeCalls(proxy: FaultProxy) {
  const calls = callsOf(proxy).filter(
    ({ path }) => !path.includes('/witness-'),
  );
  proxy.requests.length = 0;
  return calls;
}

async function atRest(fleet: Fleet) {
  const { cluster } = fleet;
  const proxy = await startFaultProxy(cluster);
  const backend = await startBackend(cluster, SETTINGS, { via: proxy.url });
  // An event's address does not say whose it is, and each new Application has one.
  const count = (calls: unknown[]) => calls.length - NAMESPACES.length;
  try {
    await until(() =>
      proxy.requests.some(
        ({ watch, path }) => watch && path.endsWith('/applications'),
      ),
    );
    await afterEveryPass(fleet, 'witness-1');
    // Health takes its first look a little later.
    await sleep(HEALTH_STARTS_MS);
    const writes = count(
      takeCalls(proxy).filter(({ method }) => method !== 'GET'),
    );
    // A change to its namespace's labels gives each Application a pass.
    for (const name of NAMESPACES)
      await cluster.client.patch(
        { ...KINDS.namespace, name },
        { type: 'merge', body: { metadata: { labels: { touched: 'yes' } } } },
      );
    await afterEveryPass(fleet, 'witness-2');
    const calls = takeCalls(proxy);
    for (const { method, path } of calls.filter(
      call => !call.path.endsWith('/events'),
    ))
      console.log(`Called ${method} ${path}`);
    return { writes, calls: count(calls) };
  } finally {
    await backend.stop();
    proxy.stop();
  }
}

async function main(): Promise<void> {
  const plain = await Fleet.with(SIZE, plainMs);
  await Fleet.with(SIZE, async fleet => {
    const { ms, edits } = await converge(fleet, () =>
      startBackend(fleet.cluster, SETTINGS),
    );
    const seconds = (time: number) => `${(time / 1_000).toFixed(1)} s`;
    console.log(
      `${SIZE} Applications: Berth ${seconds(ms)}, plain applies ${seconds(plain)}`,
    );
    report('time to converge, over plain applies', ms / plain, { atMost: 1.5 });
    report(
      'slowest of three edits during the backlog, in ms',
      Math.max(...edits),
      { atMost: 1_000 },
    );
    const { writes, calls } = await atRest(fleet);
    report('writes after a restart', writes, { atMost: 0 });
    report(`API calls in ${SIZE} passes with nothing to change`, calls, {
      atMost: 0,
    });
  });
}

void main();
