import { randomBytes } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { Demo } from './Demo';
import { expectAccessible } from './expectAccessible';

const PASSWORD = 'correct-horse-battery';
const KEYSTORE = randomBytes(2_000);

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
const stored = name => JSON.parse(kubectl('get', name, '-o', 'json'));
const base64 = value => Buffer.from(value).toString('base64');
const button = (scope, name) =>
  scope.getByRole('button', { name, exact: true });
const field = (scope, name) =>
  scope
    .getByLabel(new RegExp(`^${name}\\W*$`))
    .and(scope.locator('input, select, textarea'));
const group = (scope, name) => scope.getByRole('group', { name, exact: true });
const health = page => page.getByRole('status', { name: 'Health' });
const templateOf = name => stored(`deployment/${name}`).spec.template;

async function upload(page, label, name, content) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, label).click();
  await (
    await chooser
  ).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

async function look(page, name) {
  await expectAccessible(page);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

test('a developer gives an app a password and a key file, and changes the password', async ({
  page,
}) => {
  const dialog = page.getByRole('dialog');
  const older = page.getByText(/pods run with older config/);
  await demo.signIn(page, 'shop-dev');
  await page.goto(`${demo.url}/applications/new?namespace=shop-dev`);

  await test.step('the form keeps what is marked secret out of the Application', async () => {
    await field(page, 'Name').fill('storefront');
    await field(page, 'Image').fill('registry.example.com/shop/cart:1');
    await field(page, 'Port').fill('3000');
    await page.getByRole('button', { name: /^Command, environment/ }).click();
    await button(page, 'Add to Environment variables').click();
    const variable = group(page, 'Variable 1');
    await field(variable, 'Name').pressSequentially('DB_PASSWORD');
    await field(variable, 'Value').fill(PASSWORD);
    await expect(variable).toContainText('This looks like a credential');
    await variable.getByLabel('Keep the value secret').check();
    await expect(variable).not.toContainText('This looks like a credential');

    await button(page, 'Add to Files').click();
    const mount = group(page, 'Mount 1');
    await field(mount, 'Mount path').fill('/keys/store.p12');
    await mount.getByLabel('Mount one secret file').check();
    await button(page, 'Create').click();
    await expect(page.getByText('store.p12 is marked secret')).toBeVisible();
    await upload(page, 'Upload Secret content', 'store.p12', KEYSTORE);
    await expect(mount).toContainText('the content of store.p12');

    const name = field(page, 'Name').first();
    await button(page, 'Create').click();
    await expect(name).toHaveAccessibleDescription(/already exists/);
    await name.fill('cart');
    const preview = page.getByRole('region', { name: 'Preview' });
    await expect(preview).toContainText('Deployment cart');
    await expect(preview).not.toContainText('there is no Secret');
    await mount.scrollIntoViewIfNeeded();
    await look(page, 'form');
    await button(page, 'Create').click();

    await expect(health(page)).toHaveText('Healthy2 of 2 pods ready');
    expect(kubectl('get', 'secrets')).not.toContain('storefront-secrets');
    expect(stored('secret/cart-secrets').data).toEqual({
      DB_PASSWORD: base64(PASSWORD),
      'store.p12': base64(KEYSTORE),
    });
    const { spec } = stored('application/cart');
    expect(spec.env).toEqual([
      {
        name: 'DB_PASSWORD',
        valueFrom: {
          secretKeyRef: { name: 'cart-secrets', key: 'DB_PASSWORD' },
        },
      },
    ]);
    expect(spec.filesFrom).toMatchObject([
      { secret: 'cart-secrets', subPath: 'store.p12' },
    ]);
  });

  const replace = async password => {
    await button(page, 'Open: Secret cart-secrets').click();
    await expect(field(dialog, 'Value of DB_PASSWORD')).toHaveValue('');
    await field(dialog, 'Value of DB_PASSWORD').fill(password);
    await look(page, 'secret');
    await button(dialog, 'Save').click();
  };

  await test.step('the page says that the pods have an older value', async () => {
    await expect(button(page, 'Open: Secret cart-secrets')).toBeVisible();
    await expect(older).toBeHidden();
    await button(page, 'Edit').click();
    await page.getByRole('button', { name: /^Command, environment/ }).click();
    await expect(field(page, 'Secret value')).toHaveValue('');
    await field(page, 'Secret value').fill('second');
    await button(page, 'Save').click();
    await expect(older).toBeVisible();
    await look(page, 'older');
    expect(stored('secret/cart-secrets').data).toEqual({
      DB_PASSWORD: base64('second'),
      'store.p12': base64(KEYSTORE),
    });
  });

  await test.step('saving offers a restart', async () => {
    await replace('third');
    await expect(dialog.getByLabel('Application cart')).toBeChecked();
    await button(dialog, 'Restart').click();
    await expect(older).toBeHidden();
  });

  await test.step('it can restart by itself', async () => {
    const before = templateOf('cart');
    await button(page, 'Turn on automatic restarts').click();
    await button(dialog, 'Turn on').click();
    await expect(page.getByText('It restarts by itself')).toBeVisible();
    expect(templateOf('cart')).toEqual(before);
    await replace('fourth');
    await expect(dialog).toBeHidden();
    await expect.poll(() => templateOf('cart')).not.toEqual(before);
    await expect(older).toBeHidden();
  });
});

test('"Missing Secret" creates it, and the project lists, imports and deletes', async ({
  page,
}) => {
  const dialog = page.getByRole('dialog');
  const row = hasText => page.getByRole('row').filter({ hasText });
  demo.run(
    'kubectl',
    ['apply', '-f', '-'],
    JSON.stringify({
      apiVersion: 'skiperator.kartverket.no/v1alpha1',
      kind: 'Application',
      metadata: { name: 'mailer', namespace: 'shop-dev' },
      spec: {
        image: 'registry.example.com/shop/mailer:1',
        port: 8080,
        replicas: 1,
        resources: { limits: { cpu: '100m', memory: '128Mi' } },
        env: [
          {
            name: 'TOKEN',
            valueFrom: { secretKeyRef: { name: 'smtp', key: 'token' } },
          },
        ],
      },
    }),
  );
  await demo.signIn(page, 'shop-dev');

  await test.step('the button asks for the key that the pods need', async () => {
    await page.goto(
      `${demo.url}/applications/local/shop-dev/application/mailer`,
    );
    await button(page, 'Create it: Secret smtp').click();
    await expect(button(dialog, 'Create')).toBeDisabled();
    await field(dialog, 'Value of token').fill(PASSWORD);
    await button(dialog, 'Create').click();
    await expect(health(page)).toContainText('Healthy');
    await expect(row(/^smtp/)).toContainText('Exists');
  });

  await test.step('a .env file and a binary file become keys', async () => {
    await page.goto(`${demo.url}/projects/local/shop`);
    await button(page, 'Secrets and config').click();
    await expect(field(page, 'Namespace')).toHaveValue('shop-dev');
    await expect(row(/^smtp/)).toContainText('Application mailer');
    await look(page, 'list');
    await button(page, 'New ConfigMap').click();
    await field(dialog, 'Name').fill('settings');
    await upload(page, 'Import a .env file', 'bad.env', 'A=1\nB="2\n');
    await expect(dialog).toContainText('bad.env: Line 2 is not NAME=value');
    await upload(page, 'Add a file', 'big.bin', Buffer.alloc(2 ** 20 + 1));
    await expect(dialog).toContainText('big.bin: It is larger than 1 MiB');
    await upload(
      page,
      'Import a .env file',
      '.env',
      '\uFEFFexport MODE = live # a note\r\n\r\nMOTD="grüß\r\ndich"\r\n',
    );
    await expect(field(dialog, 'Value of MODE')).toHaveValue('live');
    await upload(page, 'Add a file', 'my logo.png', KEYSTORE);
    await expect(dialog).toContainText('the content of my logo.png');
    await page.setViewportSize({ width: 390, height: 800 });
    await look(page, 'phone');
    await page.setViewportSize({ width: 1280, height: 900 });
    await button(dialog, 'Create').click();
    await expect(dialog).toBeHidden();
    expect(stored('configmap/settings')).toMatchObject({
      data: { MODE: 'live', MOTD: 'grüß\ndich' },
      binaryData: { 'my_logo.png': base64(KEYSTORE) },
    });
  });

  await test.step("someone else's change is kept", async () => {
    await button(page, 'Edit: ConfigMap settings').click();
    await field(dialog, 'Value of MODE').fill('test');
    await button(dialog, 'Remove MOTD').click();
    kubectl('patch', 'configmap/settings', '-p', '{"data":{"THEIRS":"1"}}');
    await button(dialog, 'Put my changes on top').click();
    await expect(dialog).toContainText('Saving removes MOTD');
    await button(dialog, 'Save').click();
    await expect(dialog).toBeHidden();
    const { data, binaryData } = stored('configmap/settings');
    expect({ ...data, ...binaryData }).toEqual({
      MODE: 'test',
      THEIRS: '1',
      'my_logo.png': base64(KEYSTORE),
    });
  });

  await test.step('what a controller keeps is read-only, and a deletion names who uses it', async () => {
    kubectl('annotate', 'configmap/settings', 'meta.helm.sh/release-name=web');
    await button(page, 'View: ConfigMap settings').click();
    await expect(dialog).toContainText('is kept by Helm release web');
    await expect(button(dialog, 'Save')).toBeDisabled();
    await button(dialog, 'Cancel').click();

    await button(page, 'Delete: Secret smtp').click();
    await expect(dialog).toContainText('It is used by Application mailer');
    await dialog.getByLabel('Type smtp to confirm').fill('smtp');
    await button(dialog, 'Delete').click();
    await expect(dialog).toBeHidden();
    await expect(row(/^smtp/)).toHaveCount(0);
    expect(kubectl('get', 'secrets')).not.toContain('smtp');
  });
});

test('a viewer sees no Secret, and can change nothing', async ({ page }) => {
  kubectl('create', 'configmap', 'flags', '--from-literal=MODE=live');
  await demo.signIn(page, 'shop-viewer');
  await page.goto(`${demo.url}/projects/local/shop/config?namespace=shop-dev`);
  await expect(page.getByText('You may not list Secrets')).toBeVisible();
  await expect(page.getByText('the right to create ConfigMaps')).toBeVisible();
  await expect(button(page, 'New Secret')).toBeDisabled();
  await button(page, 'Edit: ConfigMap flags').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('the right to update ConfigMaps');
  await expect(field(dialog, 'Value of MODE')).toBeDisabled();
});
