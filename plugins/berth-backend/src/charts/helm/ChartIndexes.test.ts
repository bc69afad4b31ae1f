import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { listenOnLoopback } from '@berth/local-cluster';
import { Workers } from '../../platform/workers/Workers';
import { ChartIndexes } from './ChartIndexes';
import { ChartRepositories } from './ChartRepositories';

const REST_MS = 20;
const workers = new Workers();
let versions;
let headersOf;
let status;
/** Each request's file and the status of its reply. */
let served;
let parses;
let url;

const server = createServer((request, response) => {
  const own = headersOf(versions.length);
  const known =
    request.headers['if-none-match'] ?? request.headers['if-modified-since'];
  const isCurrent = known && [own.ETag, own['Last-Modified']].includes(known);
  const entries = versions.map(version => ({ version, urls: ['hello.tgz'] }));
  response.writeHead(status ?? (isCurrent ? 304 : 200), own);
  served.push(`${request.url} ${response.statusCode}`);
  response.end(JSON.stringify({ entries: { hello: entries } }));
});
beforeAll(async () => {
  url = `http://127.0.0.1:${await listenOnLoopback(server)}/`;
});
beforeEach(() => {
  [versions, status, served, parses] = [['1.0.0'], undefined, [], 0];
  headersOf = () => ({});
});
afterAll(() => {
  server.close().closeAllConnections();
  workers.stop();
});

function start(timing) {
  const counting = {
    async run(...args) {
      const output = await workers.run(...args);
      if (output.index) parses++;
      return output;
    },
  };
  const repositories = new ChartRepositories(
    new ChartIndexes(counting, {
      reuseMs: 60_000,
      restMs: REST_MS,
      restFactor: 0,
      ...timing,
    }),
  );
  const catalog = {
    metadata: { name: 'platform' },
    spec: { repositories: [{ type: 'helm', URL: url }] },
  };
  return version =>
    repositories.pull({ catalog, chart: 'hello', version }).then(
      () => 'pulled',
      error => error.status,
    );
}

const fiveOf = pull => Promise.all([1, 2, 3, 4, 5].map(pull));
const rested = () => sleep(2 * REST_MS);

it('fetches and parses an index once for many Apps, and their archive too', async () => {
  const pull = start();
  expect(await fiveOf(() => pull('1.0.0'))).toEqual(Array(5).fill('pulled'));
  await rested();
  await pull('1.0.0');
  expect([served, parses]).toEqual([['/index.yaml 200', '/hello.tgz 200'], 1]);
});

it('looks for a missing version once, however often it is wanted, and finds one that has just been published', async () => {
  const pull = start();
  for (let retry = 0; retry < 4; retry++) {
    expect(await fiveOf(() => pull('9.0.0'))).toEqual(
      Array(5).fill('app-version-not-found'),
    );
    await rested();
  }
  expect([served.length, parses]).toEqual([2, 1]);
  versions.unshift('1.1.0');
  expect(await pull('1.1.0')).toBe('pulled');
});

it('rests for longer after a fetch that was slow, whatever is missing', async () => {
  const pull = start({ restFactor: 100_000 });
  for (const version of ['7.0.0', '8.0.0', '9.0.0']) {
    await pull(version);
    await rested();
  }
  expect(served).toHaveLength(1);
});

const second = count => new Date(count * 1000).toUTCString();

it.each([
  ['a tag', count => ({ ETag: `"${count}"` }), 304],
  ['a time', count => ({ 'Last-Modified': second(count) }), 304],
  [
    'the present time',
    () => ({ 'Last-Modified': second(1), Date: second(1) }),
    200,
  ],
  ['nothing', () => ({}), 200],
])(
  'parses an index again only once it has changed, where the server gives %s',
  async (_, headers, unchanged) => {
    headersOf = headers;
    const pull = start({ reuseMs: 200, restMs: 200 });
    await pull('9.0.0');
    await sleep(250);
    await pull('9.0.0');
    expect([served, parses]).toEqual([
      ['/index.yaml 200', `/index.yaml ${unchanged}`],
      1,
    ]);
    versions.unshift('9.0.0');
    await sleep(250);
    expect([await pull('9.0.0'), parses]).toEqual(['pulled', 2]);
  },
);

it('shares a failure while the repository rests, and then recovers', async () => {
  const pull = start({ restMs: 1_000 });
  status = 503;
  expect(await pull('1.0.0')).toBe('index-not-found');
  status = undefined;
  expect([await pull('1.0.0'), served.length]).toEqual(['index-not-found', 1]);
  await sleep(1_050);
  expect(await pull('1.0.0')).toBe('pulled');
});
