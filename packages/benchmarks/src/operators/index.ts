import { readFileSync } from 'node:fs';
import { access } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { KubeClient } from '@berth/kube';
import {
  findOnPath,
  freePorts,
  install,
  LOOPBACK,
  Program,
  withCleanup,
  type OnExit,
} from '@berth/local-cluster';
import {
  CATALOG_SOURCE,
  CSV,
  OPERATOR_GROUP,
  type BundledCsv,
} from '@berth/manifests';
import { chromium, type Page } from '@playwright/test';
import { ROOT, scratchFolder } from '../harness';
import { median } from '../load';
import { report } from '../report';
import { binding } from '../objects';
import { readFolder } from './readFolder';

const namespace = 'default';

const bundles = process.argv
  .slice(2)
  .flatMap(folder => readFolder(resolve(ROOT, folder)));
// Of two CRDs with one name, the first is installed.
const crds = [
  ...new Map(
    bundles
      .flatMap(each => each.crds)
      .reverse()
      .map(crd => [crd.metadata.name, crd]),
  ).values(),
];
const csvs = bundles.flatMap(({ csv }) => csv ?? []);

/** As OLM would leave it, less its pods. */
function installed({ metadata: { name, annotations }, spec }: BundledCsv) {
  return {
    ...CSV,
    metadata: { name, namespace, annotations },
    spec: {
      ...Object.fromEntries(
        Object.entries(spec).filter(([key]) =>
          ['displayName', 'version', 'replaces', 'icon'].includes(key),
        ),
      ),
      customresourcedefinitions: {
        owned: spec.customresourcedefinitions?.owned?.map(api => ({
          ...api,
          resources: undefined,
        })),
      },
      installModes: [{ type: 'OwnNamespace', supported: true }],
      install: { strategy: 'deployment', spec: { deployments: [] } },
    },
  };
}

const SURROUNDINGS = [
  binding('platform-admin', 'cluster-admin'),
  {
    ...OPERATOR_GROUP,
    metadata: { name: namespace, namespace },
    spec: { targetNamespaces: [namespace] },
  },
  {
    ...CATALOG_SOURCE,
    metadata: { name: 'large', namespace: 'olm' },
    spec: { sourceType: 'grpc', image: 'registry.example.com/samples/large:1' },
  },
];

/** Goes to a page as a link would, and resolves with the time until `selector` has been painted. */
function timeToShow(
  page: Page,
  path: string,
  selector: string,
): Promise<number> {
  return page.evaluate(
    async ([to, wanted]) => {
      const startedAt = performance.now();
      window.history.pushState({}, '', to);
      window.dispatchEvent(new PopStateEvent('popstate'));
      const frame = () => new Promise(window.requestAnimationFrame);
      while (!window.document.querySelector(wanted)) {
        if (performance.now() - startedAt > 30_000)
          throw new Error(`${to} shows: ${window.document.body.innerText}`);
        await frame();
      }
      await frame();
      return performance.now() - startedAt;
    },
    [path, selector],
  );
}

async function measureForms(page: Page): Promise<void> {
  const examples: { kind: string; spec: unknown }[] = csvs.flatMap(
    ({ metadata }) =>
      JSON.parse(metadata.annotations?.['alm-examples'] ?? '[]'),
  );
  const times = new Map<string, number>();
  let [compared, changed] = [0, 0];
  for (const {
    metadata: { name },
    spec,
  } of crds) {
    await timeToShow(page, '/operators/catalog', 'ul[aria-label=Kinds]');
    times.set(
      name,
      await timeToShow(page, `/operators/catalog/${name}`, 'form input'),
    );
    const own = examples.filter(({ kind }) => kind === spec.names.kind);
    if (own.length === 0) continue;
    const sending = page.waitForRequest(request => request.method() === 'POST');
    await page.getByText('Dry run').click();
    const sent = (await sending).postDataJSON();
    compared++;
    if (!own.some(example => isDeepStrictEqual(example.spec, sent.spec)))
      changed++;
  }
  const [slowest, ms] = [...times].sort((a, b) => b[1] - a[1])[0];
  console.log(
    `${times.size} forms; the median opens in ${Math.round(median([...times.values()]))} ms`,
  );
  report(`Milliseconds to open the slowest form, ${slowest}`, ms, {
    atMost: 1_000,
  });
  report(`Examples changed by their form, of ${compared}`, changed, {
    atMost: 0,
  });
}

async function measurePackages(page: Page): Promise<void> {
  let icons = 0;
  page.on('request', request => {
    if (/operator-packages.*icon$/.test(request.url())) icons++;
  });
  const ms = await timeToShow(page, '/operators', 'ul[aria-label=Packages] li');
  await page.getByText('of 504').waitFor();
  await page.waitForTimeout(1_000);
  console.log(
    `504 packages are first listed in ${Math.round(ms)} ms, and ${icons} icons are then loaded`,
  );
}

async function main(onExit: OnExit): Promise<void> {
  if (crds.length === 0)
    throw new Error(
      'Name folders of CRDs or bundles: yarn bench operators FOLDER...',
    );
  const home = scratchFolder();
  onExit(home.remove);
  const [port] = await freePorts(1);
  // A kind in config would be offered without its CSV's example.
  const owned = csvs.flatMap(({ spec }) =>
    spec.customresourcedefinitions?.owned?.map(({ name }) => name),
  );
  const kinds = crds
    .filter(({ metadata }) => !owned.includes(metadata.name))
    .map(({ metadata }) => ({ crd: metadata.name }));
  const berth = { clusters: { local: { operators: { kinds } } } };
  const config = home.write('config.json', JSON.stringify({ berth }));
  const demo = new Program('The demo', {
    command: join(ROOT, 'scripts/start'),
    args: ['--empty', '--config', config],
    env: {
      ...process.env,
      BERTH_HOME: home.path('demo'),
      BERTH_PORT: String(port),
    },
    logFile: home.path('demo.log'),
  });
  onExit(() => demo.stop(20_000));
  const browser = await chromium.launch({
    executablePath:
      findOnPath('chromium-headless-shell') ?? findOnPath('chromium'),
    args: [
      '--disable-quic',
      `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${LOOPBACK}`,
    ],
  });
  onExit(() => browser.close());

  const envFile = home.path('demo/env');
  await demo.until(() => access(envFile), { timeoutMs: 300_000 });
  const env = readFileSync(envFile, 'utf8');
  const client = KubeClient.fromFile(/KUBECONFIG='?([^'\n]+)/.exec(env)![1]);
  await install(client, [
    ...crds,
    ...SURROUNDINGS,
    ...csvs.map(installed),
  ]).finally(() => client.close());
  const page = await browser.newPage({
    viewport: { width: 1280, height: 900 },
  });
  await page.goto(`http://${LOOPBACK}:${port}`);
  await page.getByRole('button', { name: /^platform-admin/ }).click();
  await page.getByRole('link', { name: 'Operators' }).waitFor();
  // The API server is busy with the new CRDs for a while.
  await page.waitForTimeout(15_000);
  await measureForms(page);
  await measurePackages(page);
}

void withCleanup(main);
