import { generateKeyPairSync } from 'node:crypto';
import { sleep } from '@berth/kube';
import {
  eventually,
  startFaultProxy,
  withCleanup,
  type FaultProxy,
  type LocalCluster,
  type OnExit,
} from '@berth/local-cluster';
import { PAAS } from '@berth/manifests';
import { callsOf } from '../callsOf';
import { inWorkers, range, timed } from '../harness';
import { load, median } from '../load';
import { report } from '../report';
import { KEYS_SECRET, paasConfig, paasOf } from '../objects';
import { startBackend, type Backend } from '../startBackend';
import { startCluster } from '../startCluster';

const [FEW, MANY] = [50, 5_000];
const ROUNDS = 5;
const SUBJECT = { ...PAAS, name: 'team0-app' };
const TOKEN = 'benchmark';

const CONFIG = paasConfig({
  rolemappings: { default: ['admin'] },
  capabilities: {
    deploy: {
      quotas: {},
      custom_fields: {
        repo: { required: true },
        revision: { default: 'main' },
      },
    },
  },
  templating: {
    genericCapabilityFields: { service: '{{ (split "-" .Paas.Name)._0 }}' },
  },
});

let cluster: LocalCluster;
let proxy: FaultProxy;
let backend: Backend;

/** A cluster, a proxy that counts the calls to it, and a backend with the Paas controller on. */
async function start(onExit: OnExit): Promise<void> {
  const key = generateKeyPairSync('rsa', {
    modulusLength: 2048,
  }).privateKey.export({ type: 'pkcs8', format: 'pem' });

  const keys = { ...KEYS_SECRET, stringData: { key } };
  cluster = await startCluster(onExit, {
    standIns: false,
    objects: [keys, CONFIG],
  });
  proxy = await startFaultProxy(cluster);
  onExit(proxy.stop);
  const berth = {
    argocd: { token: TOKEN },
    clusters: { local: { controllers: { paas: { mode: 'active' } } } },
  };
  backend = await startBackend(cluster, berth, { via: proxy.url });
  onExit(backend.stop);
}

const callsSoFar = () => callsOf(proxy).length;

const request = (path = '/api/kubernetes/argocd/api/v1/getparams.execute') => ({
  url: backend.url + path,
  method: 'POST',
  headers: { Authorization: `Bearer ${TOKEN}`, 'Accept-Encoding': 'identity' },
  body: JSON.stringify({
    applicationSetName: 'set',
    input: { parameters: { capability: 'deploy' } },
  }),
});
const generate = async () => (await fetch(request().url, request())).text();
const edit = (spec: object) =>
  cluster.client.patch(SUBJECT, { type: 'merge', body: { spec } });

/** Only the first has namespaces, which keeps the set-up to a few minutes. */
async function createPaases(from: number, to: number): Promise<void> {
  await inWorkers(range(to).slice(from), index =>
    cluster.client.create(
      paasOf(`team${index}-app`, index, {
        namespaces: index === 0 ? { dev: {}, prod: {} } : {},
        capabilities: {
          deploy: {
            custom_fields: {
              repo: `https://git.example.com/team${index}/deploy.git`,
            },
          },
        },
      }),
    ),
  );
  await untilQuiet();
}

async function untilQuiet(): Promise<void> {
  for (let calls = -1; calls !== callsSoFar(); await sleep(3_000))
    calls = callsSoFar();
}

async function callsForOneChange(group: string): Promise<number> {
  const before = callsSoFar();
  await edit({ groups: { team: { query: group } } });
  await untilQuiet();
  return callsSoFar() - before;
}

async function changeUntilShown(revision: string): Promise<void> {
  await edit({ capabilities: { deploy: { custom_fields: { revision } } } });
  await eventually(async () => {
    if (!(await generate()).includes(revision))
      throw new Error('The change is not shown');
  });
}

async function main(onExit: OnExit): Promise<void> {
  await start(onExit);
  await createPaases(0, FEW);
  const withFew = await callsForOneChange('few');
  await createPaases(FEW, MANY);
  const withMany = await callsForOneChange('many');

  const body = await generate();
  if (JSON.parse(body).output.parameters.length !== MANY)
    throw new Error('The list is not complete');
  await (
    await fetch(`${backend.url}/api/baseline`, { method: 'PUT', body })
  ).text();
  const callsBefore = callsSoFar();
  const rates: { baseline: number; generator: number }[] = [];
  const rateOf = async (path?: string) =>
    (await load(() => request(path), { concurrency: 8, seconds: 2 })).perSecond;
  // The first round warms both up, and is dropped.
  for (let round = 0; round <= ROUNDS; round++)
    rates.push({
      baseline: await rateOf('/api/baseline'),
      generator: await rateOf(),
    });
  rates.shift();
  const callsUnderLoad = callsSoFar() - callsBefore;
  const delays: number[] = [];
  for (let round = 0; round < 10; round++)
    delays.push(await timed(() => changeUntilShown(`revision-${round}`)));

  const perSecond = (route: 'baseline' | 'generator') =>
    Math.round(median(rates.map(rate => rate[route])));
  console.log(
    `${MANY} Paases, ${Math.round(body.length / 1024)} KiB a reply: ${perSecond('generator')} replies/s, against ${perSecond('baseline')} from memory`,
  );
  console.log(
    `One change: ${withFew} API calls with ${FEW} Paases, ${withMany} with ${MANY}`,
  );
  report(
    'throughput, of the same bytes from memory',
    median(rates.map(({ baseline, generator }) => generator / baseline)),
    { atLeast: 0.7 },
  );
  report('API calls under load', callsUnderLoad, { atMost: 0 });
  report('ms until a change shows, the slowest of 10', Math.max(...delays), {
    atMost: 1_000,
  });
  report(
    `API calls for one change, ${MANY} Paases over ${FEW}`,
    withMany / withFew,
    { atMost: 1 },
  );
}

void withCleanup(main);
