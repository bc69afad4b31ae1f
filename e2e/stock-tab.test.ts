import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from './Demo';

test("the stock Kubernetes tab works against Berth's backend", async ({
  page,
}) => {
  execSync('yarn workspace stock-portal build --config ../../app-config.yaml');
  const config = join(scratchFolder(), 'stock.yaml');
  writeFileSync(config, 'app: { packageName: stock-portal }');
  const demo = await Demo.start({ args: ['--config', config] });
  try {
    await expect(async () => {
      await page.goto(
        `${demo.url}/catalog/shop-dev/component/storefront/kubernetes`,
      );
      await expect(page.getByText('Your Clusters')).toBeVisible({
        timeout: 5_000,
      });
    }).toPass();
    await expect(page.getByText('2 pods').first()).toBeVisible({
      timeout: 60_000,
    });
    await page.getByRole('button', { name: 'Local cluster' }).click();
    await expect(page.getByText('min replicas 2')).toBeVisible();
    await page.getByText('2 pods').nth(1).click();
    const row = page
      .getByRole('row')
      .filter({ hasText: /storefront-.*Running/ })
      .first();
    await expect(row).toContainText(/requests: \d+%/);

    await row.getByRole('button').first().click();
    await page.getByRole('button', { name: 'get logs' }).click();
    await expect(page.getByText('simulated request').first()).toBeVisible();
  } finally {
    await demo.stop();
  }
});
