import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  install,
  kubeconfigFor,
  startFaultProxy,
  startLocalCluster,
} from '@berth/local-cluster';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from './Demo';
import { expectAccessible } from './expectAccessible';
import { sidebarLink } from './sidebarLink';
import { BERTH_ROLES, MARKUP, namespace, object, workload } from './tabObjects';

let demo;
let crashes;
test.beforeEach(({ page }) => {
  crashes = [];
  page.on('pageerror', error => crashes.push(error));
});
test.afterEach(() => expect(crashes).toEqual([]));

const region = (page, name) => page.getByRole('region', { name, exact: true });
const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const button = (scope, name) =>
  scope.getByRole('button', { name, exact: true });
const health = page => page.getByRole('status', { name: 'Health' });
const rows = (page, table) =>
  page.getByRole('table', { name: table, exact: true }).locator('tbody tr');
const row = (page, table, name) =>
  rows(page, table).filter({ has: link(page, name) });
const notes = page => region(page, 'Needs attention').getByRole('listitem');
const note = (page, name) => notes(page).filter({ has: link(page, name) });
const choose = (page, label, option) =>
  page.getByLabel(label, { exact: true }).selectOption({ label: option });

async function look(page, name) {
  await expectAccessible(page);
  expect(
    await page.evaluate('document.documentElement.scrollWidth - innerWidth'),
  ).toBeLessThanOrEqual(0);
  await page.screenshot({
    path: test.info().outputPath(`${name}.png`),
    fullPage: true,
  });
}

async function exported(page) {
  const download = page.waitForEvent('download');
  await button(page, 'Export CSV').click();
  const text = readFileSync(await (await download).path(), 'utf8');
  return text.split('\r\n').slice(1, -1);
}

test.describe('in the demo', () => {
  const create = (apiVersion, kind, name, fields) =>
    demo.run(
      'kubectl',
      ['create', '-n', 'shop-dev', '-f', '-'],
      JSON.stringify({ apiVersion, kind, metadata: { name }, ...fields }),
    );

  test.beforeAll(async () => {
    demo = await Demo.start();
    const resources = { limits: { cpu: '30', memory: '64Mi' } };
    create('v1', 'ConfigMap', 'giant', {
      data: { values: JSON.stringify({ resources }) },
    });
    create('application.giantswarm.io/v1alpha1', 'App', 'banner', {
      spec: {
        catalog: 'platform',
        name: 'hello',
        version: '1.1.0',
        userConfig: { configMap: { name: 'giant', namespace: 'shop-dev' } },
      },
    });
    create('samples.berth.dev/v1', 'KeyValueStore', 'sessions', {
      spec: { replicas: 1, resources, storage: { size: '1Gi' } },
    });
    const backend = { service: { name: 'checkout', port: { number: 80 } } };
    const paths = [{ path: '/', pathType: 'Prefix', backend }];
    create('networking.k8s.io/v1', 'Ingress', 'pay', {
      spec: { rules: [{ host: 'pay.example.com', http: { paths } }] },
    });
    const kubectl = (...args) => demo.run('kubectl', args);
    await expect
      .poll(() => kubectl('get', 'pods', '-n', 'billing-dev', '-o', 'name'))
      .toMatch(/exchange-rates.*invoices/s);
    const quota = { 'limits.cpu': '200m' };
    kubectl(
      'patch',
      'paas/billing',
      '--type=merge',
      '-p',
      JSON.stringify({ spec: { quota } }),
    );
  });
  test.afterAll(() => demo?.stop());

  test('a developer starts on what is broken, and each page agrees', async ({
    page,
  }) => {
    await demo.signIn(page, 'shop-dev');
    await expect(note(page, 'banner')).toContainText(/Helm app.*quota/i);
    await expect(note(page, 'sessions')).toContainText(/Operator app.*quota/i);
    await expect(note(page, 'pay')).toContainText(/Ingress.*checkout/);
    await expect(page.getByRole('main')).not.toContainText('billing');
    await expect(link(page, '3 Degraded')).toBeVisible();
    await look(page, 'summary');

    const { url } = demo;
    for (const [name, path, cause] of [
      ['banner', '/layered-config/shop-dev/banner', /limits.cpu/],
      ['sessions', '/operators/apps/', /limits.cpu/],
      ['pay', '/?cluster=local', /checkout/],
    ])
      await test.step(`the page of ${name} opens on the cause`, async () => {
        await link(notes(page), name).click();
        expect(page.url()).toContain(url + path);
        await expect(health(page)).toContainText('Degraded');
        await expect(region(page, 'Health').getByRole('listitem')).toHaveText([
          cause,
        ]);
        await expect(
          page.getByRole('main').getByRole('region').first(),
        ).toHaveAccessibleName('Health');
        await look(page, name);
        await page.goBack();
      });

    await test.step('Applications has every kind, the worst first', async () => {
      await sidebarLink(page, 'Applications').click();
      await expect(rows(page, 'Applications')).toContainText([
        /^bannerHelm appDegraded/,
        /^sessionsOperator app.*Degraded/,
        /^storefrontApplicationHealthy/,
        /^greeterHelm appHealthy/,
        /^public-apiRouting/,
        /^stock-countJob/,
      ]);
      await look(page, 'applications');
      await choose(page, 'Kind', 'Helm app');
      await choose(page, 'State', 'Healthy');
      await page.reload();
      await expect(rows(page, 'Applications')).toHaveText([
        /^greeter/,
        /^newsletter/,
      ]);
      await button(page, 'Create').click();
      await expect(page.getByRole('menuitem')).toHaveText([
        /^Application/,
        /^Job/,
        /^Routing/,
        /^Helm app/,
        /^Create from Catalog/,
      ]);
      await page.goto(`${demo.url}/operators/apps?cluster=local`);
      await expect(rows(page, 'Operator Backed Apps')).toHaveText([
        /^sessions.*Degraded/,
      ]);
    });

    await test.step('what is mended leaves the list', async () => {
      await sidebarLink(page, 'Overview').click();
      await expect(note(page, 'pay')).toBeVisible();
      demo.run('kubectl', ['delete', '-n', 'shop-dev', 'ingress/pay']);
      await expect(note(page, 'pay')).toBeHidden();
    });
  });

  test('a project over its quota with a crashing app is degraded, and each fault is told once', async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme: 'dark' });
    await demo.signIn(page, 'billing-dev');
    await expect(note(page, 'billing')).toContainText(
      'More is used than the quota allows',
    );
    await expect(note(page, 'invoices')).toContainText('Crash loop');
    await expect(rows(page, 'Quotas')).toHaveText([
      /^billing.* of 0.2limits.cpu/,
    ]);
    await look(page, 'summary');
    await sidebarLink(page, 'Projects').click();
    await expect(rows(page, 'Projects')).toHaveText([/^billingDegraded/]);
    await link(page, 'billing').click();
    await expect(health(page)).toContainText('Degraded');
    for (const fault of [/More is used than/, /exiting with code 1/, /line 2/])
      await expect(
        page.locator(':not(pre)').and(page.getByText(fault)),
      ).toHaveCount(1);
    await expect(rows(page, 'Applications')).toContainText([
      /^invoicesApplicationDegraded/,
      /^remindersHelm appDegraded/,
      /^exchange-ratesOperator app/,
    ]);
    await look(page, 'project');

    await link(rows(page, 'Applications'), 'invoices').click();
    await expect(
      page.getByRole('group', { name: /^The last lines that invoices/ }),
    ).toBeVisible();
    const activity = region(page, 'Logs and events');
    await button(activity, 'Logs').click();
    await expect(activity.getByRole('log')).toContainText('invoices');
    await button(activity, 'Events').click();
    await expect(activity.getByRole('table', { name: 'Events' })).toContainText(
      'Deployment invoices: Scaled up',
    );
    await look(page, 'application');
    await button(page, 'Show log').click();
    await expect(page.getByRole('tabpanel', { name: 'Logs' })).toContainText(
      'invoices',
    );
  });

  test('an administrator sees the requests that wait, and filters and exports the fleet', async ({
    page,
  }) => {
    const sent = await demo.call(
      'shop-dev',
      'kubernetes/clusters/local/project-requests',
      {
        action: 'create',
        manifest: {
          apiVersion: 'cpet.belastingdienst.nl/v1alpha2',
          kind: 'Paas',
          metadata: {
            name: 'warehouse',
            annotations: { 'berth.dev/owner': 'shop-team' },
          },
          spec: {
            quota: { 'limits.cpu': '16', 'limits.memory': '32Gi' },
            namespaces: { dev: {} },
            groups: { developers: { query: 'shop-team' } },
          },
        },
      },
    );
    expect(await sent.json()).toMatchObject({ state: 'pending' });
    await demo.signIn(page, 'platform-admin');
    await expect(rows(page, 'Requests')).toHaveText([
      /Create warehouse.*Decide for shop-dev/,
    ]);
    await expect(notes(page)).toContainText(['invoices', 'banner']);
    await look(page, 'summary');

    await page.getByRole('link', { name: /^\d+ Degraded$/ }).click();
    await expect(row(page, 'Fleet', 'banner')).toBeVisible();
    await look(page, 'fleet');
    await choose(page, 'Team', 'billing-team');
    await expect(row(page, 'Fleet', 'banner')).toBeHidden();
    await page.getByRole('searchbox').fill('invoices 0.9');
    await expect(rows(page, 'Fleet')).toHaveText([/^invoices/]);
    await page.reload();
    await expect(page.getByRole('searchbox')).toHaveValue('invoices 0.9');
    expect(await exported(page)).toEqual([
      expect.stringMatching(
        /^"local","group:default\/billing-team","billing","billing-dev","Application","invoices","degraded"/,
      ),
    ]);

    await page.getByRole('tab', { name: 'Summary' }).click();
    await link(page, 'Create warehouse').click();
    await expect(button(page, 'Approve')).toBeEnabled();
  });

  test('a viewer reads it on a phone', async ({ page }) => {
    await demo.signIn(page, 'shop-viewer');
    await page.setViewportSize({ width: 390, height: 800 });
    await expect(note(page, 'banner')).toBeVisible();
    await expect(region(page, 'Requests that wait for you')).toContainText(
      'No request waits',
    );
    await look(page, 'summary');
    await page.goto(`${demo.url}/applications`);
    await expect(
      row(page, 'Applications', 'banner').getByText('Degraded'),
    ).toBeInViewport({ ratio: 1 });
    await look(page, 'applications');
    await link(page, 'web').click();
    await expect(health(page)).toContainText(/pods ready|hostname/);
    const pod = page
      .getByRole('table', { name: /^Pods/ })
      .getByRole('button', { name: /^web/ });
    expect((await pod.first().boundingBox()).width).toBeGreaterThan(60);
    await expect(page.getByRole('group', { name: 'Topology' })).toBeHidden();
    await look(page, 'application');
  });
});

test.describe('on a read-only install', () => {
  const IDLE = 30;
  let cluster;
  let proxy;

  test.beforeAll(async () => {
    cluster = await startLocalCluster({
      objects: [...BERTH_ROLES, namespace('shop')],
    });
    await install(cluster.client, [
      object('v1', 'ResourceQuota', undefined, 'few', {
        spec: { hard: { 'count/deployments.apps': String(IDLE + 2) } },
      }),
      workload('till', 'till', { fault: 'crash-loop', log: MARKUP }),
      ...Array.from({ length: IDLE }, (_, at) =>
        workload('idle', `idle-${at + 10}`, { spec: { replicas: 0 } }),
      ),
    ]);
    proxy = await startFaultProxy(cluster);
    proxy.fault = () => 'reset';
    const entry = await cluster.entryFor();
    const clusters = [
      entry,
      {
        ...entry,
        name: 'edge',
        url: proxy.url,
        caData: undefined,
        skipTLSVerify: true,
      },
    ];
    const [config, kubeconfig] = ['config.yaml', 'kubeconfig'].map(name =>
      join(scratchFolder(), name),
    );
    writeFileSync(
      config,
      JSON.stringify({
        kubernetes: { clusterLocatorMethods: [{ type: 'config', clusters }] },
      }),
    );
    writeFileSync(
      kubeconfig,
      kubeconfigFor(cluster, { token: entry.serviceAccountToken }),
    );
    demo = await Demo.start({
      args: ['--kubeconfig', kubeconfig, '--config', config],
    });
  });
  test.afterAll(async () => {
    await demo?.stop();
    proxy?.stop();
    await cluster?.stop();
  });

  test('each cluster loads and fails on its own', async ({ page }) => {
    await demo.signIn(page, 'platform-admin');
    await expect(notes(page)).toHaveText([
      /^tillDeployment in shop on local.*Crash loop/,
    ]);
    await expect(page.getByRole('alert')).toContainText('edge');
    await expect(rows(page, 'Quotas')).toHaveText([/^shopon local31 of 32/]);
    await expect(region(page, 'Requests that wait for you')).toBeHidden();
    await look(page, 'outage');

    await test.step('a workload has a page, on which its log stays text', async () => {
      await link(page, 'till').click();
      await expect(region(page, 'Health')).toContainText(MARKUP);
      expect(await page.evaluate('window.injected')).toBeUndefined();
      await look(page, 'workload');
    });

    await test.step('the export has all pages, and names what it lacks', async () => {
      await page.goto(`${demo.url}/?view=fleet&search=shop&state=nonsense`);
      await expect(page.getByText(`1-25 of ${IDLE + 1}`)).toBeVisible();
      const lines = await exported(page);
      expect(lines[0]).toMatch(/^"edge",.*"unknown"/);
      expect(lines.filter(line => line.startsWith('"local"'))).toHaveLength(
        IDLE + 1,
      );
    });

    await test.step('the cluster joins the list when it is back', async () => {
      proxy.fault = undefined;
      await expect(page.getByText(`1-25 of ${2 * (IDLE + 1)}`)).toBeVisible({
        timeout: 90_000,
      });
      await expect(page.getByRole('alert')).toBeHidden();
      await expect(rows(page, 'Fleet').nth(1)).toContainText(/^till.*Degraded/);
      await button(page, 'Next page').click();
      await expect(rows(page, 'Fleet').first()).toContainText('idle-21');
      await choose(page, 'Cluster', 'edge');
      await expect(page.getByText(`1-25 of ${IDLE + 1}`)).toBeVisible();
    });
  });
});
