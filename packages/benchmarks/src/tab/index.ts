import {
  sleep,
  WatchCache,
  type KubeClient,
  type KubeObject,
} from '@berth/kube';
import { eventually, withCleanup, type OnExit } from '@berth/local-cluster';
import { KINDS } from '@berth/manifests';
import { inWorkers, range } from '../harness';
import { listsServed } from '../requestsServed';
import { load, median, type LoadResult } from '../load';
import { report } from '../report';
import { componentObjects, ID, podSpec, startCluster } from './scenario';
import { startPortal, type Portal } from './startPortal';

const COMPONENTS = 1_000;
const NAMESPACES = 20;
const VIEWERS = 20;
const SECONDS = 5;
const ROUNDS = 3;

const namespaceOf = (index: number) => `team-${index % NAMESPACES}`;

const createAll = (client: KubeClient, objects: KubeObject[]) =>
  inWorkers(objects, object => client.create(object, { timeoutMs: 120_000 }));

/** Each viewer keeps one component open, as a tab does, unless `roaming` has them open another with each request. */
async function viewersOf(portal: Portal) {
  const headers = await Promise.all(
    range(VIEWERS).map(index => portal.signIn(`viewer-${index}`)),
  );
  let opened = 0;
  return (path: string, { roaming = false, concurrency = VIEWERS } = {}) =>
    load(
      viewer => ({
        url: portal.url + path,
        headers: headers[viewer],
        body: JSON.stringify({
          entityRef: `component:default/app-${roaming ? opened++ % COMPONENTS : viewer * 49}`,
          auth: {},
        }),
      }),
      { concurrency, seconds: SECONDS },
    );
}

async function bytesPerCachedPod(client: KubeClient): Promise<number> {
  const heap = () => {
    global.gc!();
    return process.memoryUsage().heapUsed;
  };
  const cache = new WatchCache({ client, logger: console });
  const before = heap();
  const count = (await cache.informer(KINDS.pod).synced(120_000)).list().length;
  const bytes = (heap() - before) / count;
  await cache.stop();
  return bytes;
}

async function main(onExit: OnExit): Promise<void> {
  const query = '/api/kubernetes/resources/workloads/query';
  const cluster = await startCluster({
    objects: range(NAMESPACES).map(index => ({
      ...KINDS.namespace,
      metadata: { name: namespaceOf(index) },
    })),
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

  console.log('Starting both portals');
  const components = Object.fromEntries(
    range(COMPONENTS).map(index => [`app-${index}`, { [ID]: `app-${index}` }]),
  );
  const options = { cluster: cluster.entry, components };
  // Self-service is what switches the access reviews on.
  const portals = await Promise.all([
    startPortal({
      ...options,
      backend: 'berth',
      berth: { clusters: { local: { selfService: true } } },
    }),
    startPortal({ ...options, backend: 'stock' }),
  ]);
  for (const { stop } of portals) onExit(stop);
  const [berth, stock] = await Promise.all(portals.map(viewersOf));
  // The first requests fill the cache, and the next ones the compiler's.
  for (const path of [query, query, query, '/api/empty']) await berth(path);

  const results: Record<'stock' | 'empty' | 'berth', LoadResult[]> = {
    stock: [],
    empty: [],
    berth: [],
  };
  let lists = 0;
  for (let round = 0; round < ROUNDS; round++) {
    results.stock.push(await stock(query));
    results.empty.push(await berth('/api/empty'));
    lists -= await listsServed(client);
    results.berth.push(await berth(query));
    lists += await listsServed(client);
  }
  const rate = (name: keyof typeof results) =>
    median(results[name].map(({ perSecond }) => perSecond));
  for (const name of ['stock', 'empty', 'berth'] as const) {
    console.log(
      `${name}: ${rate(name).toFixed(1)} replies a second, median ${median(results[name].map(({ medianMs }) => medianMs)).toFixed(1)} ms`,
    );
  }
  const roaming = await berth(query, { roaming: true });
  console.log(
    `berth, another component with each request: ${roaming.perSecond.toFixed(1)} replies a second, ${(roaming.perSecond / rate('stock')).toFixed(1)} times stock`,
  );
  report("Throughput, times stock's", rate('berth') / rate('stock'), {
    atLeast: 25,
  });
  report("Throughput, of the empty route's", rate('berth') / rate('empty'), {
    atLeast: 0.5,
  });
  report('API-server lists during warm replies', lists, { atMost: 0 });
  report(
    'Cache, kB for each running pod',
    (await bytesPerCachedPod(client)) / 1000,
    { atMost: 10 },
  );

  // Against the empty route at the same moment, so that other load on the machine cancels out.
  const replyTime = async () =>
    (await berth(query, { concurrency: 1 })).medianMs /
    (await berth('/api/empty', { concurrency: 1 })).medianMs;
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
  await berth(query);
  report(
    'Reply time at ten times the pods, times that before',
    (await replyTime()) / before,
    { atMost: 1.5 },
  );
}

void withCleanup(main);
