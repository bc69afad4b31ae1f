import { startFaultProxy, type OnExit } from '@berth/local-cluster';
import { PAAS } from '@berth/manifests';
import { callsOf } from '../callsOf';
import { inWorkers, range, timed } from '../harness';
import { load, median } from '../load';
import { paasOf } from '../objects';
import { report } from '../report';
import { SERVICE_HEADERS, startBackend } from '../startBackend';
import { startCluster } from '../startCluster';

export const PROJECTS = 5_000;

const QUERIES = {
  'the first page': 'limit=25',
  'the last page': `limit=25&offset=${PROJECTS - 25}`,
  'a search': 'limit=25&search=team49',
};

export async function benchmarkListing(onExit: OnExit): Promise<void> {
  const cluster = await startCluster(onExit, { standIns: false });
  const proxy = await startFaultProxy(cluster);
  onExit(proxy.stop);
  await inWorkers(range(PROJECTS), index =>
    cluster.client.create(paasOf(`project${index}`, index)),
  );
  const backend = await startBackend(
    cluster,
    { clusters: { local: { selfService: true } } },
    { via: proxy.url },
  );
  onExit(backend.stop);

  const request = (query: string) => ({
    url: `${backend.url}/api/kubernetes/clusters/local/projects?${query}`,
    method: 'GET',
    headers: SERVICE_HEADERS,
  });
  const first = request('limit=0');
  if ((await (await fetch(first.url, first)).json()).total !== PROJECTS)
    throw new Error('The list is not complete');

  const listings: number[] = [];
  for (let round = 0; round < 5; round++)
    listings.push(await timed(() => cluster.client.list(PAAS)));
  const listingMs = median(listings);
  console.log(
    `${PROJECTS} Paases from the API server: ${Math.round(listingMs)} ms`,
  );

  const callsBefore = callsOf(proxy).length;
  for (const [name, query] of Object.entries(QUERIES)) {
    const { medianMs } = await load(() => request(query), {
      concurrency: 1,
      seconds: 3,
    });
    console.log(`${name}: ${medianMs.toFixed(1)} ms`);
    report(`${name}, times as fast as that list`, listingMs / medianMs, {
      atLeast: 10,
    });
  }
  report('API calls under load', callsOf(proxy).length - callsBefore, {
    atMost: 0,
  });
}
