import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from './Demo';
import { expectAccessible } from './expectAccessible';

const CONFIG = join(scratchFolder(), 'guardrails.yaml');
const guardrails = [
  {
    namespaceKeys: ['prod'],
    requireTag: true,
    hostnameSuffixes: ['{project}.example.com'],
  },
  {
    namespaceKeys: ['prod'],
    registries: ['registry.example.com'],
    mode: 'warn',
  },
];

let demo;
let crashes;
test.beforeAll(async () => {
  writeFileSync(
    CONFIG,
    JSON.stringify({ berth: { clusters: { local: { guardrails } } } }),
  );
  demo = await Demo.start({ args: ['--config', CONFIG] });
});
test.afterAll(() => demo?.stop());
test.beforeEach(({ page }) => {
  crashes = [];
  page.on('pageerror', error => crashes.push(error));
});
test.afterEach(() => expect(crashes).toEqual([]));

const kubectl = (...args) => demo.run('kubectl', ['-n', 'shop-dev', ...args]);
const stored = name => JSON.parse(kubectl('get', name, '-o', 'json'));
const button = (scope, name) =>
  scope.getByRole('button', { name, exact: true });
const field = (scope, name) =>
  scope
    .getByLabel(new RegExp(`^${name}\\W*$`))
    .and(scope.locator('input, select, textarea'));
const group = (scope, name) => scope.getByRole('group', { name, exact: true });
const unfold = (page, title) =>
  page
    .getByRole('button', { name: new RegExp(`^${title}`), expanded: false })
    .click();
const health = page => page.getByRole('status', { name: 'Health' });
const preview = page => page.getByRole('region', { name: 'Preview' });
const rows = (page, table) =>
  page.getByRole('table', { name: table }).locator('tbody tr');

async function open(page, user, path) {
  await demo.signIn(page, user);
  await page.goto(`${demo.url}/applications${path}`);
}

async function act(page, label, fill) {
  await button(page, label).click();
  const dialog = page.getByRole('dialog');
  await fill?.(dialog);
  await button(dialog, label).click();
  await expect(dialog).toBeHidden();
}

async function paste(page, text) {
  await page.getByRole('textbox', { name: 'YAML' }).press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

test('a developer goes from nothing to a running app, and runs it', async ({
  page,
}) => {
  await open(page, 'shop-dev', '');
  await expect(rows(page, 'Applications')).toContainText(['storefront']);
  await expectAccessible(page);

  await test.step('the form explains bad input where it was typed', async () => {
    await button(page, 'Create').click();
    await page.getByRole('menuitem', { name: /^Application/ }).click();
    await expect(field(page, 'Namespace').getByRole('option')).toHaveText([
      /Choose/,
      'shop-argocd',
      'shop-dev',
      'shop-prod',
    ]);
    await expect(field(page, 'Image')).toHaveAccessibleDescription(
      /UID 150 on a read-only root/,
    );
    await field(page, 'Namespace').selectOption('shop-dev');
    await field(page, 'Name').fill('storefront');
    await field(page, 'Image').fill(' registry.example.com/shop/cart:1 ');
    await field(page, 'Port').fill('3000');
    await expect(field(page, 'Name')).toHaveAccessibleDescription(
      /already exists/,
    );
    await field(page, 'Name').fill('cart');

    await unfold(page, 'Scaling and resources');
    const limit = name => field(group(page, 'Limits'), name);
    for (const [name, typed, meant, good] of [
      ['Memory', '2GB', '2Gi', '256Mi'],
      ['Memory', '512m', '512Mi', '256Mi'],
      ['Memory', '512', '512Mi', '256Mi'],
      ['CPU', '0,5', '0.5', '500m'],
      ['CPU', '500', '500m', '500m'],
    ]) {
      await limit(name).fill(typed);
      await expect(limit(name)).toHaveAccessibleDescription(
        new RegExp(`did you mean.*${meant}`),
      );
      await limit(name).fill(good);
    }
    await limit('CPU').fill('6');
    await expect(preview(page)).toContainText('Does not fit the quota');
    await limit('CPU').fill('250m');
    await expect(preview(page)).toContainText(
      /Fits the quota.*Deployment cart/,
    );
  });

  await test.step('pickers offer what exists', async () => {
    kubectl('create', 'secret', 'generic', 'cart-keys', '--from-literal=a=b');
    await unfold(page, 'Command, environment');
    await button(page, 'Add to Variables from ConfigMaps and Secrets').click();
    await field(page, 'Secret').click();
    await page.getByRole('option', { name: 'cart-keys' }).click();
    await unfold(page, 'Who may call whom');
    await button(page, 'Add to Targets').click();
    await field(page, 'Application').click();
    await page.getByRole('option', { name: 'storefront' }).click();
    await unfold(page, 'URL and ports');
    await button(page, 'Add to Hostnames').click();
    await field(page, 'Hostname 1').pressSequentially('cart.example.com');
    await expectAccessible(page);
  });

  await test.step('Create shows the rollout live', async () => {
    await button(page, 'Create').dblclick();
    await expect(health(page)).toHaveText('Healthy2 of 2 pods ready');
    expect(stored('application/cart').spec).toMatchObject({
      image: 'registry.example.com/shop/cart:1',
      envFrom: [{ secret: 'cart-keys' }],
    });
    await expect(
      page.getByRole('link', { name: 'https://cart.example.com' }).first(),
    ).toBeVisible();
    await expect(
      rows(page, 'Status by object').filter({ hasText: 'Deployment' }),
    ).toContainText('Applied');
    await expect(rows(page, 'Calls').last()).toContainText(
      /storefront.*Allowed.*no inbound rule for cart, but no policy closes it/,
    );
    await expectAccessible(page);
  });

  await test.step('scale, return, restart and pause', async () => {
    await act(page, 'Scale', async dialog => {
      await dialog.getByLabel('Fewest pods').fill('3');
      await dialog.getByLabel('Most pods').fill('3');
      await expect(dialog).toContainText('Fits the quota');
      await expectAccessible(page);
    });
    await expect(health(page)).toHaveText('Healthy3 of 3 pods ready');
    await act(page, 'Return to previous spec');
    expect(stored('application/cart').spec.replicas).toMatchObject({
      min: 2,
      max: 5,
    });
    await act(page, 'Restart');
    expect(
      stored('deployment/cart').spec.template.metadata.annotations,
    ).toHaveProperty(['kubectl.kubernetes.io/restartedAt']);
    await act(page, 'Pause');
    await expect(health(page)).toContainText('Paused');
    await act(page, 'Resume');
    await expect(health(page)).toContainText('Healthy');
  });

  await test.step('a concurrent edit is a conflict with a diff', async () => {
    kubectl(
      'annotate',
      'application/cart',
      'argocd.argoproj.io/tracking-id=shop',
    );
    await button(page, 'Edit').click();
    await expect(page.getByText('Argo CD manages cart')).toBeVisible();
    await field(page, 'Image').fill('registry.example.com/shop/cart:2');
    await expect(group(page, 'Your changes').locator('ins')).toHaveText([
      /cart:2/,
    ]);
    await expect(preview(page)).toContainText(/Deployment cartChanges/);
    kubectl(
      'patch',
      'application/cart',
      '--type=merge',
      '-p',
      '{"spec":{"port":4000}}',
    );
    await field(page, 'Image').press('Enter');
    await expect(group(page, 'Their changes').locator('ins')).toHaveText([
      /port: 4000/,
    ]);
    await expect(button(page, 'Save')).toBeDisabled();
    await expectAccessible(page);
    await button(page, 'Put my changes on top').click();
    // However slow the reads are, the next page never opens on the old spec.
    await page.route(/\/Application\/cart$/, async route => {
      if (route.request().method() === 'GET') await setTimeout(3_000);
      await route.continue();
    });
    await page.evaluate('scrollTo(0, 9999)');
    await button(page, 'Save').click();
    await expect(health(page)).toBeInViewport();
    expect(await page.evaluate('scrollY')).toBe(0);
    expect(await page.getByRole('main').innerText()).toContain('shop/cart:2');
    await page.unrouteAll({ behavior: 'wait' });
    expect(stored('application/cart').spec).toMatchObject({
      image: 'registry.example.com/shop/cart:2',
      port: 4000,
    });
  });

  await act(page, 'Delete', dialog => dialog.getByRole('textbox').fill('cart'));
  await expect(
    rows(page, 'Applications').filter({ hasText: 'cart' }),
  ).toHaveCount(0);
});

test('a stateful app is scaled and restarted', async ({ page }) => {
  const claim = {
    name: 'data',
    mountPath: '/data',
    spec: {
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    },
  };
  const application = {
    apiVersion: 'skiperator.kartverket.no/v1alpha1',
    kind: 'Application',
    metadata: { name: 'ledger', namespace: 'shop-dev' },
    spec: {
      image: 'registry.example.com/shop/ledger:1',
      port: 5432,
      replicas: 1,
      stateful: { enabled: true, volumeClaimTemplates: [claim] },
    },
  };
  const volume = {
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { generateName: 'ledger-' },
    spec: {
      accessModes: claim.spec.accessModes,
      capacity: claim.spec.resources.requests,
      hostPath: { path: '/ledger' },
    },
  };
  for (const object of [volume, volume, application])
    demo.run('kubectl', ['create', '-f', '-'], JSON.stringify(object));
  await open(page, 'shop-dev', '/local/shop-dev/application/ledger');
  await expect(health(page)).toHaveText('Healthy1 of 1 pod ready');
  await act(page, 'Scale', dialog => field(dialog, 'Pods').fill('2'));
  await expect(health(page)).toHaveText('Healthy2 of 2 pods ready');
  await act(page, 'Restart');
  expect(
    stored('statefulset/ledger').spec.template.metadata.annotations,
  ).toHaveProperty(['kubectl.kubernetes.io/restartedAt']);
  await expect(
    page.getByRole('button', { name: /^Pod ledger-1 Running/ }),
  ).toBeInViewport({ ratio: 0.95 });
  kubectl('delete', 'application/ledger');
});

test('a pasted file keeps its comments, and all its documents are created', async ({
  page,
}) => {
  const file = `---
# The search box.
apiVersion: skiperator.kartverket.no/v1alpha1
kind: Application
metadata:
  name: search
spec:
  image: shop/search:1 # pinned
  port: 8080
  replicas: 1
  env:
---
apiVersion: skiperator.kartverket.no/v1alpha1
kind: Routing
metadata:
  name: site
spec:
  hostname: shop.example.com
  routes:
    - { pathPrefix: /search, targetApp: search }
`;
  await page.emulateMedia({ colorScheme: 'dark' });
  await open(page, 'shop-dev', '/new?namespace=shop-dev');
  await page.getByRole('tab', { name: 'YAML' }).click();
  await paste(page, file.replace('  port', '\tport'));
  await expect(
    page.getByText(/^Line 9: .*a tab is used as indentation/),
  ).toBeVisible();
  await paste(page, file.replace('  port', ' port'));
  await expect(page.getByText(/^Line 9: /)).not.toContainText('Tabs');
  await paste(page, file.replace('port:', 'prot:'));
  await expect(page.getByText(/Line 9: spec.prot: .*"port"/)).toBeVisible();
  await expectAccessible(page);

  await paste(page, `\ufeff${file.replaceAll('\n', '\r\n')}`);
  await page.getByRole('tab', { name: 'Form' }).click();
  await field(page, 'Image').fill('shop/search:2');
  await expect(preview(page)).toContainText('Deployment search');
  await expectAccessible(page);
  const download = page.waitForEvent('download');
  await button(page, 'Download YAML').click();
  const saved = await (await download).path();
  expect(readFileSync(saved, 'utf8')).toMatch(
    /# The search box.*image: shop\/search:2 # pinned/s,
  );
  expect(
    kubectl('create', '--dry-run=server', '-o', 'name', '-f', saved),
  ).toMatch(/search\n.*site/);

  await button(page, 'Create').click();
  await expect(health(page)).toHaveText('Healthy1 of 1 pod ready');
  await expectAccessible(page);
  await rows(page, 'Calls').getByRole('link', { name: 'site' }).click();
  await expect(rows(page, 'Calls').last()).toContainText(
    /search.*Allowed.*\/search/,
  );
});

test('a Routing is made in its form', async ({ page }) => {
  await open(page, 'shop-dev', '');
  await button(page, 'Create').click();
  await expect(
    page.getByRole('menuitem', { name: /^Create from Catalog/ }),
  ).toHaveAttribute('href', '/operators/catalog?cluster=local');
  await page.getByRole('menuitem', { name: /^Routing/ }).click();
  await field(page, 'Namespace').selectOption('shop-dev');
  await field(page, 'Name').fill('www');
  await field(page, 'Hostname').fill('www.example.com');
  await button(page, 'Create').click();
  await expect(field(page, 'Application')).toBeFocused();
  await expect(field(page, 'Application')).toHaveAccessibleDescription(
    'is required',
  );
  await page.getByRole('option', { name: 'storefront' }).click();
  await expectAccessible(page);
  await button(page, 'Create').click();
  await expect(health(page)).toContainText('Healthy');
});

test('a shadowed route shows as blocked, and a failed certificate as degraded', async ({
  page,
}) => {
  await open(page, 'shop-dev', '/new?namespace=shop-dev');
  await page.getByRole('tab', { name: 'YAML' }).click();
  await paste(
    page,
    `apiVersion: skiperator.kartverket.no/v1alpha1
kind: Routing
metadata: { name: order }
spec:
  hostname: order.example.com
  routes:
    - { pathPrefix: /, targetApp: storefront }
    - { pathPrefix: /search, targetApp: search }
`,
  );
  await expect(preview(page)).toContainText('/search is shadowed');
  await button(page, 'Create').click();
  await expect(rows(page, 'Calls').last()).toContainText(
    /search.*Blocked.*shadowed/,
  );

  const merge = patch => ['--type=merge', '-p', JSON.stringify(patch)];
  kubectl(
    'patch',
    'application/search',
    ...merge({ spec: { ingresses: ['search.example.com'] } }),
  );
  await rows(page, 'Calls').getByRole('link', { name: 'search' }).click();
  const certificates = (...args) =>
    demo.run('kubectl', ['-n', 'istio-system', ...args]).trim();
  const names = () =>
    certificates(
      'get',
      'certificates',
      '-oname',
      '-lapp.kubernetes.io/name=search',
    );
  await expect.poll(names).not.toBe('');
  const failed = { type: 'Ready', status: 'False', message: 'Rate limited' };
  certificates(
    'patch',
    names(),
    '--subresource=status',
    ...merge({ status: { conditions: [failed] } }),
  );
  await expect(page.getByRole('region', { name: 'Health' })).toContainText(
    /Degraded.*Rate limited/,
  );
});

test('a job is scheduled in words, run now and suspended', async ({ page }) => {
  await open(page, 'shop-dev', '/new?kind=SKIPJob&namespace=shop-dev');
  await field(page, 'Name').fill('report');
  await field(page, 'Image').fill('shop/report:1');
  await field(page, 'Schedule').fill('30 4 1 1 *');
  await expect(field(page, 'Schedule')).toHaveAccessibleDescription(
    /At 04:30, on day 1 of the month, only in January/,
  );
  await button(page, 'Create').click();
  await expect(rows(page, 'Workloads')).toContainText(['CronJob']);
  await act(page, 'Run now');
  await expect(rows(page, 'Runs')).toHaveText([/Complete.*by hand/]);
  await act(page, 'Suspend');
  await expect(health(page)).toContainText('Suspended');
  expect(stored('cronjob/report').spec.suspend).toBe(true);
  await expectAccessible(page);
});

test('a viewer sees the app, and is told why they cannot change it', async ({
  page,
}) => {
  await open(page, 'shop-viewer', '');
  await expect(
    page.getByText('You may not deploy to any namespace'),
  ).toBeVisible();
  await page
    .getByRole('searchbox', { name: 'Search applications' })
    .fill('storefront');
  await expect(rows(page, 'Applications')).toHaveCount(1);
  await page.getByRole('link', { name: 'storefront', exact: true }).click();
  await expect(health(page)).toContainText('Healthy');
  for (const name of [
    'Edit',
    'Scale',
    'Restart',
    'Pause',
    'Return to previous spec',
    'Delete',
  ]) {
    await expect(button(page, name)).toBeDisabled();
    await expect(button(page, name)).toHaveAccessibleDescription(
      /needs the right to/,
    );
  }
});

test('another team sees its own broken app, and nothing of the shop', async ({
  page,
}) => {
  await open(page, 'billing-dev', '');
  await expect(rows(page, 'Applications')).toHaveText([
    /^invoices/,
    /^reminders/,
    /^exchange-rates/,
  ]);
  await page.getByRole('link', { name: 'invoices', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Health' })).toContainText(
    'Crash loop',
  );
  await rows(page, 'Pods').getByRole('button').click();
  await page.getByRole('tab', { name: 'Logs' }).click();
  await expect(page.getByRole('tabpanel', { name: 'Logs' })).toContainText(
    'invoices',
  );
  await page.goto(
    `${demo.url}/applications/local/shop-dev/application/storefront`,
  );
  await expect(page.getByText('You may not see this')).toBeVisible();
});

test("the shop's logs and Secrets go only to those whom its roles allow", async () => {
  const pod = kubectl(
    'get',
    'pods',
    '-l',
    'app=storefront',
    '-o',
    'jsonpath={.items[0].metadata.name}',
  );
  const statusesFor = user =>
    Promise.all(
      [`pods/${pod}/log`, 'secrets'].map(async path => {
        const route = `kubernetes/proxy/api/v1/namespaces/shop-dev/${path}`;
        return (await demo.call(user, route)).status;
      }),
    );
  expect(await statusesFor('shop-dev')).toEqual([200, 200]);
  expect(await statusesFor('shop-viewer')).toEqual([200, 403]);
  expect(await statusesFor('billing-dev')).toEqual([403, 403]);
});

test('the form, the command and kubectl give the same guardrail findings', async ({
  page,
}) => {
  const UNTAGGED =
    '"nginx" has no tag, which the guardrails do not allow here; name a version or a digest';
  const FOREIGN =
    '"nginx" is not from a registry that the guardrails allow here';
  await open(page, 'shop-dev', '');
  await button(page, 'Create').click();
  await page.getByRole('menuitem', { name: /^Application/ }).click();
  await field(page, 'Namespace').selectOption('shop-prod');
  await field(page, 'Name').fill('fenced');
  await field(page, 'Image').fill('nginx');
  await field(page, 'Port').fill('8080');
  await expect(field(page, 'Image')).toHaveAccessibleDescription(
    new RegExp(UNTAGGED),
  );
  await unfold(page, 'URL and ports');
  await button(page, 'Add to Hostnames').click();
  await field(page, 'Hostname 1').fill('billing.example.com');
  await expect(field(page, 'Hostname 1')).toHaveAccessibleDescription(
    /use one under shop.example.com/,
  );

  const manifest = JSON.stringify({
    apiVersion: 'skiperator.kartverket.no/v1alpha1',
    kind: 'Application',
    metadata: { name: 'fenced', namespace: 'shop-prod' },
    spec: { image: 'nginx', port: 8080 },
  });
  const both = new RegExp(
    `^(?=.*spec.image: ${UNTAGGED})(?=.*spec.image: ${FOREIGN})`,
    's',
  );
  expect(() => demo.run('kubectl', ['apply', '-f', '-'], manifest)).toThrow(
    both,
  );
  expect(() =>
    demo.run('berth', ['validate', '--config', CONFIG], manifest),
  ).toThrow(both);

  await field(page, 'Image').fill('nginx:1.27');
  await field(page, 'Hostname 1').fill('fenced.shop.example.com');
  await expect(preview(page)).toContainText('is not from a registry');
  await button(page, 'Create').click();
  await expect(health(page)).toContainText('Healthy');
  demo.run('kubectl', ['-n', 'shop-prod', 'delete', 'application/fenced']);
});
