import { sleep, type KubeObject } from '@berth/kube';
import {
  eventually,
  startForgeProxy,
  startGitea,
  withCleanup,
  type OnExit,
} from '@berth/local-cluster';
import { makeProject } from '../fleet/makeProject';
import { inWorkers, range, timed } from '../harness';
import { load, median } from '../load';
import { report } from '../report';
import { listsServed } from '../requestsServed';
import { applicationOf, binding } from '../objects';
import { SERVICE_HEADERS as headers, startBackend } from '../startBackend';
import { startCluster } from '../startCluster';

const SIZES = [500, 5_000];
const CHANGES = 5;
const OPEN = 200;
const POLL_SECONDS = { here: 1, byDefault: 15 };
const GITHUB_CALLS_AN_HOUR = 5_000;
const FOLLOWED_SECONDS = 20;

const application = (name: string, project: number) =>
  applicationOf({ name, namespace: `project${project}-dev` }, 'shop/web:1');

/** Ten manifests to a file. */
const filesOf = (size: number, project: number) =>
  Object.fromEntries(
    range(size / 10).map(file => [
      `apps/${file}.yaml`,
      range(10)
        .map(at => JSON.stringify(application(`filed-${file}-${at}`, project)))
        .join('\n---\n'),
    ]),
  );

async function main(onExit: OnExit): Promise<void> {
  const objects = [binding('reader', 'cluster-admin')];
  const cluster = await startCluster(onExit, { objects, controllers: false });
  const gitea = await startGitea();
  onExit(gitea.stop);
  const forge = await startForgeProxy(gitea.url);
  onExit(forge.stop);
  for (const [project, size] of SIZES.entries()) {
    await makeProject(cluster.client, project);
    await gitea.ensureRepository(`shop/of${size}`, filesOf(size, project));
  }
  const git = SIZES.map((size, project) => ({
    namespaces: [`project${project}-dev`],
    repository: `${forge.url}/shop/of${size}`,
    folder: 'apps',
  }));
  const identity = { services: { benchmark: 'reader' } };
  const berth = {
    clusters: { local: { selfService: true, git, identity } },
    environments: [{ name: 'dev', cluster: 'local' }],
    pullRequests: { pollSeconds: POLL_SECONDS.here },
  };
  const integrations = {
    gitea: [{ ...gitea.integration, host: forge.host, baseUrl: forge.url }],
  };
  const backend = await startBackend(cluster, berth, { integrations });
  onExit(backend.stop);
  const api = `${backend.url}/api/kubernetes`;
  const propose = async (manifest: KubeObject) => {
    const reply = await fetch(
      `${api}/clusters/local/applications?pullRequest=true`,
      {
        method: 'POST',
        headers,
        body: JSON.stringify(manifest),
      },
    );
    if (reply.status !== 202) throw new Error(await reply.text());
  };

  const calls = [];
  for (const [project, size] of SIZES.entries()) {
    const firstMs = await timed(() => propose(application('first', project)));
    const counts = [];
    const times = [];
    for (const at of range(CHANGES)) {
      forge.requests.length = 0;
      times.push(
        await timed(() => propose(application(`next-${at}`, project))),
      );
      // The lists are the follower's, which now and then reads one pull request too.
      counts.push(
        forge.requests.filter(call => !call.includes('/pulls?')).length,
      );
    }
    calls.push(median(counts));
    console.log(
      `${size} manifests: the first change ${Math.round(firstMs)} ms, the next ${Math.round(median(times))} ms and ${calls.at(-1)} calls`,
    );
  }
  report(
    'Forge calls for a change, times those with 500',
    calls[1] / calls[0],
    { atMost: 1 },
  );

  await inWorkers(
    range(OPEN - SIZES.length * (CHANGES + 1)),
    at => propose(application(`open-${at}`, 0)),
    1,
  );
  await sleep(3_000);
  forge.requests.length = 0;
  await sleep(FOLLOWED_SECONDS * 1_000);
  const perPoll =
    forge.requests.length / (FOLLOWED_SECONDS / POLL_SECONDS.here);
  console.log(
    `${OPEN} open in ${SIZES.length} repositories: ${perPoll.toFixed(1)} calls each time`,
  );
  report(
    "Following them, as a part of GitHub's hourly limit",
    (perPoll * 3_600) / POLL_SECONDS.byDefault / GITHUB_CALLS_AN_HOUR,
    { atMost: 0.25 },
  );

  const grid = {
    url: `${api}/environments?project=project0`,
    method: 'GET',
    headers,
  };
  await eventually(async () => {
    const { rows } = (await (await fetch(grid.url, grid)).json()) as {
      rows?: unknown[];
    };
    if (!rows?.length) throw new Error('the grid is empty');
  });
  const before = await listsServed(cluster.client);
  const { replies, medianMs } = await load(() => grid, {
    concurrency: 1,
    seconds: 3,
  });
  console.log(`The grid: ${replies} replies, ${medianMs.toFixed(1)} ms each`);
  report(
    'API-server lists for it',
    (await listsServed(cluster.client)) - before,
    { atMost: 0 },
  );
}

void withCleanup(main);
