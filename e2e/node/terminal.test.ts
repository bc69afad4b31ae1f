import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { install, startRealNode } from '@berth/local-cluster';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from '../Demo';
import { objectsOf, shell } from './faults/objects';

const the = objectsOf('chatty', 'default');

let node;
let demo;

test.beforeAll(async () => {
  test.setTimeout(1_200_000);
  node = await startRealNode();
  await install(node.client, [
    the.deployment(
      shell('while :; do echo "hello from $HOSTNAME"; sleep 1; done'),
      {},
      { replicas: 2 },
    ),
  ]);
  const [target, config] = ['entity.yaml', 'config.json'].map(name =>
    join(scratchFolder(), name),
  );
  writeFileSync(
    target,
    JSON.stringify({
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Component',
      metadata: { name: 'chatty', annotations: the.labels },
      spec: { type: 'service', lifecycle: 'test', owner: 'platform-team' },
    }),
  );
  writeFileSync(
    config,
    JSON.stringify({
      catalog: { locations: [{ type: 'file', target }] },
      kubernetes: { podExecTerminal: { enabled: true } },
    }),
  );
  demo = await Demo.start({
    args: ['--kubeconfig', node.kubeconfig, '--config', config],
  });
});

test.afterAll(async () => {
  await demo?.stop();
  await node?.stop();
});

test("shows all pods' logs as one, and opens a shell in a pod", async ({
  page,
}, { outputDir }) => {
  await expect
    .poll(
      async () => {
        const reply = await demo.call(
          'platform-admin',
          'kubernetes/health/query',
          {
            entityRef: 'component:default/chatty',
          },
        );
        return (await reply.json()).state;
      },
      { timeout: 90_000 },
    )
    .toBe('healthy');
  const { items } = await node.client.list(
    { apiVersion: 'v1', kind: 'Pod' },
    { namespace: 'default' },
  );
  const pods = items.map(({ metadata }) => metadata.name).sort();
  await demo.signIn(page, 'platform-admin');
  await page.goto(`${demo.url}/catalog/default/component/chatty/kubernetes`);
  await page
    .getByRole('table', { name: 'Workloads' })
    .getByRole('button')
    .first()
    .click();
  const drawer = page.getByRole('dialog');

  await drawer.getByRole('tab', { name: 'Logs' }).click();
  await drawer
    .getByLabel('Pod', { exact: true })
    .selectOption({ label: 'All 2 pods' });
  for (const pod of pods)
    await expect(drawer.getByRole('log')).toContainText(
      `[${pod}] hello from ${pod}`,
    );
  await page.screenshot({ path: join(outputDir, 'logs.png') });

  await drawer.getByRole('tab', { name: 'Terminal' }).click();
  await drawer
    .getByLabel('Container')
    .selectOption({ label: `app in ${pods[1]}` });
  await drawer.getByRole('button', { name: 'Open terminal' }).click();
  const screen = drawer.getByRole('group', { name: 'Terminal in app' });
  await expect(screen).toContainText(/[#$]/);
  await page.keyboard.type(
    'printf "$HOSTNAME \\303\\251 $((6 * 7))\\n"; stty size\n',
  );
  await expect(screen).toContainText(`${pods[1]} é 42`);
  await expect(screen).toContainText(/\d\d (9\d|1\d\d)/);
  // Programs such as vi need this key, so it must not close the drawer.
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+C');
  await page.screenshot({ path: join(outputDir, 'terminal.png') });
  await page.keyboard.type('\nexit\n');
  await expect(drawer).toContainText('The shell has ended');
});
