import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  install,
  kubeconfigFor,
  startFaultProxy,
  startLocalCluster,
} from '@berth/local-cluster';
import { crdManifests } from '@berth/manifests';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from './Demo';
import {
  BERTH_ROLES,
  BROKEN,
  CERTIFICATE,
  GROUND,
  ID,
  IMAGE,
  MARKUP,
  namespace,
  object,
  SCRIPT_URL,
  WEB,
  workload,
} from './tabObjects';

let local;
let production;
let proxy;
let demo;

const component = (name, annotations) => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: { name, annotations: { [ID]: name, ...annotations } },
  spec: { type: 'service', lifecycle: 'production', owner: 'shop-team' },
});

test.beforeAll(async () => {
  [local, production] = await Promise.all([
    startLocalCluster({ objects: [...crdManifests(), ...GROUND] }),
    startLocalCluster({
      controllers: false,
      objects: [
        ...BERTH_ROLES,
        namespace('shop'),
        workload('web', 'web', { container: { image: `${IMAGE}:1.3.0` } }),
      ],
    }),
  ]);
  // A quota enforces nothing until it has a status.
  const tight = {
    apiVersion: 'v1',
    kind: 'ResourceQuota',
    namespace: 'tight',
    name: 'budget',
  };
  await expect
    .poll(() => local.client.get(tight))
    .toHaveProperty('status.hard');
  // A bare pod is refused until its namespace has a ServiceAccount.
  await expect(() => install(local.client, [...BROKEN, ...WEB])).toPass();
  const conditions = [{ type: 'Ready', status: 'Unknown', message: MARKUP }];
  await local.client.patch(
    { ...CERTIFICATE, ...CERTIFICATE.metadata },
    { type: 'merge', body: { status: { conditions } } },
    { subresource: 'status' },
  );

  const folder = scratchFolder();
  const write = (name, ...documents) => {
    const text = documents.map(each => JSON.stringify(each)).join('\n---\n');
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const onLocal = { 'backstage.io/kubernetes-cluster': 'local' };
  const entities = write(
    'entities.yaml',
    ...['web', 'broken', 'crowd'].map(name => component(name, onLocal)),
    component('absent', {
      ...onLocal,
      'backstage.io/kubernetes-namespace': 'shop',
    }),
    component('far', {
      [ID]: 'web',
      'backstage.io/kubernetes-cluster': 'remote',
    }),
    component('everywhere', { [ID]: 'web' }),
  );
  const entry = await local.entryFor();
  proxy = await startFaultProxy(local);
  const clusters = [
    { ...entry, dashboardUrl: 'https://k8s.example.com' },
    { ...(await production.entryFor()), name: 'production' },
    {
      name: 'partner',
      url: local.url,
      caData: entry.caData,
      authProvider: 'oidc',
      oidcTokenProvider: 'okta',
    },
    { ...entry, name: 'remote', url: proxy.url },
  ];
  const config = write('config.yaml', {
    catalog: { locations: [{ type: 'file', target: entities }] },
    kubernetes: {
      serviceLocatorMethod: { type: 'singleTenant' },
      clusterLocatorMethods: [{ type: 'config', clusters }],
      customResources: [
        { group: 'cert-manager.io', apiVersion: 'v1', plural: 'certificates' },
      ],
    },
    berth: {
      argocd: { cluster: 'local' },
      clusters: { local: { selfService: true } },
    },
  });
  const kubeconfig = join(folder, 'kubeconfig');
  writeFileSync(
    kubeconfig,
    kubeconfigFor(local, { token: entry.serviceAccountToken }),
  );
  demo = await Demo.start({
    args: ['--kubeconfig', kubeconfig, '--config', config],
  });
});

test.afterAll(() =>
  Promise.all([demo?.stop(), proxy?.stop(), local?.stop(), production?.stop()]),
);

let crashes;
test.beforeEach(({ page }) => {
  crashes = [];
  page.on('pageerror', error => crashes.push(error));
});
test.afterEach(() => expect(crashes).toEqual([]));

async function openTab(page, name, user = 'shop-dev') {
  await demo.signIn(page, user);
  // The catalog may not have read the entity yet.
  await expect(async () => {
    await page.goto(`${demo.url}/catalog/default/component/${name}/kubernetes`);
    await panel(page, 'Health').waitFor({ timeout: 10_000 });
  }).toPass();
}

function panel(page, name) {
  return page.getByRole('region', { name, exact: true });
}
const lineOf = (page, name) => page.getByRole('status', { name });
const rowsOf = (page, table, hasText) =>
  page.getByRole('table', { name: table }).getByRole('row').filter({ hasText });
const button = (within, name) => within.getByRole('button', { name });

async function openDrawer(
  page,
  table,
  hasText,
  tab = 'Summary',
  within = page,
) {
  await rowsOf(within, table, hasText).first().getByRole('button').click();
  const drawer = page.getByRole('dialog');
  await drawer.getByRole('tab', { name: tab }).click();
  return drawer;
}

const setHidden = (page, hidden) =>
  page.evaluate(`
      Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true });
      Object.defineProperty(document, 'visibilityState', { value: '${hidden ? 'hidden' : 'visible'}', configurable: true });
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));`);

async function podNames(app) {
  const { items } = await local.client.list(
    { apiVersion: 'v1', kind: 'Pod' },
    { namespace: 'shop', labelSelector: `app=${app}` },
  );
  return items.map(({ metadata }) => metadata.name);
}

test('shows every kind of object, and how they connect', async ({ page }) => {
  await openTab(page, 'web');
  await expect(lineOf(page, 'local')).toHaveText('Healthy: 3 of 3 pods ready');
  await expect(panel(page, 'Needs attention')).toHaveCount(0);
  for (const [table, row] of [
    ['Workloads', /Deployment.*2 of 2 ready.*web 1\.4\.2/],
    ['Workloads', /160m.*request 400m, limit 2.*160Mi.*request 400Mi/],
    ['Workloads', /migrate.*Job.*Complete/],
    ['Pods', /debug.*Running.*40m.*request 100m, limit 500m/],
    ['Autoscalers', /Deployment web.*2 to 6/],
    ['Services', /2 endpoints.*8080\/TCP/],
    ['ConfigMaps', /settings.*banner/],
    ['Quotas', /budget.*of 50.*pods/],
    ['Custom resources', /shop-tls.*Not ready/],
  ])
    await expect(rowsOf(page, table, row)).toHaveCount(1);
  await expect(
    rowsOf(page, 'Ingresses', 'front-door').getByRole('link'),
  ).toHaveAttribute('href', 'https://shop.example.com/');

  const graph = page.getByRole('group', { name: 'Topology' });
  await expect(button(graph, /^Pod/)).toHaveCount(4);
  await expect(graph.getByRole('link')).toHaveAttribute(
    'href',
    'https://shop.example.com/',
  );
  await button(graph, /^Ingress/).press('Enter');
  await expect(
    page.getByRole('dialog', { name: 'Ingress front-door' }),
  ).toBeVisible();
});

test('has events, YAML and live logs in the drawer, all as text', async ({
  page,
}) => {
  await openTab(page, 'web');
  await expect(rowsOf(page, 'Custom resources', MARKUP)).toHaveCount(1);
  const drawer = await openDrawer(page, 'Workloads', 'Deployment');
  await expect(drawer).toContainText(SCRIPT_URL);
  expect(
    await drawer.locator('a').evaluateAll(links => links.map(a => a.href)),
  ).toEqual([
    'https://k8s.example.com/#/deployment/shop/web?namespace=shop',
    'https://docs.example.com/web',
  ]);
  await drawer.getByRole('tab', { name: 'Events' }).click();
  await expect(drawer).toContainText('Scaled up replica set');
  await drawer.getByRole('tab', { name: 'YAML' }).click();
  await expect(drawer).toContainText(/kind: Deployment.*<img src=x/s);

  await drawer.getByRole('tab', { name: 'Logs' }).click();
  await drawer.getByLabel('Container').selectOption('proxy');
  const lines = drawer.getByRole('log', { name: 'proxy' }).locator('div');
  await expect(lines.first()).toHaveText(`${MARKUP} ${SCRIPT_URL}`);
  const count = await lines.count();
  await expect(lines.nth(count)).toHaveText(
    `simulated request ${count} served`,
  );
  await drawer.getByLabel('Search').fill('<IMG');
  await expect(lines).toHaveCount(1);
  await expect(lines.locator('*')).toHaveText(['<img']);

  const saving = page.waitForEvent('download');
  await button(drawer, 'Download').click();
  const download = await saving;
  expect(download.suggestedFilename()).toMatch(/^web-.*-proxy\.log$/);
  expect(readFileSync(await download.path(), 'utf8')).toContain('request 1 ');

  await page.keyboard.press('Escape');
  await openDrawer(page, 'ConfigMaps', 'settings');
  await expect(drawer).toContainText(MARKUP);
  expect(await page.evaluate('window.injected')).toBeUndefined();
});

test('restarts a rollout and deletes a pod, once confirmed', async ({
  page,
}) => {
  await openTab(page, 'web');
  const before = await podNames('web');
  const drawer = await openDrawer(page, 'Workloads', 'Deployment');
  await button(drawer, 'Restart rollout').click();
  await button(drawer, 'Confirm').click();
  await expect
    .poll(async () => (await podNames('web')).filter(n => before.includes(n)))
    .toEqual([]);
  await button(drawer, 'Close').click();

  await openDrawer(page, 'Pods', 'debug');
  await button(drawer, 'Delete pod').click();
  await expect(drawer).toContainText('it will not come back');
  await button(drawer, 'Confirm').click();
  await expect(drawer).toContainText('This object is gone');
  await button(drawer, 'Close').click();
  await expect(lineOf(page, 'local')).toHaveText('Healthy: 2 of 2 pods ready');
});

test('offers a viewer no action', async ({ page }) => {
  await openTab(page, 'web', 'shop-viewer');
  const drawer = await openDrawer(page, 'Pods', 'Running');
  await expect(drawer).toContainText('needs the right to delete pods');
  await expect(button(drawer, 'Delete pod')).toBeDisabled();
});

test('says what an empty tab tried, and follows changes while it is visible', async ({
  page,
}) => {
  await openTab(page, 'absent');
  await expect(panel(page, 'Nothing is deployed')).toContainText(
    /kubernetes-id=absent.*Namespaces\s*shop.*Clusters\s*local/,
  );
  await install(local.client, [workload('absent', 'late')]);
  await expect(lineOf(page, 'local')).toHaveText('Healthy: 1 of 1 pod ready');

  const closed = page.waitForEvent('requestfailed', request =>
    request.url().endsWith('/stream'),
  );
  await setHidden(page, true);
  await closed;
  await install(local.client, [
    workload('absent', 'late', { spec: { replicas: 2 } }),
  ]);
  await expect.poll(() => podNames('late')).toHaveLength(2);
  await expect(lineOf(page, 'local')).toHaveText('Healthy: 1 of 1 pod ready');

  await page.route('**/stream', route => route.abort());
  await setHidden(page, false);
  await expect(panel(page, 'Health')).toContainText('Reconnecting');
  await page.unroute('**/stream');
  await expect(lineOf(page, 'local')).toHaveText('Healthy: 2 of 2 pods ready');
  await expect(panel(page, 'Health')).toContainText('Live');
});

test('clears the tab when the portal no longer takes the token', async ({
  page,
}) => {
  await openTab(page, 'web');
  await expect(panel(page, 'On local')).toBeVisible();
  await setHidden(page, true);
  await page.route('**/stream', route =>
    route.continue({
      headers: { ...route.request().headers(), authorization: 'Bearer ended' },
    }),
  );
  await setHidden(page, false);
  await expect(page.getByText('This could not be loaded')).toBeVisible();
  await expect(panel(page, 'On local')).toHaveCount(0);
  await page.unroute('**/stream');
  await button(page, 'Try again').click();
  await expect(panel(page, 'On local')).toBeVisible();
});

test('compares clusters, and one that fails costs the others nothing', async ({
  page,
}) => {
  await openTab(page, 'everywhere');
  await expect(rowsOf(page, 'Image versions', IMAGE)).toContainText(
    /1\.4\.2.*1\.3\.0.*Versions differ/,
  );
  await expect(
    button(lineOf(page, 'partner'), 'Sign in with Okta'),
  ).toBeVisible();
  await production.stop();
  await expect(lineOf(page, 'production')).toContainText('Out of touch');
  await expect(panel(page, 'On production')).toContainText('1.3.0');
  await expect(lineOf(page, 'local')).toContainText('Healthy');
});

test('a drawer that is opened during an outage shows the log once it is over', async ({
  page,
}) => {
  await openTab(page, 'far');
  await expect(lineOf(page, 'remote')).toContainText('Healthy');
  proxy.fault = () => 'reset';
  proxy.dropWatches();
  await expect(lineOf(page, 'remote')).toContainText(/Unknown.*Out of touch/);
  const drawer = await openDrawer(page, 'Pods', 'Running', 'Logs');
  await expect(drawer).toContainText('The cluster is not available');
  await expect(drawer).not.toContainText('You may not');
  proxy.fault = undefined;
  await expect(drawer.getByRole('log')).toContainText('simulated request');
  await button(drawer, 'Close').click();
  await expect(lineOf(page, 'remote')).toContainText('Healthy', {
    timeout: 90_000,
  });
});

test("reads a cluster and its logs with the user's own token", async ({
  page,
}) => {
  const idToken = await local.tokenFor({
    name: 'person',
    namespace: 'default',
  });
  await page.route('**/api/auth/okta/refresh?*', route => {
    const scope = new URL(route.request().url()).searchParams.get('scope');
    return route.fulfill({
      json: {
        providerInfo: { idToken, scope, expiresInSeconds: 3600 },
        profile: {},
      },
    });
  });
  await openTab(page, 'everywhere');
  await expect(lineOf(page, 'partner')).toContainText('Healthy');
  const drawer = await openDrawer(
    page,
    'Pods',
    'Running',
    'Logs',
    panel(page, 'On partner'),
  );
  await expect(drawer.getByRole('log')).toContainText('simulated request');
});

test('names each fault, with its cause and the next step', async ({ page }) => {
  await openTab(page, 'broken');
  const attention = panel(page, 'Needs attention');
  await button(attention, /^Show \d+ more/).click();
  const noteOn = hasText => attention.getByRole('listitem').filter({ hasText });
  for (const note of [
    /Crash loop.*crashing.*3 pods.*code 1.*Next step: Read/,
    /Out of memory.*hungry.*limit of 200Mi.*Next step: Raise/,
    /Image cannot be pulled.*untagged.*web:1\.4\.2.*not found/,
    /Cannot be scheduled.*huge.*enough free CPU/,
    /Missing Secret.*no-secret.*Secret database/,
    /Missing ConfigMap.*no-config.*ConfigMap templates/,
    /Failing readiness probe.*unready.*GET \/health on port 8080.*404/,
    /Failing liveness probe.*hanging.*404/,
    /Quota exceeded.*over-budget.*quota budget/,
    /Refused by pod security.*as-root.*restricted.*runAsNonRoot/,
    /Service has no endpoints.*misspelt.*app=crashnig/,
    /Autoscaler at its maximum.*busy.*cpu 200%/,
  ])
    await expect(noteOn(note)).toHaveCount(1, { timeout: 60_000 });
  await expect(attention.getByRole('listitem')).toHaveCount(12);
  await expect(lineOf(page, 'local')).toContainText('Degraded');
  await expect(noteOn('Crash loop').locator('pre')).toHaveText([
    /simulated crash/,
  ]);

  await button(noteOn('Crash loop'), 'Show log').click();
  await page.getByLabel('Previous run').check();
  await expect(page.getByRole('log')).toContainText('simulated crash');
  await page.keyboard.press('Escape');

  await install(local.client, [
    object('v1', 'Secret', undefined, 'database', {}),
  ]);
  await expect(noteOn('Missing Secret')).toHaveCount(0);
});

test('draws no more for 500 pods than for a page of them', async ({ page }) => {
  await openTab(page, 'crowd');
  await install(local.client, [
    workload('crowd', 'crowd', { namespace: 'crowd', spec: { replicas: 500 } }),
  ]);
  await expect(lineOf(page, 'local')).toHaveText(
    'Healthy: 500 of 500 pods ready',
    {
      timeout: 120_000,
    },
  );
  await expect(rowsOf(page, 'Pods', 'Running')).toHaveCount(15);
  await expect(
    button(page.getByRole('group', { name: 'Topology' }), /^Pod/),
  ).toHaveText([/500 pods.*Running/]);

  const last = await local.client.list(
    { apiVersion: 'v1', kind: 'Pod' },
    { namespace: 'crowd' },
  );
  const { name } = last.items.at(-1).metadata;
  await page.getByLabel('Filter Pods').fill(name);
  await expect(rowsOf(page, 'Pods', 'Running')).toHaveText([new RegExp(name)]);
});
