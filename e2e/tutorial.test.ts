import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Demo } from './Demo';

const TUTORIAL = readFileSync('docs/tutorial.md', 'utf8');
const [start, ...commands] = [...TUTORIAL.matchAll(/^```sh\n(.*?)^```/gms)].map(
  match => match[1],
);
const fields = [...TUTORIAL.matchAll(/^\| (\w+) +\| `(.*)`/gm)];

let demo;
test.beforeAll(async () => {
  demo = await Demo.start();
});
test.afterAll(() => demo?.stop());

const runNext = () =>
  demo.run('bash', [
    '-ec',
    commands.shift().replace('.berth/env', '"$0/env"'),
    demo.home,
  ]);
const button = (scope, name) =>
  scope.getByRole('button', { name, exact: true });
/** `BERTH_PICTURES=docs` renews the manual's pictures. */
const picture = (part, name) =>
  part.screenshot({
    path: `${process.env.BERTH_PICTURES ?? test.info().outputDir}/tutorial-${name}.png`,
    animations: 'disabled',
  });

test('the tutorial works as it is written', async ({ page }) => {
  test.slow();
  expect(start).toBe('./scripts/start\n');
  const health = page.getByRole('status', { name: 'Health' });
  const dialog = page.getByRole('dialog');
  await demo.signIn(page, 'shop-dev');
  await page.getByRole('link', { name: 'Applications' }).first().click();
  await button(page, 'Create').click();
  await page.getByRole('menuitem', { name: /^Application/ }).click();
  for (const [, label, value] of fields) {
    const input = page.getByLabel(new RegExp(`^${label}\\b`)).first();
    await (label === 'Namespace'
      ? input.selectOption(value)
      : input.fill(value));
  }
  await expect(page.getByText('Deployment').first()).toBeVisible();
  await picture(page, 'form');
  await button(page, 'Create').click();
  await expect(health).toContainText('Healthy');
  expect(runNext()).toMatch(/^cart +True/m);
  // A reader is slower than the history, and this test is not.
  await button(page, 'Timeline').click();
  await expect(page.getByText('Last healthy')).toBeVisible();
  await page.reload();

  runNext();
  await expect(health).toContainText('Degraded');
  const problems = page.getByRole('list', { name: 'Problems' });
  await expect(problems).toContainText('no such table: basket_items');
  await expect(problems).toContainText(
    'when the image went from 1.0.0 to 1.1.0',
  );
  const back = button(problems, 'Roll back to the last healthy revision');
  await back.waitFor();
  await picture(page, 'broken');

  await back.click();
  await expect(dialog.locator('ins')).toContainText('1.0.0');
  await picture(dialog, 'rollback');
  await button(dialog, 'Roll back').click();
  await expect(health).toContainText('Healthy');

  await page.getByRole('link', { name: 'Projects' }).first().click();
  await page.getByRole('link', { name: 'shop', exact: true }).click();
  await button(page, 'Promote cart to prod').click();
  await button(dialog, 'Promote').click();
  const grid = page.getByRole('region', { name: 'Environments' });
  await expect(grid.getByRole('row', { name: /^cart/ })).toContainText(
    /Healthy.*Healthy/,
  );
  await picture(grid, 'promoted');
  expect(runNext()).toBe('registry.example.com/shop/cart:1.0.0');
  expect(commands).toEqual([]);
});
