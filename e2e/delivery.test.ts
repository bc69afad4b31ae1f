import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from './Demo';
import { expectAccessible } from './expectAccessible';

let demo;
let crashes;
test.describe.configure({ mode: 'serial' });
test.beforeAll(async () => {
  const config = join(scratchFolder(), 'config.yaml');
  const templates = {
    type: 'file',
    target: resolve('examples/scaffolder/templates.yaml'),
    rules: [{ allow: ['Template'] }],
  };
  writeFileSync(
    config,
    JSON.stringify({ scaffolder: {}, catalog: { locations: [templates] } }),
  );
  demo = await Demo.start({ args: ['--git', '--config', config] });
});
test.afterAll(() => demo?.stop());
test.beforeEach(({ page }) => {
  crashes = [];
  page.on('pageerror', error => crashes.push(error));
});
test.afterEach(() => expect(crashes).toEqual([]));

const button = (scope, name) =>
  scope.getByRole('button', { name, exact: true });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const state = page => page.getByRole('status', { name: 'State' });
const setImage = image =>
  demo.run('kubectl', [
    'patch',
    'application.skiperator.kartverket.no/storefront',
    '-nshop-dev',
    '--type=merge',
    '-p',
    JSON.stringify({ spec: { image } }),
  ]);
const specOf = name =>
  JSON.parse(
    demo.run('kubectl', [
      'get',
      `application.skiperator.kartverket.no/${name}`,
      '-nshop-prod',
      '-ojson',
    ]),
  ).spec;
const inGit = async path => (await demo.gitea(`raw/prod/${path}`)).text();
const WEB = '/applications/local/shop-prod/Application/web';

async function look(page, name) {
  await expectAccessible(page);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

test('an edit becomes a pull request, which the page follows into the cluster', async ({
  page,
}) => {
  test.slow();
  await demo.signIn(page, 'shop-dev');
  await page.goto(demo.url + WEB);
  await expect(page.getByText(/Argo CD syncs it as shop-prod/)).toBeVisible();
  const [before, { image }] = [await inGit('web.yaml'), specOf('web')];
  const propose = async tag => {
    await page.goto(`${demo.url}${WEB}/edit`);
    await page.getByLabel(/^Image\b/).fill(image.replace('2.1.0', tag));
    await expect(page.getByText('as a pull request')).toBeVisible();
    await button(page, 'Open pull request').dblclick();
  };
  await propose('2.2.0');
  await expect(state(page)).toContainText('Open');
  const followed = page.url();
  await look(page, 'open');
  expect(specOf('web').image).toBe(image);

  await test.step('a second change to the field is a conflict, and keeps the draft', async () => {
    await propose('2.3.0');
    await expect(page.getByRole('alert').last()).toContainText(
      'An open pull request',
    );
    await expect(page.getByLabel(/^Image\b/)).toHaveValue(/2\.3\.0$/);
    await look(page, 'conflict');
    page.once('dialog', dialog => dialog.accept());
  });

  await test.step('a change to another field joins it', async () => {
    await page.goto(demo.url + WEB);
    await expect(region(page, 'Pull requests')).toContainText('Open');
    await button(page, 'Scale').click();
    await page.getByLabel('Most pods').fill('7');
    await look(page, 'scale');
    await button(page.getByRole('dialog'), 'Open pull request').click();
    await expect(page).toHaveURL(followed);
    await expect(page.getByRole('group', { name: 'The change' })).toHaveCount(
      2,
    );
  });

  expect(await demo.mergeAll()).toBe(1);
  await expect(state(page)).toContainText('Synced');
  await expect(region(page, 'Progress')).toContainText('Healthy');
  await look(page, 'synced');
  expect(specOf('web')).toMatchObject({ replicas: { max: 7 } });
  expect(
    (await inGit('web.yaml')).replace(/^ {2}replicas:.*\n( {4}.*\n)*/m, ''),
  ).toBe(
    before
      .replace('2.1.0', '2.2.0')
      .replace(/^ {2}replicas:.*\n( {4}.*\n)*/m, ''),
  );
});

test('a deletion that is closed deletes nothing', async ({ page }) => {
  await demo.signIn(page, 'shop-dev');
  await page.goto(demo.url + WEB);
  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('textbox').fill('web');
  await button(page, 'Open pull request').click();
  await button(page, 'Close it').click();
  await button(page.getByRole('dialog'), 'Close it').click();
  await expect(state(page)).toContainText('Closed');
  expect(await demo.mergeAll()).toBe(0);
  expect(specOf('web').port).toBe(8080);
});

test('a first promotion creates the application, and a template promotes the next version', async ({
  page,
}) => {
  test.slow();
  await demo.signIn(page, 'shop-dev');
  await page.goto(`${demo.url}/projects/local/shop`);
  const row = region(page, 'Environments').getByRole('row', {
    name: /^storefront/,
  });
  await expect(row).toContainText(/storefront:1\.4\.2.*Not deployed/);
  await button(row, 'Promote storefront to prod').click();
  await expect(page.getByRole('dialog')).toContainText('It is new to prod');
  await look(page, 'promote');

  await test.step('the dialog says when the version changes under it', async () => {
    await expect(page.getByText('since you opened this')).toBeHidden();
    setImage('registry.example.com/shop/storefront:1.4.3');
    await expect(async () => {
      await page
        .getByLabel(/^Carry /)
        .first()
        .click();
      await expect(page.getByRole('dialog')).toContainText(
        /It was \S+:1\.4\.2\. This now promotes \S+:1\.4\.3\./,
        { timeout: 2_000 },
      );
    }).toPass();
    await button(page, 'Cancel').click();
    setImage('registry.example.com/shop/storefront:1.4.2');
    await expect(row).toContainText('storefront:1.4.2');
    await button(row, 'Promote storefront to prod').click();
  });
  await button(page, 'Open pull request').click();
  await expect(state(page)).toContainText('Open');
  await demo.mergeAll();
  await expect(state(page)).toContainText('Synced');
  expect(await inGit('kustomization.yaml')).toContain('storefront.yaml');

  const image = 'registry.example.com/shop/storefront:1.5.0';
  setImage(image);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`${demo.url}/catalog/shop-dev/component/storefront`);
  await expect(row).toContainText(/1\.5\.0.*1\.4\.2/);
  await row.scrollIntoViewIfNeeded();
  await look(page, 'card');

  await demo.call('shop-dev', 'scaffolder/v2/tasks', {
    templateRef: 'template:default/berth-promotion',
    values: { project: 'shop', name: 'storefront', from: 'dev' },
  });
  await expect.poll(() => demo.mergeAll()).toBe(1);
  await expect(row).toContainText(/1\.5\.0.*1\.5\.0/);
  expect(specOf('storefront').image).toBe(image);
});
