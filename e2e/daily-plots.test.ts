import { expect, test } from '@playwright/test';
import { Demo } from './Demo';
import { expectAccessible } from './expectAccessible';

let demo;
test.beforeAll(async () => {
  demo = await Demo.start();
});
test.afterAll(() => demo?.stop());

const look = async (page, region, name) => {
  await expectAccessible(page);
  await region.screenshot({ path: test.info().outputPath(`${name}.png`) });
};

test('plots what an Application uses, and a suggestion becomes an edit', async ({
  page,
}) => {
  demo.run(
    'kubectl',
    ['apply', '-f', '-'],
    `apiVersion: skiperator.kartverket.no/v1alpha1
kind: Application
metadata: { name: roomy, namespace: shop-dev }
spec:
  image: registry.example.com/shop/roomy:1
  port: 8080
  replicas: 1
  resources: { requests: { cpu: 500m, memory: 64Mi }, limits: { cpu: 1, memory: 128Mi } }`,
  );
  await demo.signIn(page, 'shop-dev');
  await page.goto(`${demo.url}/applications/local/shop-dev/Application/roomy`);
  const panel = page.getByRole('region', { name: 'Use over time' });
  await expect(panel).toContainText(
    /CPU: it asks for 500m, and has used 200m/,
    { timeout: 90_000 },
  );
  await expect(panel.getByRole('figure', { name: 'Memory' })).toContainText(
    /at most 25.* request 64.* limit 128/,
  );
  await expect(panel).toContainText('marks 1 revision');
  await look(page, panel, 'plots');

  await panel.getByRole('button', { name: /^Request 2[56]0m/ }).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: 'Change request' })
    .click();
  await expect
    .poll(() =>
      demo.run('kubectl', [
        'get',
        'deployment/roomy',
        '-n',
        'shop-dev',
        '-o',
        'jsonpath={..requests.cpu}',
      ]),
    )
    .toMatch(/^2[56]0m$/);
  await expect(panel).toContainText('marks 2 revisions');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 390, height: 1_000 });
  await panel.getByLabel('Period').selectOption('week');
  await expect(panel.getByRole('figure', { name: 'Restarts' })).toContainText(
    'at most 0',
  );
  await look(page, panel, 'phone');

  await page.setViewportSize({ width: 1_280, height: 900 });
  await page.goto(demo.url);
  const unused = page.getByRole('region', { name: 'Requested and not used' });
  await expect(unused.locator('tbody tr')).toHaveText([/^shop.*\d+%.*\d+%/]);
  await look(page, unused, 'unused');
});
