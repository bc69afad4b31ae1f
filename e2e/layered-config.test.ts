import { schemalessCrd } from '@berth/local-cluster';
import { expect, test } from '@playwright/test';
import { Demo } from './Demo';
import { expectAccessible } from './expectAccessible';

let demo;
test.beforeAll(async () => {
  demo = await Demo.start();
});
test.afterAll(() => demo?.stop());

const rowsOf = (page, table, hasText = '') =>
  page
    .getByRole('table', { name: table })
    .locator('tbody tr')
    .filter({ hasText });
const health = page => page.getByRole('region', { name: 'Health' });
const greetingOf = (namespace, name) => () =>
  demo.run('kubectl', [
    'get',
    `deployment/${name}`,
    '-n',
    namespace,
    '--ignore-not-found',
    '-o',
    'jsonpath={..env[0].value}',
  ]);

async function openApps(page, user) {
  await demo.signIn(page, user);
  await page.getByRole('link', { name: 'Layered config' }).click();
}

async function look(page, name) {
  await expectAccessible(page);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

test('a developer sees where each value came from, edits a layer, and creates an App', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 1250 });
  const crashes = [];
  const replies = [];
  page.on('pageerror', error => crashes.push(error));
  page.on(
    'response',
    reply =>
      reply.url().includes('/apps') &&
      replies.push(reply.text().catch(() => '')),
  );
  await openApps(page, 'shop-dev');
  await expect(rowsOf(page, 'Helm apps')).toHaveText([
    /greeter.*Healthy.*hello 1.1.0/,
    /newsletter.*Healthy.*Its values are merged/,
  ]);
  await look(page, 'list');

  await test.step('the layers are in order, and each value names its source', async () => {
    await page.getByRole('link', { name: 'greeter' }).click();
    await expect(rowsOf(page, 'Layers')).toHaveText([
      /catalog-defaults/,
      /shop-branding/,
      /shop-prod-cluster-values/,
      /greeter-user-values/,
      /greeter-user-secrets/,
    ]);
    await expect(rowsOf(page, 'Merged values', 'env.LOG_LEVEL')).toHaveText(
      /warn.*shop-prod-cluster-values \(cluster, line 2\).*debug from shop-branding.*info from catalog-defaults/,
    );
    await expect(
      rowsOf(page, 'Merged values', 'database.password'),
    ).toContainText('********');
    await expect(page.getByRole('list', { name: 'Warnings' })).toContainText(
      'line 5: NO is read as false',
    );
    await look(page, 'app');
  });

  await test.step('an edit shows its effect and the other Apps before it is saved', async () => {
    await page.getByRole('button', { name: 'Edit shop-branding' }).click();
    const dialog = page.getByRole('dialog');
    const text = dialog.getByRole('textbox');
    await text.fill('greeting: [');
    await expect(dialog.getByRole('alert')).toContainText('is not valid YAML');
    await page.keyboard.press('Escape');
    await look(page, 'editing');
    await text.fill('greeting: <b>Good day</b>\nenv:\n');
    await dialog.getByRole('button', { name: 'Review changes' }).click();
    await expect(dialog.locator('ins')).toHaveText([
      '+ greeting: "<b>Good day</b>"',
    ]);
    await expect(dialog).toContainText('env is empty, which wipes');
    await expect(dialog).toContainText('newsletter in shop-prod');
    await look(page, 'review');
    expect(greetingOf('shop-prod', 'greeter')()).toBe('Welcome to the shop');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(rowsOf(page, 'Merged values', 'greeting')).toContainText(
      '<b>Good day</b>',
    );
    await expect
      .poll(greetingOf('shop-prod', 'greeter'))
      .toBe('<b>Good day</b>');
  });

  await test.step("the form offers the Catalog's charts and versions", async () => {
    await page
      .getByRole('main')
      .getByRole('link', { name: 'Layered config' })
      .click();
    await page.getByRole('button', { name: 'Create' }).click();
    await page.getByRole('menuitem', { name: /^Helm app/ }).click();
    await page.getByLabel(/^Namespace/).selectOption('shop-dev');
    await page.getByLabel(/^Name\b/).fill('porter');
    await page.getByLabel(/^Chart/).selectOption('hello');
    await expect(page.getByLabel(/^Version/)).toHaveValue('1.1.0');
    await page.getByLabel(/^Version/).fill('1.0.0');
    await page
      .getByRole('textbox', { name: 'Values' })
      .fill('greeting: Come in');
    await look(page, 'form');
    await page.getByRole('button', { name: 'Create' }).click();
    await expect(health(page)).toContainText(/Healthy.*hello 1.0.0/);
    expect(greetingOf('shop-dev', 'porter')()).toBe('Come in');
  });

  await test.step('the version and the layers are changed, with a preview', async () => {
    await page.getByRole('button', { name: 'Edit', exact: true }).click();
    await page.getByLabel(/^Version/).fill('1.1.0');
    await page.getByRole('button', { name: 'Add to Extra layers' }).click();
    const layer = page.getByRole('group', { name: 'Extra layers' });
    await layer.getByLabel(/^Name\b/).fill('porter-tuning');
    await layer.getByRole('textbox', { name: /^Namespace/ }).fill('shop-dev');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('main')).toContainText(
      /Saving creates.*porter-tuning/,
    );
    await look(page, 'edit');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(health(page)).toContainText(/Healthy.*hello 1.1.0/);
    await expect(rowsOf(page, 'Layers', 'porter-tuning')).toContainText(
      'Sets no values',
    );
  });

  await test.step('the values fit a phone', async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    const row = rowsOf(page, 'Merged values', 'greeting');
    await row.scrollIntoViewIfNeeded();
    const { x, width } = await row.boundingBox();
    expect(x + width).toBeLessThanOrEqual(390);
    await look(page, 'phone');
  });

  await test.step('it is deleted, with its own layer', async () => {
    await page.getByRole('button', { name: 'Delete' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel(/^Also delete.*porter-user-values/).check();
    await dialog.getByLabel('Type porter to confirm').fill('porter');
    await dialog.getByRole('button', { name: 'Delete' }).click();
    await expect
      .poll(() =>
        demo
          .run('kubectl', [
            'get',
            'apps.application.giantswarm.io,deployments,configmaps',
            '-n',
            'shop-dev',
            '-o',
            'name',
          ])
          .match(/porter.*/g),
      )
      .toEqual(['porter-tuning']);
  });

  expect((await Promise.all(replies)).join()).not.toContain('sample-password');
  expect(crashes).toEqual([]);
});

test('a broken layer is named with its line, and mended on the page, in the dark theme', async ({
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await openApps(page, 'billing-dev');
  await page.getByRole('link', { name: 'reminders' }).click();
  await expect(health(page)).toContainText('reminders-user-values, line 2');
  await look(page, 'broken');
  await page
    .getByRole('button', { name: 'Edit reminders-user-values' })
    .click();
  await page
    .getByRole('dialog')
    .getByRole('textbox')
    .fill('greeting: "Reminder: pay"');
  await page.getByRole('button', { name: 'Review changes' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(health(page)).toContainText('Healthy');
  await look(page, 'mended');
});

test("a viewer sees no Secret, can change nothing, and sees no other team's App", async ({
  page,
}) => {
  await openApps(page, 'shop-viewer');
  await page.getByRole('link', { name: 'greeter' }).click();
  await expect(rowsOf(page, 'Layers', 'greeter-user-secrets')).toContainText(
    'You may not read it',
  );
  await expect(rowsOf(page, 'Merged values', 'database')).toHaveText([
    /database.host/,
  ]);
  await expect(
    page.getByRole('button', {
      name: /^(Edit|Replace|Delete)/,
      disabled: false,
    }),
  ).toHaveCount(0);
  await page.goto(`${demo.url}/layered-config/billing-dev/reminders`);
  await expect(page.getByRole('alert')).toContainText('You may not see this');
  await page.goto(`${demo.url}/layered-config/new`);
  await expect(page.getByRole('alert')).toContainText(
    'You may not create an App',
  );
});

test('a Flux HelmRelease is listed with its health, and has the page of layers', async ({
  page,
}) => {
  const kind = { apiVersion: 'helm.toolkit.fluxcd.io/v2', kind: 'HelmRelease' };
  const metadata = { name: 'till', namespace: 'shop-dev' };
  const apply = object =>
    demo.run('kubectl', ['apply', '-f', '-'], JSON.stringify(object));
  apply(schemalessCrd(kind.apiVersion, kind.kind));
  demo.run('kubectl', [
    'wait',
    'crd/helmreleases.helm.toolkit.fluxcd.io',
    '--for=condition=Established',
  ]);
  apply({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: {
      name: 'flux-view',
      labels: { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' },
    },
    rules: [
      {
        apiGroups: ['helm.toolkit.fluxcd.io'],
        resources: ['*'],
        verbs: ['get', 'list', 'watch'],
      },
    ],
  });
  apply({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata,
    data: { 'values.yaml': 'replicas: 2' },
  });
  apply({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata,
    stringData: { password: 'hunter2' },
  });
  const valuesFrom = [
    {
      kind: 'Secret',
      name: 'till',
      valuesKey: 'password',
      targetPath: 'db.password',
    },
    { kind: 'ConfigMap', name: 'till' },
  ];
  apply({
    ...kind,
    metadata,
    spec: {
      chart: { spec: { chart: 'hello', version: '9.x' } },
      valuesFrom,
      values: { replicas: 3 },
    },
  });
  const ready = {
    type: 'Ready',
    status: 'False',
    reason: 'SourceNotReady',
    message: 'no version matches 9.x',
    observedGeneration: 1,
  };
  demo.run('kubectl', [
    'patch',
    'helmrelease/till',
    '-nshop-dev',
    '--subresource=status',
    '--type=merge',
    '-p',
    JSON.stringify({ status: { conditions: [ready] } }),
  ]);

  await demo.signIn(page, 'shop-dev');
  await page.getByRole('link', { name: 'Applications' }).first().click();
  await expect(rowsOf(page, 'Applications', 'Flux HelmRelease')).toContainText(
    'Degraded',
    { timeout: 60_000 },
  );
  await page.getByRole('link', { name: 'till' }).click();
  await expect(health(page)).toContainText('no version matches 9.x');
  await expect(rowsOf(page, 'Layers')).toHaveText([
    /password, at db.password/,
    /values.yaml/,
    /Inline/,
  ]);
  await expect(rowsOf(page, 'Merged values')).toHaveText([
    /\*{8}/,
    /replicas3.*inline.*2 from till/,
  ]);
  await expectAccessible(page);
  await page.getByRole('region', { name: 'Layers' }).scrollIntoViewIfNeeded();
  await page.screenshot({ path: test.info().outputPath('flux.png') });
});
