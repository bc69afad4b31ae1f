import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from './Demo';
import { expectAccessible } from './expectAccessible';
import { sidebarLink } from './sidebarLink';

let demo;
test.beforeAll(async () => {
  const config = join(scratchFolder(), 'config.yaml');
  writeFileSync(config, 'berth: { notifications: { afterSeconds: 10 } }');
  demo = await Demo.start({ args: ['--config', config] });
});
test.afterAll(() => demo?.stop());

const entityAt = path => {
  const [namespace, kind, name] = path.split('/');
  return `catalog/entities/by-name/${kind}/${namespace}/${name}`;
};

/** Waits until the catalog has the entity, with its relations. */
async function entityOf(path) {
  const read = async () => (await demo.call('shop-dev', entityAt(path))).json();
  await expect.poll(read, { timeout: 120_000 }).toHaveProperty('relations.0');
  return read();
}

async function open(page, path, tab = '') {
  await entityOf(path);
  await page.goto(`${demo.url}/catalog/${path}/${tab}`);
}

const card = page => page.getByRole('region', { name: 'Health', exact: true });
const rowsOf = (page, table) =>
  page.getByRole('table', { name: table }).locator('tbody tr');

test("a Component's card gives the cause and the log, and leads to the tab, which agrees", async ({
  page,
}) => {
  await demo.signIn(page, 'billing-dev');
  await open(page, 'billing-dev/component/invoices');
  await expect(card(page)).toContainText(
    /Degraded.*Crash loop.*code 1.*simulated crash/s,
    { timeout: 90_000 },
  );
  await expectAccessible(page);
  await card(page).getByRole('link', { name: 'Pods and logs' }).click();
  await expect(page.getByRole('status', { name: 'local' })).toContainText(
    'Degraded',
  );
  await page.getByRole('button', { name: 'Show log' }).click();
  await expect(
    page.getByRole('dialog', { name: /^Pod invoices/ }).getByRole('log'),
  ).toContainText('simulated');
});

test('a stranger is told once that it is not for them, on the card and on the tab', async ({
  page,
}) => {
  await demo.signIn(page, 'shop-dev');
  for (const tab of ['', 'kubernetes']) {
    await open(page, 'billing-dev/component/invoices', tab);
    await expect(card(page)).toContainText(
      /Unknown.*You may not see its objects/,
    );
    await expect(page.getByText(/may not|hidden/)).toHaveCount(1);
    await expect(page.getByText(/Crash loop|labels that match/)).toHaveCount(0);
  }
});

test('a System and a Group list their entities, the worst first', async ({
  page,
}) => {
  await demo.signIn(page, 'billing-dev');
  await entityOf('billing-dev/component/exchange-rates_keyvaluestore');
  for (const path of ['default/system/billing', 'default/group/billing-team']) {
    await open(page, path);
    await expect(rowsOf(page, 'Health by entity')).toHaveText(
      [
        /invoices.*Degraded.*Crash loop/,
        /reminders.*Degraded.*reminders-user-values/,
        /exchange-rates.*Healthy/,
      ],
      { timeout: 90_000 },
    );
    await expect(card(page)).toContainText('2 of 3 parts are degraded');
  }
  await expectAccessible(page);
  await card(page)
    .getByRole('link', { name: /reminders/ })
    .click();
  await expect(card(page)).toContainText(/Degraded.*reminders-user-values/);

  await page.goto(`${demo.url}/catalog/default/group/shop-viewers`);
  await expect(card(page)).toContainText('Nothing of it that you may see runs');
});

test("a Helm app's entity has exactly its release's objects, and a link to its page", async ({
  page,
}) => {
  await demo.signIn(page, 'shop-dev');
  await open(page, 'shop-prod/component/greeter_helm');
  await expect(card(page)).toContainText(/Healthy.*2 of 2 pods ready/, {
    timeout: 90_000,
  });
  const href = await page
    .getByRole('link', { name: 'Helm app on local' })
    .getAttribute('href');
  await card(page).getByRole('link', { name: 'Pods and logs' }).click();
  await expect(rowsOf(page, 'Workloads')).toHaveText([/^greeter/]);
  await expect(rowsOf(page, 'Pods')).toHaveText([/^greeter/, /^greeter/]);
  await page.goto(new URL(href, demo.url).href);
  await expect(
    page.getByRole('heading', { name: 'greeter' }).first(),
  ).toBeVisible();
});

test("a Routing's address is a link of the app behind it, and a box in its graph", async ({
  page,
}) => {
  const url = 'https://api.shop.example.com/orders';
  await expect
    .poll(
      async () => (await entityOf('shop-prod/component/orders')).metadata.links,
    )
    .toContainEqual(expect.objectContaining({ url }));
  await demo.signIn(page, 'shop-viewer');
  // The Links card has three columns at this width.
  await page.setViewportSize({ width: 1920, height: 900 });
  await open(page, 'shop-prod/component/orders');
  await expect(card(page).getByRole('link', { name: url })).toBeVisible();
  const [address, next] = await Promise.all(
    [/^api.*orders/, 'Application on local'].map(name =>
      page.getByRole('link', { name }).boundingBox(),
    ),
  );
  expect(address.x + address.width).toBeLessThan(next.x);

  await card(page).getByRole('link', { name: 'Pods and logs' }).click();
  const graph = page.getByRole('group', { name: 'Topology' });
  await expect(graph.getByRole('link')).toHaveAttribute('href', url);
  await expect(graph.getByRole('button', { name: /^Routing/ })).toContainText(
    'public-api',
  );
});

test("the owner's inbox tells of what is degraded, and leads to the cause", async ({
  page,
}) => {
  await demo.signIn(page, 'billing-dev');
  await sidebarLink(page, /^Notifications/).click();
  await page
    .getByRole('link', { name: 'Application billing-dev/invoices is degraded' })
    .click({ timeout: 90_000 });
  await expect(card(page)).toContainText(/Degraded.*Crash loop/);
});

test('only its owners delete an entity', async () => {
  const { metadata } = await entityOf('shop-dev/component/storefront');
  const statusFor = async user =>
    (
      await demo.call(
        user,
        `catalog/entities/by-uid/${metadata.uid}`,
        undefined,
        'DELETE',
      )
    ).status;
  expect(await statusFor('billing-dev')).toBe(403);
  expect(await statusFor('shop-viewer')).toBe(403);
  expect(await statusFor('shop-dev')).toBe(204);
});

test("the sidebar has the administrators' pages for them alone", async ({
  page,
}) => {
  const guarded = sidebarLink(page, /^(Clusters|Project rules)$/);
  await demo.signIn(page, 'platform-admin');
  await expect(guarded).toHaveCount(2);

  await page.getByRole('button', { name: 'Switch user' }).click();
  const refusals = ['/admin/clusters', '/paas-config'].map(path =>
    page.waitForResponse(`**${path}`),
  );
  await demo.signIn(page, 'shop-dev');
  await Promise.all(refusals);
  await expect(guarded).toHaveCount(0);
});
