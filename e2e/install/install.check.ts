import { execFile, execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseEnv, promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { freePorts, Program, startLocalCluster } from '@berth/local-cluster';

const BERTH = resolve('.');
const [STEPS] = readFileSync('docs/installing.md', 'utf8').split(
  '## The packages',
);
const GENERATOR_TOKEN = 'argo-cd-token';

/** The one code block of the steps that holds `text`. */
function block(text) {
  const blocks = [...STEPS.matchAll(/^ *```\w+\n(.*?)^ *```/gms)]
    .map(match => match[1])
    .filter(code => code.includes(text));
  expect(blocks, `blocks of the steps with ${text}`).toHaveLength(1);
  return blocks[0];
}

const undo = [];
test.afterEach(async () => {
  for (const step of undo.splice(0).reverse()) await step();
});

/** Yarn cannot clone a file URL. */
async function serveRepository(folder) {
  const [port] = await freePorts(1);
  execFileSync('git', [
    'clone',
    '--quiet',
    '--bare',
    BERTH,
    join(folder, 'berth.git'),
  ]);
  const daemon = new Program('git daemon', {
    command: 'git',
    args: [
      'daemon',
      '--listen=127.0.0.1',
      `--port=${port}`,
      '--export-all',
      `--base-path=${folder}`,
    ],
    logFile: join(folder, 'git.log'),
  });
  undo.push(() => daemon.stop(0));
  const url = `git://127.0.0.1:${port}/berth.git`;
  await daemon.until(() => promisify(execFile)('git', ['ls-remote', url]));
  return url;
}

async function useIt(page, url) {
  const crashes = [];
  page.on('pageerror', error => crashes.push(error.message));
  await page.goto(`${url}/projects`);
  await page.getByRole('button', { name: 'Enter' }).click();
  await expect(page.getByRole('row', { name: /museum/ })).toBeVisible();
  await page.goto(`${url}/applications`);
  await expect(page.getByRole('row', { name: /tickets/ })).toBeVisible();
  await expect(async () => {
    await page.goto(`${url}/catalog/museum-dev/component/tickets/kubernetes`);
    await expect(page.getByRole('table', { name: 'Pods' })).toContainText(
      'Running',
      { timeout: 8_000 },
    );
  }).toPass({ timeout: 120_000 });
  await page.goto(`${url}/project-rules`);
  await expect(page.getByText(/^The PaasConfig: roles/)).toBeVisible();
  await page.goto(`${url}/clusters`);
  await expect(
    page.getByText('with every right that Berth needs'),
  ).toBeVisible();
  await expect(page.getByText('berth:portal-user for everyone')).toBeVisible();
  expect(crashes).toEqual([]);
}

for (const source of ['tarballs', 'git']) {
  test(`runs in a new Backstage app, from ${source}`, async ({ browser }) => {
    const folder = mkdtempSync(join(tmpdir(), 'berth-install-'));
    undo.push(() => rmSync(folder, { recursive: true }));
    const portal = join(folder, 'portal');
    const [port] = await freePorts(1);
    const url = `http://127.0.0.1:${port}`;
    // Neither this checkout's Yarn project nor its `berth` may be found.
    const env = {
      ...Object.fromEntries(
        Object.entries(process.env).filter(
          ([name]) =>
            !/^(npm_package|npm_execpath|BERRY|PROJECT_CWD|INIT_CWD)/.test(
              name,
            ),
        ),
      ),
      PATH: process.env.PATH.split(':')
        .filter(path => !/scripts\/bin|xfs-/.test(path))
        .join(':'),
      BERTH,
      PORT: port,
      npm_config_prefix: join(folder, 'global'),
    };
    const sh = script =>
      promisify(execFile)('bash', ['--norc', '-euc', script], {
        cwd: portal,
        env,
        maxBuffer: 2 ** 26,
      }).then(
        ({ stdout }) => stdout,
        ({ stdout, stderr }) => {
          throw new Error(`${script}\n${`${stdout}${stderr}`.slice(-4_000)}`);
        },
      );

    await test.step('the packages install and compile', async () => {
      cpSync(join(__dirname, 'portal'), portal, { recursive: true });
      cpSync('.yarnrc.yml', join(portal, '.yarnrc.yml'));
      if (source === 'git') env.BERTH_GIT = await serveRepository(folder);
      await sh(
        `touch yarn.lock\n${block(source === 'git' ? '#workspace=' : 'scripts/pack')}${block('yarn workspace app add')}`,
      );
      const index = join(portal, 'packages/backend/src/index.ts');
      writeFileSync(
        index,
        readFileSync(index, 'utf8').replace(
          'backend.start',
          `${block('backend.add(')}backend.start`,
        ),
      );
      writeFileSync(join(portal, 'berth.yaml'), block('clusterLocatorMethods'));
      await sh('yarn tsc');
    });

    await test.step('the command works', async () => {
      expect(
        await sh(
          'yarn workspace backend berth render "$BERTH/examples/application.yaml"',
        ),
      ).toContain('kind: Deployment');
    });

    const cluster = await startLocalCluster();
    undo.push(cluster.stop);
    env.KUBECONFIG = cluster.kubeconfig;
    await sh(block('helm install'));
    await sh(`
      openssl genrsa 2048 | kubectl -n berth-system create secret generic paas-keys --from-file=key=/dev/stdin
      kubectl apply -f "$BERTH/examples/demo/projects.yaml" -f "$BERTH/examples/paas.yaml"`);
    const exported = await sh(
      `{\n${block('export CLUSTER_TOKEN')}} >&2\nenv | grep ^CLUSTER_`,
    );
    Object.assign(env, parseEnv(exported), {
      ARGOCD_GENERATOR_TOKEN: GENERATOR_TOKEN,
    });

    const start = async () => {
      await sh('yarn workspace app backstage-cli package build');
      const backend = new Program('The portal', {
        command: process.execPath,
        args: [
          '--require',
          '@backstage/cli/config/nodeTransform.cjs',
          'src/index.ts',
          '--config',
          '../../app-config.yaml',
          '--config',
          '../../berth.yaml',
        ],
        cwd: join(portal, 'packages/backend'),
        env,
        logFile: join(folder, 'portal.log'),
      });
      undo.push(() => backend.stop());
      await backend.until(async () =>
        expect((await fetch(`${url}/.backstage/health/v1/readiness`)).ok).toBe(
          true,
        ),
      );
      return backend;
    };

    await test.step('a project and an application run, and Argo CD hears of them', async () => {
      const backend = await start();
      await sh(
        `kubectl wait paas/museum --for=condition=Ready && kubectl apply -f "$BERTH/examples/application.yaml"`,
      );
      await useIt(await browser.newPage(), url);
      const generated = await fetch(
        `${url}/api/kubernetes/argocd/api/v1/getparams.execute`,
        {
          method: 'POST',
          headers: { Authorization: `Bearer ${GENERATOR_TOKEN}` },
          body: JSON.stringify({
            input: { parameters: { capability: 'argocd' } },
          }),
        },
      );
      expect(
        (await generated.json()).output.parameters.map(({ paas }) => paas),
      ).toEqual(['museum', 'shop']);
      await backend.stop();
    });

    if (source === 'git') return;
    await test.step('the legacy frontend system shows it beside the stock tab', async () => {
      const app = join(portal, 'packages/app/src');
      renameSync(join(app, 'legacy.tsx'), join(app, 'index.tsx'));
      await sh(`sed -i '/packages: all/d' app-config.yaml`);
      await start();
      const page = await browser.newPage();
      await useIt(page, url);
      await page.goto(`${url}/catalog/museum-dev/component/tickets/stock`);
      await expect(page.getByText('2 pods').first()).toBeVisible();
    });
  });
}
