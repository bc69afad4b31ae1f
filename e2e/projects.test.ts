import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from './Demo';
import { expectAccessible } from './expectAccessible';
import { sidebarLink } from './sidebarLink';

const KEY = '-----BEGIN TEST KEY-----\nhunter2\n-----END TEST KEY-----\n';

let demo;
const pages = {};
const crashes = [];

test.describe.configure({ mode: 'serial' });
test.beforeAll(async ({ browser }) => {
  const folder = scratchFolder();
  const write = (name, content) => {
    writeFileSync(join(folder, name), JSON.stringify(content));
    return join(folder, name);
  };
  const registered = write('catalog-info.yaml', {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: {
      name: 'invoices',
      namespace: 'billing-dev',
      description: 'From Git',
    },
    spec: { type: 'website', lifecycle: 'production', owner: 'billing-team' },
  });
  const config = write('config.yaml', {
    scaffolder: {},
    catalog: {
      locations: [
        {
          type: 'file',
          target: resolve('examples/scaffolder/templates.yaml'),
          rules: [{ allow: ['Template'] }],
        },
        { type: 'file', target: registered },
      ],
    },
  });
  demo = await Demo.start({ args: ['--config', config] });
  for (const user of ['shop-dev', 'platform-admin', 'shop-viewer']) {
    pages[user] = await (await browser.newContext()).newPage();
    pages[user].on('pageerror', error => crashes.push(error));
    await demo.signIn(pages[user], user);
  }
});
test.afterEach(() => expect(crashes).toEqual([]));
test.afterAll(async () => {
  for (const page of Object.values(pages)) await page.context().close();
  await demo?.stop();
});

const button = (page, name) => page.getByRole('button', { name, exact: true });
const region = (page, name) => page.getByRole('region', { name });
const status = page => page.getByRole('status').first();
const paas = name =>
  JSON.parse(demo.run('kubectl', ['get', `paas/${name}`, '-o', 'json']));

async function open(user, path) {
  await pages[user].goto(demo.url + path);
  return pages[user];
}
const call = async (...args) => (await demo.call(...args)).json();
async function decide(page, verb, reason = '') {
  await button(page, verb).click();
  const dialog = page.getByRole('dialog');
  if (reason) await dialog.getByLabel('Reason').fill(reason);
  await button(dialog, verb).click();
}
/** Sends the form, and opens the request for the approver too. */
async function send(page, label = 'Send request') {
  await button(page, label).click();
  await expect(status(page)).toContainText('Waits for an approver');
  return open('platform-admin', new URL(page.url()).pathname);
}

test('a team requests a project, which is declined, edited and approved', async () => {
  const page = await open('shop-dev', '/projects');
  await expect(page.getByRole('table', { name: 'Projects' })).toContainText(
    'shop-team',
  );
  await expectAccessible(page);
  await button(page, 'New project').click();

  await test.step('the form checks what is typed, and previews it', async () => {
    await page.getByLabel(/^Name\b/).fill(' library ');
    await expect(page.getByRole('table', { name: 'Objects' })).toContainText(
      'library-dev',
    );
    await expect(page.getByText('It will be approved at once')).toBeVisible();
    await page.getByLabel('Memory').fill('2GB');
    await page.getByLabel('CPU').fill('0,5');
    await page.getByRole('checkbox', { name: 'argocd' }).check();
    await expect(page.getByLabel('git_revision')).toHaveAttribute(
      'placeholder',
      /main/,
    );
    await page.getByLabel('git_url').fill('ftp://git.example.com');
    await expect(page.getByLabel('git_url')).toHaveAccessibleDescription(
      /^must match/,
    );
    await expect(page.getByLabel('Memory')).toHaveAccessibleDescription(
      /did you mean 2Gi/,
    );
    await expect(page.getByLabel('CPU')).toHaveAccessibleDescription(
      /did you mean 0\.5/,
    );
    await expectAccessible(page);
    await page.getByLabel('Memory').fill('8');
    await page.getByLabel('CPU').fill('500');
    await expect(page.getByLabel('Memory')).toHaveAccessibleDescription(
      /8 bytes; did you mean 8Gi/,
    );
    await expect(page.getByLabel('CPU')).toHaveAccessibleDescription(
      /above the allowed 32.*did you mean 500m/,
    );
  });

  await button(page, 'large').click();
  await page.getByLabel('git_url').fill('https://git.example.com/library.git');
  await button(page, 'Add a namespace').click();
  await button(page, 'Add people').click();
  await page
    .getByRole('group', { name: 'Key people' })
    .getByLabel('Roles')
    .click();
  await page.getByRole('option', { name: 'view' }).click();
  await page.keyboard.press('Escape');
  await button(page, 'Repository keys').click();
  await button(page, 'Add a key').click();
  await page.getByLabel('Repository URL').fill('ssh://git.example.com/library');
  await page.getByLabel('Note for the approver').fill('For the lending desk');
  await button(page, 'Send request').click();
  await expect(page.getByLabel('Private key')).toHaveAccessibleDescription(
    /Repository key 1 has no private key/,
  );
  const people = page.getByRole('textbox', { name: 'People' });
  await expect(people).toHaveAccessibleDescription(/names nobody/);
  await expect(page.getByText('secrets.0')).toHaveCount(0);
  await people.fill('shop-viewer, ada');
  await page.getByLabel('Private key').fill(KEY);
  await expect(page.getByText('has no private key')).toHaveCount(0);
  await expect(region(page, 'Preview')).toContainText(
    'It will wait for an approver',
  );
  await expect(region(page, 'Preview')).toContainText(
    'for ssh://git.example.com/library',
  );
  await expectAccessible(page);
  const admin = await send(page);
  await expect(button(page, 'Approve')).toBeDisabled();
  await expect(button(page, 'Approve')).toHaveAccessibleDescription(
    /platform-team/,
  );

  await test.step('the approver is notified, reads what it means and declines', async () => {
    await expect
      .poll(async () =>
        (await call('platform-admin', 'notifications')).notifications.map(
          ({ payload }) => payload.link,
        ),
      )
      .toEqual([new URL(page.url()).pathname]);
    await sidebarLink(admin, 'Projects').click();
    await admin.getByRole('tab', { name: 'Requests (1 open)' }).click();
    await admin.getByRole('link', { name: 'Create library' }).click();
    await expect(region(admin, 'What is asked')).toContainText(
      /shop-viewer and ada become view in library-argocd, library-dev and library-test.*CPU 32/,
    );
    await button(admin, 'The whole diff').click();
    await expect(admin.getByLabel('The change')).toContainText(
      /limits.cpu: .32/,
    );
    await expect(admin.getByLabel('The change')).not.toContainText('hunter2');
    await expectAccessible(admin);
    await decide(admin, 'Decline', 'Start with <b>less</b>');
    await expect(status(page)).toContainText(
      /Declined.*Start with <b>less<\/b>/,
    );
  });

  await button(page, 'Edit and resend').click();
  await expect(page.getByLabel('Note for the approver')).toHaveValue(
    'For the lending desk',
  );
  await button(page, 'medium').click();
  await button(page, 'Send request').click();
  await button(admin, 'I have read it again').click();
  await decide(admin, 'Approve');
  await expect(status(page)).toContainText('Applied');

  await page.getByRole('link', { name: 'Open the project' }).click();
  await expect(status(page)).toHaveText('HealthyNothing runs in it yet');
  await expect(
    page.getByRole('table', { name: 'Quota library', exact: true }),
  ).toContainText(
    /In all0 of 8.*library-test0 of 4Can get [\d.]+ moreOthers hold/,
  );
  await expect(region(page, 'Members')).toContainText(
    /User ada.*view.*still reaches the namespaces of capabilities/,
  );
  await expect(region(page, 'Request history')).toContainText(
    /Create library.*Applied/,
  );
  expect(
    demo.run('kubectl', [
      'get',
      'secrets',
      '-n',
      'library-argocd',
      '-o',
      'jsonpath={..sshPrivateKey}',
    ]),
  ).toBe(btoa(KEY));
});

test('a viewer sees the project and their access, and can change nothing', async () => {
  const page = await open('shop-viewer', '/projects/local/shop');
  await expect(region(page, 'Applications')).toContainText('storefront');
  for (const name of ['Request a change', 'Delete']) {
    await expect(button(page, name)).toBeDisabled();
    await expect(button(page, name)).toHaveAccessibleDescription(
      /Only the owner group/,
    );
  }
  await page.getByLabel('Namespace', { exact: true }).selectOption('shop-dev');
  await button(page, 'Check my access').click();
  await expect(region(page, 'My access')).toContainText(
    /knows you as shop-viewer.*See workloads: yes.*"paas-view.*Deploy: no/,
  );
  await expectAccessible(page);
  await open('shop-viewer', '/projects/local/billing');
  await expect(page.getByText('You may not see this')).toBeVisible();
});

test('the project page opens on what needs attention, also in the dark', async () => {
  const page = pages['platform-admin'];
  await page.emulateMedia({ colorScheme: 'dark' });
  await open('platform-admin', '/projects/local/billing');
  await expect(region(page, 'Health')).toContainText(
    /Degraded.*invoices in local \/ billing-dev.*keeps exiting/,
  );
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'light' });
  await region(page, 'Applications')
    .getByRole('link', { name: 'invoices' })
    .click();
  await expect(page.getByRole('main').getByRole('heading').first()).toHaveText(
    'invoices',
  );
});

test('a change removes a namespace and a member, and overwrites nothing', async () => {
  const viewer = await open('shop-viewer', '/projects/local/library');
  await expect(region(viewer, 'Members')).toBeVisible();
  demo.run('kubectl', [
    'create',
    'deployment',
    'old',
    '--image=old',
    '-n',
    'library-test',
  ]);
  for (const what of [['secret', 'generic'], ['configmap']])
    demo.run('kubectl', ['create', ...what, 'cards', '-n', 'library-test']);
  const page = await open('shop-dev', '/projects/local/library');
  await button(page, 'Request a change').click();
  await button(page, 'Remove test').click();
  await button(page, 'Remove people').click();
  for (const text of ['Deployment old', 'Secret cards', 'ConfigMap cards'])
    await expect(page.getByText(text)).toBeVisible();
  await expect(button(page, 'Send request')).toBeDisabled();
  await page.getByLabel('Type library-test to confirm').fill('library-test');
  await expectAccessible(page);
  const admin = await send(page);
  await expect(region(admin, 'What will be deleted')).toContainText(
    'Deployment old',
  );

  demo.run('kubectl', [
    'patch',
    'paas/library',
    '--type=merge',
    '-p',
    '{"spec":{"quota":{"limits.cpu":"6","pods":"20"}}}',
  ]);
  await decide(admin, 'Approve');
  await expect(status(page)).toContainText(/Conflict.*was changed after/);
  await button(page, 'Edit and resend').click();
  await expect(page.getByLabel('Their changes')).toContainText(
    /\+ +limits.cpu: .6/,
  );
  await button(page, 'Put my changes on top').click();
  await page.getByLabel('Type library-test to confirm').fill('library-test');
  await decide(await send(page), 'Approve');

  await expect(viewer.getByText('You may not see this')).toBeVisible();
  expect(paas('library').spec).toMatchObject({ quota: { 'limits.cpu': '6' } });
  await expect
    .poll(() => demo.run('kubectl', ['get', 'namespaces']))
    .not.toMatch(/library-test +Active/);
});

test('the form names an owner that no annotation sets', async () => {
  const page = await open('shop-dev', '/projects/local/shop/edit');
  await expect(page.getByLabel('Owner group')).toHaveAttribute(
    'placeholder',
    'Now: shop-team',
  );
});

test('a preset keeps the other resources of a quota', async () => {
  const page = await open('shop-dev', '/projects/local/library/edit');
  await button(page, 'small').click();
  await expect(button(page, 'small')).toHaveAttribute('aria-pressed', 'true');
  await expect(region(page, 'Preview')).toContainText(
    /CPU 6 to 2memory 16Gi to 4GiThe whole diff/,
  );
});

test('the page says that pods are refused, and what the namespaces hold', async () => {
  demo.run('kubectl', [
    'create',
    'deployment',
    'many',
    '--image=many',
    '--replicas=3',
    '-n',
    'library-dev',
  ]);
  demo.run('kubectl', [
    'set',
    'resources',
    'deployment/many',
    '--limits=cpu=2500m',
    '-n',
    'library-dev',
  ]);
  const page = await open('shop-dev', '/projects/local/library');
  await expect(region(page, 'Health')).toContainText(
    /Quota exceeded.*many.*needs limits.cpu=2500m/,
  );
  await expectAccessible(page);
  demo.run('kubectl', ['delete', 'deployment/many', '-n', 'library-dev']);
});

test('a mistyped owner gets a warning, and an approver repairs it', async () => {
  const page = await open('shop-dev', '/projects/local/library/edit');
  await page.getByLabel('Owner group').fill('shop-taem');
  const warning = /no group shop-taem.*did you mean shop-team/;
  await expect(region(page, 'Preview')).toContainText(warning);
  const admin = await send(page);
  await expect(region(admin, 'What is asked')).toContainText(warning);
  await decide(admin, 'Approve');
  await expect(status(admin)).toContainText('Applied');

  await admin.getByRole('link', { name: 'Open the project' }).click();
  await button(admin, 'Change owner').click();
  await admin.getByLabel('Owner group').fill('shop-team');
  await expect(admin.getByRole('dialog')).toContainText(
    'shop-team becomes the owner, in place of shop-taem',
  );
  await expectAccessible(admin);
  await button(admin, 'Send request').click();
  await decide(admin, 'Approve');
  await expect(status(admin)).toContainText('Applied');
});

test('a project is deleted only by a request with its name', async () => {
  expect(() => demo.run('kubectl', ['delete', 'paas/library'])).toThrow(
    'protects it from deletion',
  );
  const page = await open('shop-dev', '/projects/local/library');
  await button(page, 'Delete').click();
  await expect(page.getByRole('dialog')).toContainText(
    /Namespace library-dev.*Capabilities.*argocd/,
  );
  await expect(button(page, 'Request deletion')).toBeDisabled();
  await page.getByLabel('Type library to confirm').fill('library');
  await page.getByLabel('Note for the approver').fill('Closed');
  await expectAccessible(page);
  await button(page, 'Request deletion').click();
  await decide(page, 'Withdraw');
  await button(page, 'Edit and resend').click();
  await expect(page.getByLabel('Note for the approver')).toHaveValue('Closed');
  await page.getByLabel('Type library to confirm').fill('library');
  await decide(await send(page, 'Request deletion'), 'Approve');
  await expect
    .poll(() => demo.run('kubectl', ['get', 'paas']))
    .not.toContain('library');
});

test('a pasted manifest is requested, and once it is in Git, approval gives YAML', async () => {
  const page = await open('shop-dev', '/projects/new');
  await page.getByRole('tab', { name: 'YAML' }).click();
  const editor = page.getByRole('textbox', { name: 'YAML' });
  await editor.fill('kind: Paas\nmetadata:\n\tname: a');
  await expect(page.getByRole('alert')).toContainText(/Line 3/i);
  const saved = readFileSync('examples/paas.yaml', 'utf8').replaceAll(
    '\n',
    '\r\n',
  );
  await editor.fill(
    `\uFEFF---\r\n# Ours\r\n${saved}---\r\nkind: ConfigMap\r\n`,
  );
  await page.getByRole('tab', { name: 'Form' }).click();
  await expect(page.getByLabel(/^Name\b/)).toHaveValue('museum');
  await page.getByLabel('Owner group').selectOption('shop-team');
  const admin = await send(page);
  await decide(admin, 'Approve');
  await expect(status(admin)).toContainText('Applied');

  demo.run('kubectl', [
    'annotate',
    'paas/museum',
    'argocd.argoproj.io/tracking-id=projects:a/Paas:/museum',
  ]);
  await open('shop-dev', '/projects/local/museum/edit');
  await expect(page.getByText('Argo CD manages this project')).toBeVisible();
  await page.getByLabel('CPU').fill('30');
  await decide(await send(page), 'Approve');
  await expect(region(page, 'YAML to commit')).toContainText('limits.cpu: 30');
  await expectAccessible(page);
  expect(paas('museum').metadata.generation).toBe(1);
  expect(Object.keys(paas('museum').spec.groups)).toEqual(['developers']);

  const other = await open('platform-admin', '/projects/local/museum');
  await expect(button(other, 'Change owner')).toHaveAccessibleDescription(
    /open until the cluster has its change/,
  );
  await expect(button(page, 'Withdraw')).toBeEnabled();
  const file = join(scratchFolder(), 'museum.yaml');
  writeFileSync(
    file,
    await region(page, 'YAML to commit').locator('pre').innerText(),
  );
  demo.run('kubectl', ['apply', '-f', file]);
  await expect(status(page)).toContainText(
    /Applied.*The cluster has the change/,
  );
});

test('the templates act as their user, and the catalog follows', async () => {
  const run = async (user, name, values) => {
    const { id } = await call(user, 'scaffolder/v2/tasks', {
      templateRef: `template:default/${name}`,
      values,
    });
    const events = () => call(user, `scaffolder/v2/tasks/${id}/events`);
    await expect
      .poll(async () => (await events()).at(-1).type)
      .toBe('completion');
    return (await events()).at(-1).body;
  };
  const dryRun = async (user, name, values) =>
    JSON.stringify(
      await call(user, 'scaffolder/v2/dry-run', {
        template: await call(
          user,
          `catalog/entities/by-name/template/default/${name}`,
        ),
        values,
        directoryContents: [],
      }),
    );
  const project = {
    name: 'tax',
    owner: 'group:default/billing-team',
    preset: 'small',
  };
  const app = {
    namespace: 'tax-dev',
    name: 'api',
    image: 'registry.example.com/tax/api:1',
    port: 80,
  };

  expect(await dryRun('billing-dev', 'berth-project', project)).toContain(
    'Namespace tax-prod',
  );
  expect(await dryRun('shop-dev', 'berth-project', project)).toContain(
    'you are not in billing-team',
  );
  expect(() => paas('tax')).toThrow('NotFound');
  const { output } = await run('billing-dev', 'berth-project', project);
  const admin = await open(
    'platform-admin',
    new URL(output.links[0].url).pathname,
  );
  await expect(region(admin, 'History')).toContainText(
    /Sent by billing-dev.*Approved by the policy/,
  );
  demo.run('kubectl', ['wait', 'paas/tax', '--for=condition=Ready']);

  expect(await dryRun('billing-dev', 'berth-application', app)).toContain(
    'It would create',
  );
  expect(
    (await run('shop-dev', 'berth-application', app)).error.message,
  ).toMatch(/shop-dev|may not/);
  expect(
    demo.run('kubectl', [
      'get',
      'applications.skiperator.kartverket.no',
      '-n',
      'tax-dev',
    ]),
  ).toBe('');
  expect(
    (await run('billing-dev', 'berth-application', app)).error,
  ).toBeUndefined();

  const entity = ref => call('billing-dev', `catalog/entities/by-name/${ref}`);
  await expect
    .poll(async () =>
      (await entity('system/default/tax')).relations?.map(
        ({ targetRef }) => targetRef,
      ),
    )
    .toEqual(['component:tax-dev/api', 'group:default/billing-team']);
  expect(
    (await entity('component/billing-dev/invoices')).metadata.description,
  ).toBe('From Git');
});

test('an administrator sees what new rules would do before saving, and deletes a held namespace by name', async () => {
  const kubectl = (...args) => demo.run('kubectl', args);
  // An earlier test leaves this project, with the capability that this test empties.
  if (kubectl('get', 'paas/museum', '--ignore-not-found')) {
    kubectl('annotate', 'paas/museum', 'berth.dev/protected-');
    kubectl('delete', 'paas/museum');
  }
  await expect(
    (await open('shop-dev', '/project-rules')).getByText(
      'You may not see this',
    ),
  ).toBeVisible();
  const page = await open('platform-admin', '/project-rules');
  await expect(status(page)).toContainText('Every project is valid');
  await button(page, 'Edit').click();
  const impact = region(page, 'What saving would do');
  const dialog = page.getByRole('dialog');

  await test.step('a dropped role names the project that it would break', async () => {
    await page.getByTitle('Remove view', { exact: true }).click();
    await expect(impact).toContainText('1 project would break');
    await expect(impact.getByRole('row', { name: /shop/ })).toContainText(
      'spec.groups.viewers.roles',
    );
    await expectAccessible(page);
    await button(page, 'Cancel').click();
    await button(dialog, 'Discard').click();
    await button(page, 'Edit').click();
  });

  const config = JSON.parse(kubectl('get', 'paasconfig/paas-config', '-ojson'));
  const { capabilities } = config.spec;
  const paste = async spec => {
    await page.getByRole('textbox', { name: 'YAML' }).press('ControlOrMeta+a');
    await page.keyboard.insertText(
      JSON.stringify({ ...config, spec: { ...config.spec, ...spec } }),
    );
  };
  await page.getByRole('tab', { name: 'YAML' }).click();
  await paste({ templating: { namespaceLabels: { 'paid by': 'it' } } });
  await expect(impact).toContainText('"paid by" is not a valid label key');

  await test.step('a lowered quota asks first', async () => {
    const quotas = { defaults: { 'limits.cpu': '1', 'limits.memory': '2Gi' } };
    const argocd = { ...capabilities.argocd, quotas };
    await paste({ capabilities: { ...capabilities, argocd } });
    await expect(impact).toContainText('limits.cpu 2 to 1');
    await button(page, 'Save').click();
    await expect(dialog).toContainText('1 quota would change: shop-argocd');
    await button(dialog, 'Cancel').click();
  });

  await test.step("an emptied quota is saved on top of someone else's change", async () => {
    const argocd = { ...capabilities.argocd, quotas: {} };
    await paste({ capabilities: { ...capabilities, argocd } });
    await expect(impact).toContainText('shop-argocd');
    kubectl('label', 'paasconfig/paas-config', 'tier=gold');
    await button(page, 'Put my changes on top').click();
    await button(page, 'Save').click();
    await expect(dialog).toContainText(/is held until .*: shop-argocd/);
    await button(dialog, 'Save').click();
    await expect(status(page)).toContainText('1 namespace is held');
    expect(kubectl('get', 'paasconfig', '-l', 'tier=gold')).toContain('paas-');
    expect(kubectl('get', 'namespace', 'shop-argocd')).toContain('Active');
  });

  await expect(
    region(await open('shop-dev', '/projects/local/shop'), 'Health'),
  ).toContainText('shop-argocd');
  await expectAccessible(page);
  await button(page, 'Delete shop-argocd').click();
  await dialog.getByRole('textbox').fill('shop-argo');
  await expect(button(dialog, 'Delete')).toBeDisabled();
  await dialog.getByRole('textbox').fill('shop-argocd');
  await button(dialog, 'Delete').click();
  await expect(status(page)).toContainText('Every project is valid');
  expect(
    kubectl('get', 'namespace', 'shop-argocd', '--ignore-not-found'),
  ).not.toContain('Active');
});

test('an administrator sees which projects need a private key, and that it was removed', async () => {
  const kubectl = (...args) => demo.run('kubectl', args);
  const patch = (target, body) =>
    kubectl('patch', ...target, '--type=merge', '-p', JSON.stringify(body));
  const folder = scratchFolder();
  const half = name => join(folder, `paas-${name}-key.pem`);
  demo.run('berth', ['keygen', '--dir', folder, '--bits', '2048']);
  const setKey = value =>
    patch(['secret/paas-keys', '-n', 'berth-system'], { data: { a: value } });
  setKey(readFileSync(half('private'), 'base64'));
  writeFileSync(join(folder, 'secret'), KEY);
  const seal = ['seal', '--paas', 'billing', '--key', half('public')];
  const repo = demo.run('berth', [...seal, join(folder, 'secret')]).trim();
  patch(['paas/billing'], { spec: { secrets: { repo } } });

  const page = await open('platform-admin', '/project-rules');
  const row = region(page, 'Private keys').getByRole('row', {
    name: /billing/,
  });
  await expect(row).toContainText(/[0-9a-f]{16}In use/);
  await expect
    .poll(() => kubectl('get', 'paasconfig', '-ojsonpath={..decryptKeys}'))
    .toContain('billing');
  setKey(null);
  await expect(status(page)).toContainText('A private key is missing');
  await expect(row).toContainText('Missing');
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 800 });
  for (const name of ['Private keys', 'Invalid projects'])
    await expect
      .poll(() =>
        page
          .getByRole('table', { name })
          .evaluate(
            table => table.offsetWidth - table.parentElement.clientWidth,
          ),
      )
      .toBeLessThanOrEqual(0);
  await page.screenshot({
    path: test.info().outputPath('keys.png'),
    fullPage: true,
  });
  setKey(readFileSync(half('private'), 'base64'));
  await expect(row).toContainText('In use');
});
