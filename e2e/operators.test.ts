import { expect, test } from '@playwright/test';
import { Demo } from './Demo';
import { expectAccessible } from './expectAccessible';
import { sidebarLink } from './sidebarLink';

test.describe.configure({ mode: 'serial' });

let demo;
test.beforeAll(async () => {
  demo = await Demo.start();
});
test.afterAll(() => demo?.stop());

const kubectl = (...args) => demo.run('kubectl', args);
const apply = object =>
  demo.run('kubectl', ['create', '-f', '-'], JSON.stringify(object));
const liveStore = name =>
  JSON.parse(
    kubectl('get', 'keyvaluestore', name, '-n', 'shop-dev', '-o', 'json'),
  );
const button = (within, name) =>
  within.getByRole('button', { name, exact: true });
const link = (page, name) =>
  page.getByRole('link', { name, exact: true }).last();
const tile = (page, name) =>
  page.getByRole('listitem').getByRole('link', { name });
const field = (page, name) =>
  page
    .getByLabel(new RegExp(`^${name}\\W*$`))
    .and(page.locator('input, select, textarea'));
const confirm = async (page, name) => {
  await button(page.getByRole('dialog'), name).click();
  await expect(page.getByRole('dialog')).toBeHidden();
};
const health = page => page.locator('h2 ~ [role=status]');

async function look(page, name) {
  await expectAccessible(page);
  await page.screenshot({
    path: test.info().outputPath(`${name}.png`),
  });
}

test('a developer creates an app from the catalog, edits it, sets it back and deletes it', async ({
  page,
}) => {
  await demo.signIn(page, 'shop-dev');
  await sidebarLink(page, 'Applications').click();
  await button(page, 'Create').click();
  await page.getByRole('menuitem', { name: 'Create from Catalog' }).click();
  await expect(tile(page, 'Key-value store').locator('img')).toBeVisible();
  await look(page, 'catalog');
  await tile(page, 'Key-value store').click();

  await field(page, 'Namespace').selectOption('shop-dev');
  await field(page, 'Replicas').fill('1');
  await field(page, 'CPU').first().fill('200m');
  await field(page, 'Storage class').fill('fast');
  await field(page, 'Config').press('Shift+Enter');
  await field(page, 'Config').fill('one\ntwo\n');
  await field(page, 'Require a password').check();
  await field(page, 'Require a password').uncheck();
  await button(page, 'Advanced').click();
  await field(page, 'Most members down').fill('0');
  await field(page, 'Component').fill('storefront');
  await field(page, 'Size').fill('large');
  await button(page, 'Create').click();
  await expect(page.getByText('It does not fit the schema')).toBeVisible();
  await expect(field(page, 'Size')).toHaveAttribute('aria-invalid', 'true');
  await expect(
    page.getByRole('table', { name: 'Checks' }).getByText('Passed'),
  ).toHaveCount(3);
  await look(page, 'refused');

  await field(page, 'Size').fill('2Gi');
  await button(page, 'Retry').click();
  await expect(
    page.getByRole('heading', { name: 'Operator Backed Apps' }),
  ).toBeVisible();
  await expect(page.getByRole('row', { name: /sessions/ })).toContainText(
    'Healthy',
  );
  await look(page, 'apps');
  const created = {
    replicas: 1,
    resources: { limits: { cpu: '200m', memory: '256Mi' } },
    storage: { size: '2Gi', className: 'fast' },
    config: 'one\ntwo\n',
    requirePassword: false,
    maxUnavailable: 0,
  };
  expect(liveStore('sessions').spec).toEqual(created);

  await link(page, 'sessions').click();
  await button(page, 'Edit').click();
  await field(page, 'Replicas').fill('2');
  await field(page, 'Require a password').check();
  await field(page, 'Password').fill('second-secret');
  await button(page, 'Changes').click();
  // The fold, which holds the diff of the same name.
  const changes = page.getByRole('group', { name: 'Changes' }).first();
  await expect(changes).toContainText('******** (new)');
  await expect(changes).not.toContainText('-secret');
  await look(page, 'changes');
  await button(page, 'Dry run').click();
  await expect(page.getByText('The cluster would accept this')).toBeVisible();
  await button(page, 'Save').click();
  await expect(page.getByText('2 of 2 ready:')).toBeVisible();
  await expect(
    page.getByRole('table', { name: 'Owned objects' }),
  ).toContainText('sessions-keyvaluestore-1');
  await expect(page.getByRole('table', { name: 'Conditions' })).toContainText(
    'MembersReady',
  );
  await expect(page.getByRole('table', { name: 'Events' })).toContainText(
    'Created',
  );
  await look(page, 'app');
  await button(page, 'Set back').click();
  await look(page, 'set-back');
  await expect(page.getByRole('dialog')).not.toContainText('-secret');
  await confirm(page, 'Set back');
  expect(liveStore('sessions').spec).toEqual({
    ...created,
    password: 'second-secret',
  });

  const detail = page.url();
  await page.goto(
    `${demo.url}/catalog/shop-dev/component/storefront/kubernetes`,
  );
  await expect(
    page.getByRole('table', { name: /Custom resources/ }),
  ).toContainText('sessions');
  await page.goto(detail);
  await button(page, 'Delete').click();
  await page.getByLabel('Type sessions to confirm').fill('sessions');
  await confirm(page, 'Delete');
  await expect(page.getByText('No operator backed apps')).toBeVisible();
});

test('an app whose operator is down says so, and recovers', async ({
  page,
}) => {
  const scale = replicas =>
    kubectl(
      'scale',
      'deployment/keyvalue-operator',
      '-n',
      'operators',
      `--replicas=${replicas}`,
    );
  scale(0);
  kubectl(
    'wait',
    'csv/keyvalue.v1.1.0',
    '-n',
    'operators',
    '--for=jsonpath={.status.reason}=InstallWaiting',
  );
  apply({
    apiVersion: 'samples.berth.dev/v1',
    kind: 'KeyValueStore',
    metadata: { name: 'late', namespace: 'shop-dev' },
    spec: { storage: { size: '1Gi' } },
  });
  await page.emulateMedia({ colorScheme: 'dark' });
  await demo.signIn(page, 'shop-dev');
  await page.goto(`${demo.url}/operators/apps`);
  await link(page, 'late').click();
  const panel = page.getByRole('region', { name: 'Health' });
  await expect(panel).toContainText(/Degraded.*The operator is not running/);
  await look(page, 'down');
  for (const line of await page.locator('code').allTextContents())
    demo.run('bash', ['-ec', line]);
  await button(page, 'Retry').click();
  await expect(panel).toContainText('asked to look at it again');
  scale(1);
  await expect(panel).toContainText(/Healthy.*Running/);
});

test('an administrator installs with a dependency, upgrades and uninstalls', async ({
  page,
}) => {
  await demo.signIn(page, 'platform-admin');
  await sidebarLink(page, 'Operators').click();
  await expect(
    tile(page, 'Signer Operator').last().locator('img'),
  ).toBeVisible();
  await look(page, 'packages');
  await page.getByRole('searchbox').fill('queues');
  await expect(
    page.getByRole('list', { name: 'Packages' }).getByRole('listitem'),
  ).toHaveCount(1);
  await tile(page, 'Queue Operator').click();
  await field(page, 'Approval').selectOption('Manual');
  await expect(page.getByText('upgrades of keyvalue will wait')).toBeVisible();
  await look(page, 'install');
  await button(page, 'Install').click();
  await expect(page.getByText('signer.v1.0.0 (a dependency)')).toBeVisible();
  await expect(
    page.getByRole('table', { name: 'Objects of queue.v1.0.0' }),
  ).toContainText('get, list: storageclasses.storage.k8s.io');
  await look(page, 'plan');
  await button(page, 'Approve').click();
  await confirm(page, 'Approve');
  await expect(health(page)).toContainText('Ready');

  await link(page, '‹ Installed operators').click();
  await link(page, 'Key-Value Operator').waitFor();
  await look(page, 'installed');
  await link(page, 'Key-Value Operator').click();
  await expect(page.getByText('OLM has no rollback')).toBeVisible();
  await button(page, 'Change channel or approval').click();
  await field(page, 'Channel').selectOption('fast');
  await confirm(page, 'Save');
  await expect(page.getByText('2.0.0 is available')).toBeVisible();
  await expect(
    page.getByText('Held back by a Manual Subscription').last(),
  ).toBeVisible();
  await button(page, 'Approve').click();
  await confirm(page, 'Approve');
  await expect(page.getByText('2.0.0', { exact: true })).toBeVisible();
  await expect(health(page)).toContainText('Ready');

  await button(page, 'Uninstall').click();
  await page.getByLabel('First delete its 2 instances').check();
  await look(page, 'uninstall');
  await confirm(page, 'Uninstall');
  await expect(link(page, 'Queue Operator')).toBeVisible();
  await expect(link(page, 'Key-Value Operator')).toBeHidden();
  expect(
    kubectl('get', 'keyvaluestores', '--all-namespaces', '-o', 'name'),
  ).toBe('');
});

test("an operator that cannot start says why its pods don't", async ({
  page,
}) => {
  await demo.signIn(page, 'platform-admin');
  await sidebarLink(page, 'Operators').click();
  await tile(page, 'Reports Operator').click();
  await field(page, 'Namespace').fill('reporting');
  await button(page, 'Install').click();
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText(
    'samples/reports-operator:1.0.0',
  );
  await expect(page.getByRole('status', { name: 'Health' })).toContainText(
    'Degraded',
  );
  await expect(health(page)).toContainText('The operator is not running');
  await look(page, 'operator-down');
});

test('a catalog of 500 packages loads only the icons in view', async ({
  page,
}) => {
  await demo.signIn(page, 'platform-admin');
  await page.goto(`${demo.url}/operators/sources`);
  await button(page, 'Add catalog').click();
  await field(page, 'Name').fill('large');
  await field(page, 'Image').fill('registry.example.com/samples/large:1');
  await look(page, 'add-catalog');
  await confirm(page, 'Add');
  await expect(page.getByRole('row', { name: /^large/ })).toContainText(
    'Ready',
  );

  const icons = new Set();
  page.on(
    'request',
    request => request.url().endsWith('/icon') && icons.add(request.url()),
  );
  await page.getByRole('tab', { name: 'Packages' }).click();
  await expect(page.getByText('of 504')).toBeVisible();
  const tiles = page
    .getByRole('list', { name: 'Packages' })
    .getByRole('listitem');
  await expect(tiles.first().locator('img')).toBeVisible();
  expect(icons.size).toBeLessThan(await tiles.count());
  await tiles.last().scrollIntoViewIfNeeded();
  await expect(tiles.last().locator('img')).toBeVisible();
  await field(page, 'Category').selectOption('Security');
  await expect(tiles).toHaveCount(1);
});

test('a malformed CSV with a 1 MB icon leaves the page working, and runs no script', async ({
  page,
}) => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" onload="top.ran=1"><script>top.ran=1</script><!--${'x'.repeat(1_000_000)}--></svg>`;
  const metadata = { name: 'odd', namespace: 'billing-dev' };
  apply({
    apiVersion: 'operators.coreos.com/v1',
    kind: 'OperatorGroup',
    metadata,
    spec: { targetNamespaces: ['billing-dev'] },
  });
  apply({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'Role',
    metadata,
    rules: [
      { apiGroups: ['telemetry.istio.io'], resources: ['*'], verbs: ['*'] },
    ],
  });
  kubectl(
    'create',
    'rolebinding',
    'odd',
    '-n',
    'billing-dev',
    '--role=odd',
    '--group=billing-team',
  );
  const owned = {
    name: 'telemetries.telemetry.istio.io',
    version: 'v1',
    kind: 'Telemetry',
    description: '<img src=x onerror="top.ran=1">',
    specDescriptors: [
      {
        path: 'rate',
        'x-descriptors': [
          'urn:unknown',
          'urn:alm:descriptor:com.tectonic.ui:number',
        ],
      },
      {},
      7,
    ],
  };
  apply({
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'ClusterServiceVersion',
    metadata: { ...metadata, annotations: { 'alm-examples': '[{' } },
    spec: {
      displayName: 'Odd',
      icon: [{ mediatype: 'image/svg+xml', base64data: btoa(svg) }],
      installModes: [{ type: 'OwnNamespace', supported: true }],
      install: { strategy: 'deployment', spec: { deployments: [] } },
      customresourcedefinitions: { owned: [owned] },
    },
  });
  await demo.signIn(page, 'billing-dev');
  await page.goto(`${demo.url}/operators/catalog`);
  await expect(tile(page, 'Telemetry').locator('img')).toHaveAttribute(
    'src',
    /^data:image\/svg/,
  );
  await tile(page, 'Telemetry').click();
  await field(page, 'Name').fill('traces');
  await field(page, 'Rate').fill('0.5');
  await button(page, 'Create').click();
  await link(page, 'traces').click();
  await expect(page.getByText('The operator app in billing-dev')).toBeVisible();
  expect(await page.evaluate('window.ran')).toBeUndefined();
  expect(
    kubectl(
      'get',
      'telemetry/traces',
      '-n',
      'billing-dev',
      '-o',
      'jsonpath={.spec}',
    ),
  ).toBe('{"rate":0.5}');
});

test('the Operators page says when OLM is absent', async ({ page }) => {
  kubectl('delete', 'crd', 'subscriptions.operators.coreos.com');
  await demo.signIn(page, 'platform-admin');
  await sidebarLink(page, 'Operators').click();
  await expect(page.getByText('OLM is absent from this cluster')).toBeVisible();
  await look(page, 'absent');
});
