import { generateKeyPairSync } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { install, startLocalCluster } from '@berth/local-cluster';
import {
  APPLICATION,
  crdManifests,
  KINDS,
  readManifests,
} from '@berth/manifests';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from './Demo';
import { expectAccessible } from './expectAccessible';

const manifestsIn = path => readManifests(readFileSync(path), path);

let demo;
let near;
let far;
test.beforeAll(async () => {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const objects = [
    ...crdManifests(),
    ...['deploy/rbac.yaml', 'examples/demo/access.yaml'].flatMap(manifestsIn),
    {
      ...KINDS.secret,
      metadata: { name: 'paas-keys', namespace: 'berth-system' },
      stringData: {
        current: privateKey.export({ type: 'pkcs8', format: 'pem' }),
      },
    },
    ...manifestsIn('examples/demo/projects.yaml').filter(
      ({ kind }) => kind === 'PaasConfig',
    ),
  ];
  [near, far] = await Promise.all(
    [0, 1].map(() => startLocalCluster({ objects })),
  );
  const clusters = [
    { ...(await near.entryFor()), name: 'near' },
    { ...(await far.entryFor()), name: 'far' },
  ];
  const settings = {
    selfService: true,
    projects: { approvers: ['platform-team'] },
    controllers: { paas: { mode: 'active' }, applications: { mode: 'active' } },
  };
  const config = join(scratchFolder(), 'config.yaml');
  writeFileSync(
    config,
    JSON.stringify({
      kubernetes: { clusterLocatorMethods: [{ type: 'config', clusters }] },
      berth: {
        clusters: { near: settings, far: settings },
        environments: [
          { name: 'dev', cluster: 'near' },
          { name: 'prod', cluster: 'far', namespace: 'dev' },
        ],
      },
    }),
  );
  demo = await Demo.start({
    args: ['--kubeconfig', near.kubeconfig, '--config', config],
  });
});
test.afterAll(async () => {
  await demo?.stop();
  await Promise.all([near?.stop(), far?.stop()]);
});

const button = (scope, name) =>
  scope.getByRole('button', { name, exact: true });

async function pick(page, cluster) {
  await page.goto(`${demo.url}/projects`);
  await page.getByLabel('Cluster', { exact: true }).selectOption(cluster);
}

test('one request and one approval make a project on two clusters, and a release goes from one to the other', async ({
  page,
  browser,
}) => {
  test.slow();
  await demo.signIn(page, 'shop-dev');
  await pick(page, 'near');
  await button(page, 'New project').click();
  await page.getByLabel(/^Name\b/).fill('mill');
  await page.getByLabel('Also on the cluster far').check();
  await expect(page.getByRole('table', { name: 'Objects' })).toContainText(
    'mill-dev',
  );
  await button(page, 'Send request').click();
  await expect(page.getByRole('status').first()).toContainText(
    'Waits for an approver',
  );

  const admin = await (await browser.newContext()).newPage();
  await demo.signIn(admin, 'platform-admin');
  await admin.goto(page.url());
  await button(admin, 'Approve').click();
  await button(admin.getByRole('dialog'), 'Approve').click();
  await expect(page.getByRole('status').first()).toContainText('Applied');
  await admin.context().close();
  await page.screenshot({ path: test.info().outputPath('request.png') });

  const place = { name: 'flour', namespace: 'mill-dev' };
  await pick(page, 'far');
  await expect(page.getByRole('table', { name: 'Projects' })).toContainText(
    'mill',
  );
  await expect
    .poll(() => near.client.find({ ...KINDS.namespace, name: 'mill-dev' }))
    .toBeTruthy();
  await install(near.client, [
    {
      ...APPLICATION,
      metadata: place,
      spec: { image: 'mill/flour:3', port: 8080, replicas: 1 },
    },
  ]);
  await page.getByRole('link', { name: 'mill', exact: true }).click();
  await button(page, 'Promote flour to prod').click();
  await button(page.getByRole('dialog'), 'Promote').click();
  const grid = page.getByRole('table', { name: 'Environments' });
  await expect(grid).toContainText(/flour:3\s*Healthy.*flour:3\s*Healthy/);
  await expectAccessible(page);
  await page.screenshot({ path: test.info().outputPath('grid.png') });
  expect((await far.client.get({ ...APPLICATION, ...place })).spec.image).toBe(
    'mill/flour:3',
  );
});
