import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from './Demo';
import { sidebarLink } from './sidebarLink';

const at = (id, path) => ({ [id]: { config: { path } } });
const CONFIG = {
  app: {
    extensions: [
      at('page:catalog', '/'),
      at('page:berth/overview', '/platform/now'),
      at('page:berth/projects', '/platform/teams'),
      at('page:berth/applications', '/platform/services'),
      at('page:berth/operators', '/add-ons'),
      at('entity-content:berth/kubernetes', '/runtime'),
    ],
  },
  berth: {
    paths: {
      projects: '/platform/teams',
      applications: '/platform/services',
      kubernetesTab: '/runtime',
    },
  },
  scaffolder: {},
  catalog: {
    locations: [
      {
        type: 'file',
        target: resolve('examples/scaffolder/templates.yaml'),
        rules: [{ allow: ['Template'] }],
      },
    ],
  },
};

let demo;
test.beforeAll(async () => {
  const config = join(scratchFolder(), 'config.yaml');
  writeFileSync(config, JSON.stringify(CONFIG));
  demo = await Demo.start({ args: ['--config', config] });
});
test.afterAll(() => demo?.stop());

const call = async (...args) => (await demo.call(...args)).json();

test('every link follows the pages to where the portal mounts them', async ({
  page,
}) => {
  const follow = async (name, path) => {
    await page
      .getByRole('main')
      .getByRole('link', { name, exact: true })
      .click();
    await expect(page).toHaveURL(demo.url + path);
  };
  const application =
    '/platform/services/local/shop-dev/application/storefront';
  await demo.signIn(page, 'platform-admin');

  await test.step('between the pages, and to the tab', async () => {
    await sidebarLink(page, 'Projects').click();
    await follow('shop', '/platform/teams/local/shop');
    await follow('storefront', application);
    await follow(
      'Kubernetes tab',
      '/catalog/shop-dev/component/storefront/runtime',
    );
    await expect(page.getByRole('table', { name: 'Pods' })).toBeVisible();
    await page.goBack();
    await follow('Applications', '/platform/services?cluster=local');
    await follow('Operator Backed Apps', '/add-ons/apps');
    await page.getByRole('button', { name: 'Create' }).click();
    await expect(
      page.getByRole('menuitem', { name: /^Create from Catalog/ }),
    ).toHaveAttribute('href', '/add-ons/catalog?cluster=local');
    await page.goto(`${demo.url}/platform/now`);
    await follow(
      'invoices',
      '/platform/services/local/billing-dev/application/invoices',
    );
  });

  await test.step('from the catalog', async () => {
    const linksOf = async ref =>
      (
        await call('shop-dev', `catalog/entities/by-name/${ref}`)
      ).metadata.links.map(({ url }) => url);
    expect(await linksOf('component/shop-dev/storefront')).toContain(
      demo.url + application,
    );
    expect(await linksOf('system/default/shop')).toEqual([
      `${demo.url}/platform/teams/local/shop`,
    ]);
  });

  await test.step("from a template's output and a notification", async () => {
    const { id } = await call('shop-dev', 'scaffolder/v2/tasks', {
      templateRef: 'template:default/berth-project',
      values: {
        name: 'tax',
        owner: 'group:default/shop-team',
        preset: 'large',
      },
    });
    const last = async () =>
      (await call('shop-dev', `scaffolder/v2/tasks/${id}/events`)).at(-1);
    await expect.poll(async () => (await last())?.type).toBe('completion');
    const [{ url }] = (await last()).body.output.links;
    await page.goto(url);
    await expect(
      page.getByRole('heading', { name: 'Create tax' }),
    ).toBeVisible();
    await expect
      .poll(async () =>
        (await call('platform-admin', 'notifications')).notifications.map(
          ({ payload }) => demo.url + payload.link,
        ),
      )
      .toEqual([url]);
  });
});
