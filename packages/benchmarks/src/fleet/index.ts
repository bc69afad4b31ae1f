import { sleep, type KubeClient } from '@berth/kube';
import {
  eventually,
  startFaultProxy,
  withCleanup,
  type OnExit,
} from '@berth/local-cluster';
import { KINDS } from '@berth/manifests';
import type { HealthPage } from '@berth/plugin-berth-common';
import { callsOf } from '../callsOf';
import { inWorkers, range } from '../harness';
import { load, median } from '../load';
import { report } from '../report';
import { binding } from '../objects';
import { startCluster } from '../startCluster';
import { startPortal, type Portal } from '../tab/startPortal';
import { APPS, makeProject, PODS, podStatus, setStatus } from './makeProject';

const PROJECTS = Number(process.argv[2] ?? 500);
const ROUNDS = 3;
const CHANGES = 15;
const FIRST_PAGE =
  '/api/kubernetes/clusters/local/health?attention=true&limit=25';

const VIEWERS = { 'a member': 'member-0', 'an administrator': 'administrator' };

async function viewerOf(portal: Portal, user: string) {
  const headers = await portal.signIn(user);
  return {
    page: async (): Promise<HealthPage> =>
      (await fetch(portal.url + FIRST_PAGE, { headers })).json(),
    load: (path: string, concurrency: number) =>
      load(() => ({ url: portal.url + path, method: 'GET', headers }), {
        concurrency,
        seconds: 2,
      }),
  };
}

type Viewer = Awaited<ReturnType<typeof viewerOf>>;

/** Each against the empty route at the same moment, so that other load on the machine cancels out. */
async function speedOf(viewer: Viewer) {
  const shares = [];
  const times = [];
  for (const path of [FIRST_PAGE, '/api/empty']) await viewer.load(path, 20);
  for (let round = 0; round < ROUNDS; round++) {
    shares.push(
      (await viewer.load(FIRST_PAGE, 20)).perSecond /
        (await viewer.load('/api/empty', 20)).perSecond,
    );
    times.push(
      (await viewer.load(FIRST_PAGE, 1)).medianMs /
        (await viewer.load('/api/empty', 1)).medianMs,
    );
  }
  return { share: median(shares), time: median(times) };
}

/** Crashes a pod and mends it, again and again. The reply that first shows a change is the one that paid for it. */
async function changesSeenBy(viewer: Viewer, client: KubeClient) {
  const pod = {
    ...KINDS.pod,
    metadata: { namespace: 'project1-dev', name: 'app1-0' },
  };
  const delays = [];
  const costs = [];
  const { degraded } = (await viewer.page()).counts;
  for (const crashing of range(CHANGES * 2).map(at => at % 2 === 0)) {
    const startedAt = performance.now();

    await setStatus(client, pod, podStatus(crashing));
    let shown = false;
    let costMs = 0;
    while (!shown) {
      if (performance.now() - startedAt > 30_000)
        throw new Error('The change does not show');
      await sleep(20);
      const askedAt = performance.now();
      shown =
        (await viewer.page()).counts.degraded === degraded + Number(crashing);
      costMs = performance.now() - askedAt;
    }
    delays.push(performance.now() - startedAt);
    costs.push(costMs);
  }
  return { slowestMs: Math.max(...delays), costMs: median(costs) };
}

async function main(onExit: OnExit): Promise<void> {
  const cluster = await startCluster(onExit, {
    standIns: false,
    controllers: false,
    objects: [binding('administrator', 'cluster-admin')],
  });

  const { client } = cluster;
  const proxy = await startFaultProxy(cluster);
  onExit(proxy.stop);
  const listsServed = () =>
    callsOf(proxy).filter(({ method }) => method === 'GET').length;
  const portal = await startPortal({
    backend: 'berth',
    cluster: {
      ...(await cluster.entryFor()),
      url: proxy.url,
      caData: undefined,
    },
    components: { one: {} },
    berth: { clusters: { local: { selfService: true } } },
  });
  onExit(portal.stop);

  const measure = async (from: number, to: number) => {
    console.log(
      `${to} projects, ${to * APPS} Applications, ${to * APPS * PODS} pods`,
    );
    await inWorkers(range(to).slice(from), index => makeProject(client, index));
    const administrator = await viewerOf(portal, 'administrator');
    await eventually(async () => {
      const { healthy, degraded } = (await administrator.page()).counts;
      if (healthy + degraded !== to * APPS || degraded !== Math.ceil(to / 2))
        throw new Error(`${healthy} are healthy and ${degraded} degraded`);
    }, 120_000);
    const speeds = new Map<string, Awaited<ReturnType<typeof speedOf>>>();
    const viewers = await Promise.all(
      Object.values(VIEWERS).map(user => viewerOf(portal, user)),
    );
    for (const viewer of viewers) await viewer.page();
    const listsBefore = listsServed();
    for (const [at, who] of Object.keys(VIEWERS).entries())
      speeds.set(who, await speedOf(viewers[at]));
    const lists = listsServed() - listsBefore;
    return { speeds, lists, ...(await changesSeenBy(administrator, client)) };
  };
  const tenth = await measure(0, PROJECTS / 10);
  const whole = await measure(PROJECTS / 10, PROJECTS);

  for (const [who, { share, time }] of whole.speeds) {
    report(`Throughput for ${who}, of the empty route's`, share, {
      atLeast: 1 / 3,
    });
    report(
      `Reply time for ${who}, times that at a tenth`,
      time / tenth.speeds.get(who)!.time,
      { atMost: 1.5 },
    );
  }
  report('API-server lists', whole.lists, { atMost: 0 });
  report(
    `ms until a crash or a recovery shows, the slowest of ${CHANGES * 2}`,
    whole.slowestMs,
    { atMost: 1_000 },
  );
  console.log(
    `The reply after one pod's change: ${tenth.costMs.toFixed(1)} ms at a tenth, ${whole.costMs.toFixed(1)} ms at the full size`,
  );
  report('That reply, times that at a tenth', whole.costMs / tenth.costMs, {
    atMost: 1.5,
  });
}

void withCleanup(main);
