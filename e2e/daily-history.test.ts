import { expect, test } from '@playwright/test';
import { Demo } from './Demo';
import { expectAccessible } from './expectAccessible';

let demo;
let crashes;
test.beforeAll(async () => {
  demo = await Demo.start();
});
test.afterAll(() => demo?.stop());
test.beforeEach(({ page }) => {
  crashes = [];
  page.on('pageerror', error => crashes.push(error));
});
test.afterEach(() => expect(crashes).toEqual([]));

const kubectl = (...args) => demo.run('kubectl', ['-n', 'shop-dev', ...args]);
const patch = spec =>
  kubectl(
    'patch',
    'application/storefront',
    '--type=merge',
    '-p',
    JSON.stringify({ spec }),
  );
const stored = () =>
  JSON.parse(kubectl('get', 'application/storefront', '-o', 'json')).spec;
const button = (scope, name) =>
  scope.getByRole('button', { name, exact: true });
const health = page => page.getByRole('status', { name: 'Health' });
const history = page =>
  page.getByRole('region', { name: 'History', exact: true });
const entries = (page, hasText) =>
  history(page).locator('ol > li').filter({ hasText });

async function openTimeline(page, path) {
  await page.goto(demo.url + path);
  await button(history(page), 'Timeline').click();
}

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

const PAGE = '/applications/local/shop-dev/Application/storefront';

test('a developer gets back to what worked, after two bad versions', async ({
  page,
}) => {
  test.slow();
  await demo.signIn(page, 'shop-dev');
  await openTimeline(page, PAGE);
  await expect(entries(page, 'Last healthy')).toHaveCount(1);
  const good = stored();
  const [repository, tag] = good.image.split(':');

  await test.step('the problem says what changed', async () => {
    patch({
      image: `${repository}:9.0.0`,
      podSettings: { annotations: { 'berth.dev/simulate': 'image-pull' } },
    });
    await expect(page.getByRole('list', { name: 'Problems' })).toContainText(
      new RegExp(`Since .+, when the image went from ${tag} to 9.0.0`),
    );
    await expect(entries(page, 'Rollout: degraded')).toHaveCount(1);
    const change = entries(page, 'to 9.0.0');
    await expect(change).toContainText('by kubectl-patch');
    await button(change, 'Diff').click();
    await expect(change.locator('ins').first()).toContainText('9.0.0');
    await look(page, 'broken');
  });

  await test.step('a rollback shows its diff, and a change meanwhile', async () => {
    await button(page, 'Roll back to the last healthy revision')
      .first()
      .click();
    const dialog = page.getByRole('dialog');
    const diff = dialog.getByRole('group', { name: 'What would change' });
    await expect(diff.locator('ins')).toContainText(good.image);
    await look(page, 'rollback');
    patch({ image: `${repository}:9.0.1` });
    await expect(dialog).toContainText('Someone else changed it');
    await expect(button(dialog, 'Roll back')).toBeDisabled();
    await button(dialog, 'Put my changes on top').click();
    await expect(diff).toContainText('9.0.1');
    await button(dialog, 'Roll back').click();
    await expect(dialog).toBeHidden();
    expect(stored()).toEqual(good);
    await expect(health(page)).toContainText('Healthy');
    await expect(entries(page, 'Last healthy')).toContainText(
      'by shop-dev in the portal',
    );
  });

  await test.step('the tab and the project have it too', async () => {
    await openTimeline(
      page,
      '/catalog/shop-dev/component/storefront/kubernetes',
    );
    await page.getByLabel('Only changes').check();
    await expect(entries(page, `from 9.0.1 to ${tag}`)).toHaveCount(1);
    await expect(entries(page, 'Rollout')).toHaveCount(0);

    await page.setViewportSize({ width: 390, height: 800 });
    await openTimeline(page, '/projects/local/shop');
    await expect(entries(page, `from 9.0.1 to ${tag}`)).toContainText(
      'Application storefront in shop-dev',
    );
    await history(page).scrollIntoViewIfNeeded();
    await look(page, 'project');
    await button(history(page), 'Older').click();
    await expect(entries(page, `from 9.0.1 to ${tag}`)).toHaveCount(0);
    await button(history(page), 'Newer').click();
    await expect(entries(page, `from 9.0.1 to ${tag}`)).toHaveCount(1);
  });
});

test('a viewer compares, and cannot roll back', async ({ page }) => {
  patch({ port: 8081 });
  await demo.signIn(page, 'shop-viewer');
  await openTimeline(page, PAGE);
  await button(page, 'Roll back to this').first().click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('This needs the right to update');
  await expect(
    dialog.getByRole('group', { name: 'What would change' }),
  ).toBeVisible();
  await expect(button(dialog, 'Roll back')).toBeDisabled();
});
