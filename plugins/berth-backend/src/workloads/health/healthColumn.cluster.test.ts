import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import {
  eventually,
  startChartRepository,
  startFaultProxy,
} from '@berth/local-cluster';
import {
  APP,
  APPLICATION,
  CATALOG,
  PAAS,
  ROUTING,
  SKIP_JOB,
} from '@berth/manifests';
import { tenantIn } from '../../__testUtils__/applicationFixtures';
import { argoCdHealthOf } from '../../__testUtils__/argoCdHealth';
import {
  paasIsReady,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import { paas, paasConfig } from '../../__testUtils__/paasFixtures';

const namespace = 'shop-dev';
const SHOP = { ...PAAS, name: 'shop' };
const active = { mode: 'active' };
const simulate = fault => ({
  podSettings: { annotations: { 'berth.dev/simulate': fault } },
});

let cluster;
let proxy;
let backend;
let shop;

/** With no self-service, as the headless backend runs. */
const start = (applications = active) =>
  startBackend({
    clusters: [{ ...cluster.details, url: proxy.url }],
    berth: {
      clusters: {
        local: {
          controllers: { paas: active, applications, layeredConfig: active },
          layeredConfig: { helm: { enabled: true } },
        },
      },
    },
    // The tests' own runs each task only once.
    features: [schedulerServiceFactory],
  });

/** Waits until `kubectl get` shows the state, and gives what Argo CD then makes of it. */
async function shows(ref, state, reason = '') {
  const resource = `${ref.kind}.${ref.apiVersion.split('/')[0]}/${ref.name}`;
  await eventually(async () =>
    expect((await cluster.client.get(ref)).status?.health).toEqual({
      state,
      reason: reason || undefined,
    }),
  );
  const [head, row] = execFileSync(
    'kubectl',
    ['--kubeconfig', cluster.kubeconfig, '-n', namespace, 'get', resource],
    { encoding: 'utf8' },
  ).split('\n');
  expect(row.slice(head.indexOf(' HEALTH ') + 1).split(' ')[0]).toBe(state);
  return argoCdHealthOf(await cluster.client.get(ref));
}

const statusWrites = () =>
  proxy.requests
    .splice(0)
    .filter(({ method, path }) => method !== 'GET' && path.endsWith('/status'))
    .map(({ path }) => path);

/** Resolves once health has been refreshed for all, by the Paas, which comes last. */
async function afterRefresh() {
  const { status } = await cluster.client.get(SHOP);
  const body = { status: { health: { state: 'Progressing', reason: null } } };
  await cluster.client.patch(
    SHOP,
    { type: 'merge', body },
    { subresource: 'status' },
  );
  await shows(SHOP, status.health.state, status.health.reason);
}

beforeAll(async () => {
  cluster = await startBerthCluster({ objects: [paasConfig()] });
  proxy = await startFaultProxy(cluster);
  backend = await start();
  await cluster.client.create(paas('shop'));
  await paasIsReady(cluster.client, 'shop');
  shop = await tenantIn(cluster.client, namespace);
});
afterAll(async () => {
  await backend.stop();
  proxy.stop();
  await cluster.stop();
});

const resources = { limits: { cpu: '100m' } };
const web = () => shop.ref(APPLICATION, 'web');
const site = () => shop.ref(ROUTING, 'site');

it('is green once the pods are ready, and not before', async () => {
  await shop.app('web', { replicas: 1, resources });
  const applied = await shop.has(APPLICATION, 'web', {
    status: { summary: {} },
  });
  expect(argoCdHealthOf({ ...applied, status: undefined }).status).toBe(
    'Progressing',
  );
  await shop.routing('site', {
    hostname: 'shop.example.com',
    routes: [{ pathPrefix: '/', targetApp: 'web' }],
  });
  for (const ref of [web(), site(), SHOP])
    expect((await shows(ref, 'Healthy')).status).toBe('Healthy');
});

it('shows a fault in the Application, in the Routing to it and in its Paas, which is still Ready', async () => {
  await shop.edit('web', simulate('image-pull'));
  const message = 'Image cannot be pulled';
  for (const ref of [web(), site(), SHOP])
    expect(await shows(ref, 'Degraded', message)).toEqual({
      status: 'Degraded',
      message,
    });
  await paasIsReady(cluster.client, 'shop');
});

it('writes nothing at rest or after a restart', async () => {
  await backend.rests();
  await afterRefresh();
  statusWrites();
  await backend.stop();
  backend = await start();
  await afterRefresh();
  await afterRefresh();
  expect(statusWrites()).toEqual(
    Array(2).fill(expect.stringMatching(/paas\/shop\/status$/)),
  );
});

it('leaves alone what its controller does not select', async () => {
  await backend.stop();
  backend = await start({ ...active, selector: 'canary' });
  await shop.setStatus(APPLICATION, 'web', { health: { state: 'Suspended' } });
  await afterRefresh();
  expect((await shop.get(APPLICATION, 'web')).status.health.state).toBe(
    'Suspended',
  );
  await backend.stop();
  backend = await start();
});

it('follows a recovery, a pause and a failed job', async () => {
  await shop.edit('web', simulate(null));
  await shows(web(), 'Healthy');
  await shows(SHOP, 'Healthy');
  await shop.patch(APPLICATION, 'web', {
    metadata: { annotations: { 'berth.dev/paused': 'true' } },
  });
  expect((await shows(web(), 'Suspended')).status).toBe('Suspended');

  await shop.job('report', { resources, ...simulate('image-pull') });
  const job = shop.ref(SKIP_JOB, 'report');
  expect((await shows(job, 'Degraded', 'Image cannot be pulled')).status).toBe(
    'Degraded',
  );
});

it('does not call a deployed Helm app green when it has no pods', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'berth-chart-'));
  mkdirSync(join(folder, 'templates'));
  writeFileSync(
    join(folder, 'Chart.yaml'),
    'apiVersion: v2\nname: big\nversion: 1.0.0\n',
  );
  const labels = { app: 'big' };
  const containers = [
    { name: 'big', image: 'big:1', resources: { limits: { cpu: '64' } } },
  ];
  writeFileSync(
    join(folder, 'templates/deployment.yaml'),
    JSON.stringify({
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'big' },
      spec: {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers } },
      },
    }),
  );
  const charts = await startChartRepository([{ folder, versions: ['1.0.0'] }]);
  try {
    await cluster.client.create({
      ...CATALOG,
      metadata: { name: 'charts', namespace: 'default' },
      spec: { repositories: [{ type: 'helm', URL: charts.url }] },
    });
    await cluster.client.create({
      ...APP,
      metadata: { name: 'big', namespace },
      spec: { catalog: 'charts', name: 'big', version: '1.0.0', namespace },
    });
    await shop.has(APP, 'big', { status: { release: { status: 'deployed' } } });
    expect(
      await shows(shop.ref(APP, 'big'), 'Degraded', 'Quota exceeded'),
    ).toEqual({
      status: 'Degraded',
      message: 'Quota exceeded',
    });
  } finally {
    charts.stop();
    rmSync(folder, { recursive: true });
  }
});
