import { createServer } from 'node:http';
import {
  eventually,
  install,
  listenOnLoopback,
  startPrometheus,
} from '@berth/local-cluster';
import { KINDS } from '@berth/manifests';
import {
  EVERYTHING_ON,
  paasIsReady,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import { paas, paasConfig } from '../../__testUtils__/paasFixtures';
import { grant } from '../../__testUtils__/workloads';

const deployment = (namespace, name, cpu, annotations?) => ({
  ...KINDS.deployment,
  metadata: { namespace, name },
  spec: {
    replicas: 2,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name }, annotations },
      spec: {
        containers: [
          {
            name: 'app',
            image: 'web:1',
            resources: { requests: { memory: '100Mi' }, limits: { cpu } },
          },
        ],
      },
    },
  },
});
const LONG = 'a-name-so-long-that-its-pods-lose-a-part-of-their-hash';

let cluster;
let prometheus;
let backend;

const history = (
  name,
  { user = 'shop-dev', span = 'hour', on = backend } = {},
) =>
  on
    .as(user)
    .get('/clusters/local/namespaces/shop-dev/usage')
    .query({ kind: 'Deployment', name, span });
const latest = async (name, key, span?) =>
  (await history(name, { span }).expect(200)).body.containers[0][key].at(-1);

beforeAll(async () => {
  cluster = await startBerthCluster({
    objects: [paasConfig(), paas('shop'), paas('billing')],
  });
  prometheus = await startPrometheus(cluster, { scrapeSeconds: 1 });
  backend = await startBackend({
    clusters: [cluster.details],
    berth: {
      clusters: {
        local: { ...EVERYTHING_ON, prometheus: { url: prometheus.url } },
      },
    },
  });
  for (const name of ['shop', 'billing'])
    await paasIsReady(cluster.client, name);
  await install(cluster.client, [
    deployment('shop-dev', 'web', '100m'),
    deployment('shop-dev', 'web-admin', '200m'),
    deployment('shop-dev', LONG, '50m'),
    deployment('billing-dev', 'web', '300m'),
    deployment('default', 'crasher', '10m', {
      'berth.dev/simulate': 'crash-loop',
    }),
  ]);
}, 120_000);

afterAll(async () => {
  await backend?.stop();
  await prometheus?.stop();
  await cluster?.stop();
});

it("gives a workload's own use, and not that of a namesake or of a longer name", async () => {
  await eventually(async () => {
    expect(await latest('web', 'cpu')).toBeCloseTo(0.04, 2);
    expect(await latest('web-admin', 'cpu')).toBeCloseTo(0.08, 2);
    expect(await latest(LONG, 'cpu')).toBeCloseTo(0.02, 2);
  }, 60_000);
  for (const span of ['hour', 'day', 'week'])
    expect(await latest('web', 'memory', span)).toBe(40 * 2 ** 20);
  await eventually(async () => {
    const { body } = await backend
      .as('platform-admin')
      .get(
        '/clusters/local/namespaces/default/usage?kind=Deployment&name=crasher&span=hour',
      );
    expect(body.containers[0].restarts.at(-1)).toBeGreaterThan(0);
  }, 40_000);
}, 120_000);

it("shows nothing of another team's, and takes no query from a caller", async () => {
  await history('web', { user: 'billing-dev' }).expect(403);
  await history('web"} or {a="').expect(400, /name/);
  const projects = async user =>
    (await backend.as(user).get('/clusters/local/project-usage').expect(200))
      .body.items;
  await eventually(async () =>
    expect(await projects('billing-dev')).toEqual([
      {
        project: 'billing',
        cpu: { requested: 0.6, used: expect.closeTo(0.24, 1) },
        memory: { requested: 200 * 2 ** 20, used: 80 * 2 ** 20 },
      },
    ]),
  );
  expect(
    (await projects('platform-admin')).map(({ project }) => project),
  ).toEqual(['shop', 'billing']);
});

it('is bound by the rights of the credential on a read-only cluster', async () => {
  const serviceAccountToken = await grant(cluster, 'narrow', {
    namespace: 'billing-dev',
  });
  const on = await startBackend({
    clusters: [{ ...cluster.details, serviceAccountToken }],
    berth: { clusters: { local: { prometheus: { url: prometheus.url } } } },
  });
  const { status } = await history('web', { on });
  await on.stop();
  expect(status).toBe(403);
});

it('names a Prometheus that refuses or hangs, quotes no token, and leaves health alone', async () => {
  let hangs = false;
  const server = createServer(
    ({ headers }, response) =>
      hangs || response.writeHead(401).end(headers.authorization),
  );
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  const on = await startBackend({
    clusters: [cluster.details],
    berth: {
      clusters: {
        local: { selfService: true, prometheus: { url, token: 'hunter2' } },
      },
    },
  });
  try {
    expect(
      (await history('web', { on }).expect(503, /answered 401/)).text,
    ).not.toContain('hunter2');
    hangs = true;
    const waiting = history('web', { on }).then(reply => reply);
    await on.as('shop-dev').get('/clusters/local/health').expect(200);
    expect((await waiting).body.error.message).toContain('has not answered');
  } finally {
    server.close().closeAllConnections();
    await on.stop();
  }
});
