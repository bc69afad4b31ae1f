import { sleep } from '@berth/kube';
import { eventually } from '@berth/local-cluster';
import { PAAS, type Paas } from '@berth/manifests';
import { load, median } from '../load';
import { report } from '../report';
import { Rig, TOKEN } from './Rig';

const [FEW, MANY] = [50, 5_000];
const ROUNDS = 5;
const SUBJECT = { ...PAAS, name: 'team0-app' };

const rig = new Rig();
const request = (path = '/api/kubernetes/argocd/api/v1/getparams.execute') => ({
  url: rig.url + path,
  method: 'POST',
  headers: { Authorization: `Bearer ${TOKEN}`, 'Accept-Encoding': 'identity' },
  body: JSON.stringify({
    applicationSetName: 'set',
    input: { parameters: { capability: 'deploy' } },
  }),
});
const generate = async () => (await fetch(request().url, request())).text();
const edit = (spec: object) =>
  rig.cluster.client.patch(SUBJECT, { type: 'merge', body: { spec } });

/** Only the first has namespaces, which keeps the set-up to a few minutes. */
async function createPaases(from: number, to: number): Promise<void> {
  let next = from;
  const worker = async () => {
    for (let index = next++; index < to; index = next++) {
      await rig.cluster.client.create<Paas>({
        ...PAAS,
        metadata: { name: `team${index}-app` },
        spec: {
          quota: { 'limits.cpu': '4' },
          namespaces: index === 0 ? { dev: {}, prod: {} } : {},
          groups: { team: { query: `team${index}` } },
          capabilities: {
            deploy: {
              custom_fields: {
                repo: `https://git.example.com/team${index}/deploy.git`,
              },
            },
          },
        },
      });
    }
  };
  await Promise.all(Array.from({ length: 16 }, worker));
  await untilQuiet();
}

async function untilQuiet(): Promise<void> {
  for (let calls = -1; calls !== rig.calls; await sleep(3_000))
    calls = rig.calls;
}

async function callsForOneChange(group: string): Promise<number> {
  const before = rig.calls;
  await edit({ groups: { team: { query: group } } });
  await untilQuiet();
  return rig.calls - before;
}

async function msUntilShown(revision: string): Promise<number> {
  const startedAt = performance.now();
  await edit({ capabilities: { deploy: { custom_fields: { revision } } } });
  await eventually(async () => {
    if (!(await generate()).includes(revision))
      throw new Error('The change is not shown');
  });
  return performance.now() - startedAt;
}

async function run(): Promise<void> {
  await rig.start();
  await createPaases(0, FEW);
  const withFew = await callsForOneChange('few');
  await createPaases(FEW, MANY);
  const withMany = await callsForOneChange('many');

  const body = await generate();
  if (JSON.parse(body).output.parameters.length !== MANY)
    throw new Error('The list is not complete');
  await (
    await fetch(`${rig.url}/api/baseline`, { method: 'PUT', body })
  ).text();
  const callsBefore = rig.calls;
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
  const callsUnderLoad = rig.calls - callsBefore;
  const delays: number[] = [];
  for (let round = 0; round < 10; round++)
    delays.push(await msUntilShown(`revision-${round}`));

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

run()
  .catch(error => {
    console.error(error);
    process.exitCode = 1;
  })
  .finally(() => rig.stop());
