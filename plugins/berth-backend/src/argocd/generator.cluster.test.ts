import { eventually, install, startFaultProxy } from '@berth/local-cluster';
import {
  manifestsIn,
  startBackend,
  startBerthCluster,
} from '../__testUtils__/harness';

const PATH = '/argocd/api/v1/getparams.execute';
const SHOP = {
  git_revision: 'main',
  git_url: 'https://git.example.com/shop/deploy.git',
  paas: 'shop',
};

let cluster;
let proxy;
let backend;

beforeAll(async () => {
  cluster = await startBerthCluster({
    controllers: false,
    objects: manifestsIn('examples/demo/projects.yaml'),
  });
});
beforeEach(async () => {
  proxy = await startFaultProxy(cluster);
  backend = await startBackend({
    clusters: [{ ...cluster.details, url: proxy.url }],
    berth: { argocd: { token: 'sesame\n' } },
  });
});
afterEach(async () => {
  await backend.stop();
  proxy.stop();
});
afterAll(() => cluster.stop());

const argo = () => backend.withHeader('Bearer sesame');
const generate = capability =>
  argo()
    .post(PATH)
    .send({ applicationSetName: 'set', input: { parameters: { capability } } });

it('lists the Paases that have the capability, sorted, and follows changes', async () => {
  expect((await generate('argocd')).body).toEqual({
    output: { parameters: [SHOP] },
  });
  const [museum] = manifestsIn('examples/paas.yaml');
  await install(cluster.client, [museum]);
  await eventually(async () =>
    expect(
      (await generate('argocd')).body.output.parameters.map(({ paas }) => paas),
    ).toEqual(['museum', 'shop']),
  );
  await cluster.client.delete({ ...museum, name: 'museum' });
});

it('answers 500, never a short list, while its cache is cold or out of touch', async () => {
  proxy.fault = ({ path }) =>
    path.endsWith('/paas') ? { status: 500 } : undefined;
  expect((await generate('argocd')).status).toBe(500);
  proxy.fault = undefined;
  await eventually(async () =>
    expect((await generate('argocd')).status).toBe(200),
  );
  proxy.stop();
  await eventually(async () =>
    expect((await generate('argocd')).text).toMatch(
      /^generation error: .*not in sync/,
    ),
  );
});

it('refuses in plain text, which Argo CD shows', async () => {
  for (const [reply, status, text] of [
    [
      await backend.withHeader('Bearer wrong').post(PATH).send('{'),
      403,
      'forbidden\n',
    ],
    [
      await backend.as('platform-admin').post(PATH).send({}),
      403,
      'forbidden\n',
    ],
    [await argo().get(PATH), 404, '404 page not found\n'],
    [await argo().post(`${PATH}/more`), 404, '404 page not found\n'],
    [await argo().post(PATH), 400, 'invalid json'],
    [await argo().post(PATH).send('{'), 400, 'invalid json'],
    [
      await argo().post(PATH).send(' '.repeat(1_100_000)),
      400,
      'read body error',
    ],
    [await generate(undefined), 500, 'capability'],
    [await generate('constructor'), 500, 'is not known'],
  ]) {
    expect([reply.status, reply.type, reply.text]).toEqual([
      status,
      'text/plain',
      expect.stringContaining(text),
    ]);
  }
});
