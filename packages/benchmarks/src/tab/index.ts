import { sleep, type KubeClient, type KubeObject } from '@berth/kube';
import { eventually, withCleanup, type OnExit } from '@berth/local-cluster';
import { KINDS } from '@berth/manifests';
import { bytesToWatch } from '../bytesToWatch';
import { namespaceNamed } from '../objects';
import { inWorkers, range } from '../harness';
import { listsServed } from '../requestsServed';
import { load, median, type LoadResult } from '../load';
import { report } from '../report';
import { RESTRICTED } from './ownersPolicy';
import { componentObjects, ID, podSpec, startCluster } from './scenario';
import { startPortal, type Portal, type PortalOptions } from './startPortal';

const COMPONENTS = 1_000;
const NAMESPACES = 20;
const VIEWERS = 20;
const SECONDS = 5;
const ROUNDS = 3;

const namespaceOf = (index: number) => `team-${index % NAMESPACES}`;

const createAll = (client: KubeClient, objects: KubeObject[]) =>
  inWorkers(objects, object => client.create(object, { timeoutMs: 120_000 }));

const QUERY = '/api/kubernetes/resources/workloads/query';
const EMPTY = '/api/empty';

type Viewers = Awaited<ReturnType<typeof viewersOf>>;

/** Each viewer asks for all components in turn, from a start of their own, unless `repeating` keeps them at one. */
async function viewersOf(portal: Portal, name = 'viewer') {
  const headers = await Promise.all(
    range(VIEWERS).map(index => portal.signIn(`${name}-${index}`)),
  );
  const places = range(VIEWERS).map(viewer => viewer * 49);
  return (path: string, { repeating = false, concurrency = VIEWERS } = {}) =>
    load(
      viewer => {
        if (!repeating) places[viewer]++;
        const entityRef = `component:default/app-${places[viewer] % COMPONENTS}`;
        return {
          url: portal.url + path,
          headers: { ...headers[viewer], 'X-Entity': entityRef },
          body: JSON.stringify({ entityRef, auth: {} }),
        };
      },
      { concurrency, seconds: SECONDS },
    );
}

async function startScene(onExit: OnExit) {
  const cluster = await startCluster({
    objects: range(NAMESPACES).map(namespaceOf).map(namespaceNamed),
  });
  const { client } = cluster;
  onExit(cluster.stop);
  console.log(`Making ${COMPONENTS} components of 3 pods`);
  await createAll(
    client,
    range(COMPONENTS).flatMap(index =>
      componentObjects(`app-${index}`, namespaceOf(index)),
    ),
  );
  await eventually(async () => {
    await sleep(3_000);
    const { items } = await client.list(KINDS.deployment);
    if (items.some(({ status }) => status?.readyReplicas !== 3))
      throw new Error('The pods have not started');
  }, 900_000);

  const components = Object.fromEntries(
    range(COMPONENTS).map(index => [`app-${index}`, { [ID]: `app-${index}` }]),
  );
  const start = async (options: Pick<PortalOptions, 'backend' | 'berth'>) => {
    const { entry } = cluster;
    const portal = await startPortal({
      cluster: entry,
      components,
      ...options,
    });
    onExit(portal.stop);
    return portal;
  };
  return {
    client,
    startStock: () => start({ backend: 'stock' }),
    // Self-service is what switches the access reviews on.
    startBerth: () =>
      start({
        backend: 'berth',
        berth: { clusters: { local: { selfService: true } } },
      }),
  };
}

/** The first requests fill the cache, and the next ones the compiler's. */
async function warmUp(berth: Viewers): Promise<void> {
  for (const path of [QUERY, QUERY, EMPTY]) await berth(path);
}

async function rates(onExit: OnExit): Promise<void> {
  const { client, startBerth, startStock } = await startScene(onExit);
  console.log('Starting both portals');
  const portals = await Promise.all([startBerth(), startStock()]);
  const [berth, stock] = await Promise.all(portals.map(it => viewersOf(it)));
  const restricted = await viewersOf(portals[0], RESTRICTED);
  await warmUp(berth);

  let lists = 0;
  const countingLists = async (work: () => Promise<LoadResult>) => {
    lists -= await listsServed(client);
    const result = await work();
    lists += await listsServed(client);
    return result;
  };
  const loads = {
    stock: () => stock(QUERY),
    empty: () => berth(EMPTY),
    lookup: () => berth('/api/lookup'),
    different: () => countingLists(() => berth(QUERY)),
    restricted: () => restricted(QUERY),
    repeated: () => countingLists(() => berth(QUERY, { repeating: true })),
  };
  const results: Record<string, LoadResult[]> = {};
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, run] of Object.entries(loads))
      (results[name] ??= []).push(await run());
  const rate = (name: string) =>
    median(results[name].map(({ perSecond }) => perSecond));
  for (const [name, rounds] of Object.entries(results))
    console.log(
      `${name}: ${rate(name).toFixed(1)} replies a second, ${(rate(name) / rate('stock')).toFixed(1)} times stock, median ${median(rounds.map(({ medianMs }) => medianMs)).toFixed(1)} ms`,
    );
  report(
    "Different components, times stock's throughput",
    rate('different') / rate('stock'),
    { atLeast: 50 },
  );
  report(
    "Repeated requests, of the empty route's throughput",
    rate('repeated') / rate('empty'),
    { atLeast: 0.5 },
  );
  report('API-server lists during warm replies', lists, { atMost: 0 });
  report(
    'Cache, kB for each running pod',
    (await bytesToWatch(client, [KINDS.pod])) /
      (await client.list(KINDS.pod)).items.length /
      1000,
    { atMost: 10 },
  );
}

async function growth(onExit: OnExit): Promise<void> {
  const { client, startBerth } = await startScene(onExit);
  const berth = await viewersOf(await startBerth());
  await warmUp(berth);
  // Against the empty route at the same moment, so that other load on the machine cancels out.
  const one = { concurrency: 1, repeating: true };
  const replyTime = async () =>
    (await berth(QUERY, one)).medianMs / (await berth(EMPTY, one)).medianMs;
  const before = await replyTime();
  console.log('Adding nine times the pods');
  const spec = { ...podSpec, nodeName: 'simulated-node' };
  await createAll(
    client,
    range(27 * COMPONENTS).map(index => ({
      ...KINDS.pod,
      metadata: {
        name: `more-${index}`,
        namespace: namespaceOf(index),
        labels: { [ID]: `more-${index % 9_000}` },
      },
      spec,
    })),
  );
  await eventually(async () => {
    await sleep(3_000);
    const { value } = await client
      .pages(KINDS.pod, {
        fieldSelector: 'status.phase=Pending',
        pageSize: 1,
        timeoutMs: 120_000,
      })
      .next();
    if (value.items.length > 0) throw new Error('The pods have not started');
  }, 900_000);
  await berth(QUERY);
  report(
    'Reply time at ten times the pods, times that before',
    (await replyTime()) / before,
    { atMost: 1.5 },
  );
}

void withCleanup(process.argv[2] === 'growth' ? growth : rates);
