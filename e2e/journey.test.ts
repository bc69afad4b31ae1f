import { expect, test } from '@playwright/test';
import { Demo } from './Demo';
import { expectAccessible } from './expectAccessible';
import { sidebarLink } from './sidebarLink';

let demo;
test.beforeAll(async () => {
  demo = await Demo.start();
});
test.afterAll(() => demo?.stop());

const rowsOf = (page, table, hasText) =>
  page.getByRole('table', { name: table }).getByRole('row').filter({ hasText });

async function expectRunningOnTab(page, name, port) {
  await page.goto(`${demo.url}/applications`);
  await page.getByRole('link', { name, exact: true }).click();
  await page.getByRole('link', { name: 'Kubernetes tab' }).click();
  await page.waitForURL(/kubernetes$/);
  await expect(rowsOf(page, 'Workloads', name)).toContainText(
    /Deployment.*2 of 2 ready/,
    { timeout: 60_000 },
  );
  await expect(rowsOf(page, 'Services', name)).toContainText(`${port}/TCP`);
  await expect(rowsOf(page, 'Pods', 'Running')).toHaveCount(2);
  await expect(page.getByText('Healthy: 2 of 2 pods ready')).toBeVisible();
}

test('a project and an application, from the forms and from kubectl, reach the tab and Argo CD', async ({
  page,
}) => {
  const crashes = [];
  page.on('pageerror', error => crashes.push(error));
  await demo.signIn(page, 'platform-admin');

  await test.step('a refused project form keeps what was typed', async () => {
    await sidebarLink(page, 'Projects').click();
    await page.getByRole('button', { name: 'New project' }).click();
    await page.getByLabel(/^Name\b/).fill('library');
    await page.getByLabel('CPU').fill('40');
    await page.getByRole('checkbox', { name: 'argocd' }).check();
    await page
      .getByLabel('git_url')
      .fill('https://git.example.com/library.git');
    await page.getByRole('button', { name: 'Send request' }).click();
    await expect(page.getByText('40 is above the allowed 32')).toBeVisible();
    await expect(page.getByLabel(/^Name\b/)).toHaveValue('library');
    await expect(page.getByLabel('git_url')).toHaveValue(
      'https://git.example.com/library.git',
    );
  });

  await test.step('the corrected request is small enough to be approved at once', async () => {
    await page.getByLabel('CPU').fill(' 4 ');
    await page.getByRole('button', { name: 'Send request' }).click();
    await expect(page.getByText('Approved by the policy')).toBeVisible();
    await sidebarLink(page, 'Projects').click();
    await expect(rowsOf(page, 'Projects', 'library')).toContainText(
      /Healthy.*library-argocd, library-dev/,
    );
  });

  await test.step('the application form deploys to its namespace', async () => {
    await sidebarLink(page, 'Applications').click();
    await page.getByRole('button', { name: 'Create' }).click();
    await page.getByRole('menuitem', { name: /^Application/ }).click();
    await page.getByLabel('Namespace').selectOption('library-dev');
    await expect(page.getByRole('option', { name: /shop/ })).toHaveCount(0);
    await page.getByLabel(/^Name\b/).fill('loans');
    await page.getByLabel('Image').fill('Not An Image');
    await page.getByLabel(/^Port\b/).fill('3000');
    await page.getByRole('button', { name: 'Create' }).click();
    await expect(page.getByText('is not an image reference')).toBeVisible();
    await page
      .getByLabel('Image')
      .fill('registry.example.com/library/loans:1.0.0');
    await page.getByRole('button', { name: 'Create' }).click();
    await expect(page.getByRole('status', { name: 'Health' })).toContainText(
      'Healthy',
    );
    await expectRunningOnTab(page, 'loans', 3000);
  });

  await test.step('kubectl does the same', async () => {
    demo.run('kubectl', ['apply', '-f', 'examples/paas.yaml']);
    demo.run('kubectl', ['wait', 'paas/museum', '--for=condition=Ready']);
    demo.run('kubectl', ['apply', '-f', 'examples/paasns.yaml']);
    demo.run('kubectl', [
      'wait',
      '-f',
      'examples/paasns.yaml',
      '--for=condition=Ready',
    ]);
    expect(() =>
      demo.run('kubectl', [
        'patch',
        'paas/museum',
        '--type=merge',
        '-p',
        '{"spec":{"quota":{"limits.cpu":"40"}}}',
      ]),
    ).toThrow('40 is above the allowed 32');
    demo.run('kubectl', ['apply', '-f', 'examples/application.yaml']);
    await expectRunningOnTab(page, 'tickets', 8080);
  });

  expect(await demo.generate('argocd')).toEqual([
    {
      paas: 'library',
      git_url: 'https://git.example.com/library.git',
      git_revision: 'main',
    },
    {
      paas: 'museum',
      git_url: 'https://git.example.com/museum/deploy.git',
      git_revision: 'main',
    },
    {
      paas: 'shop',
      git_url: 'https://git.example.com/shop/deploy.git',
      git_revision: 'main',
    },
  ]);
  expect(crashes).toEqual([]);
});

test('a viewer sees their own project, and can deploy nothing', async ({
  page,
}) => {
  await demo.signIn(page, 'shop-viewer');
  await page.goto(`${demo.url}/projects`);
  await expect(rowsOf(page, 'Projects', 'shop')).toHaveText([/^shop/]);
  await page.goto(`${demo.url}/applications/new`);
  await expect(
    page.getByText('You may not deploy to any namespace'),
  ).toBeVisible();
  await page.goto(
    `${demo.url}/catalog/billing-dev/component/invoices/kubernetes`,
  );
  await expect(page.getByText(/You may not see its objects/)).toBeVisible();
  await expect(page.getByRole('table', { name: 'Pods' })).toHaveCount(0);
});

test('the tab opens on what is broken', async ({ page }) => {
  await demo.signIn(page, 'billing-dev');
  await page.goto(
    `${demo.url}/catalog/billing-dev/component/invoices/kubernetes`,
  );
  await expect(
    page.getByRole('region', { name: 'Needs attention' }),
  ).toContainText(/Crash loop.*invoices.*keeps exiting with code 1/);
  await expect(
    page.getByRole('group', { name: 'Application invoices in billing-dev' }),
  ).toContainText(/Degraded.*Crash loop, in container invoices/);
});

test('an administrator sees that the demo has every right that it needs', async ({
  page,
}) => {
  await demo.signIn(page, 'platform-admin');
  await sidebarLink(page, 'Clusters').click();
  await expect(
    page.getByText('with every right that Berth needs'),
  ).toBeVisible();
  await expect(page.getByText('The leader is this replica')).toBeVisible();
  await page.getByRole('button', { name: /^APIs/ }).click();
  await expect(rowsOf(page, 'APIs', 'ClusterResourceQuota')).toContainText(
    'Not served',
  );
  await expectAccessible(page);
});
