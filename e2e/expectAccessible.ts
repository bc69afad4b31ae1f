import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** Checks the page's content and any open dialog against WCAG 2.1 AA. The portal's sidebar is not Berth's. */
export async function expectAccessible(page) {
  // Contrast is misjudged while something fades in.
  await page.evaluate(() =>
    Promise.allSettled(
      window.document
        .getAnimations()
        // One that follows the scrolling, as in the catalog's cards, never ends.
        .filter(({ timeline }) => timeline === window.document.timeline)
        .filter(({ effect }) => effect.getTiming().iterations !== Infinity)
        .map(({ finished }) => finished),
    ),
  );
  const { violations } = await new AxeBuilder({ page })
    .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'])
    .exclude('nav[aria-label="sidebar nav"]')
    .analyze();
  expect(
    violations.flatMap(({ id, nodes }) =>
      nodes.map(
        ({ html, failureSummary }) =>
          `${id}: ${html.slice(0, 200)}\n${failureSummary}`,
      ),
    ),
  ).toEqual([]);
}
