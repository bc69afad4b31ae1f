import { hash } from 'node:crypto';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { listenOnLoopback } from '@berth/local-cluster';
import { Workers } from '../../platform/workers/Workers';
import { ChartIndexes } from './ChartIndexes';
import { ChartRepositories } from './ChartRepositories';

const entry = fields =>
  `entries: {hello: [{version: v1.0.0, urls: [hello.tgz], ${fields}}]}`;
const FILES = {
  '/good/index.yaml': entry(''),
  '/good/hello.tgz': 'archive',
  '/altered/index.yaml': entry('digest: abc'),
  '/altered/hello.tgz': 'archive',
  '/lost/index.yaml': entry(''),
  '/empty/index.yaml': 'entries: {}',
  '/page/index.yaml': '<html>Sign in</html>',
  '/odd/index.yaml': 'entries: {hello: 5}',
  '/gaps/index.yaml': entry('').replace('[{', '[null, {'),
  '/gaps/hello.tgz': 'archive',
  '/signed/index.yaml?token=hunter2': entry(''),
  '/signed/hello.tgz?token=hunter2': 'archive',
  '/zipped/index.yaml': gzipSync(
    entry(`digest: ${hash('sha256', gzipSync('archive'))}`),
  ),
  '/zipped/hello.tgz': gzipSync('archive'),
};
const server = createServer(({ url, headers }, response) => {
  if (headers.authorization !== `Basic ${btoa('berth:hunter2@')}`)
    response.writeHead(401).end();
  else
    response
      .writeHead(
        FILES[url] ? 200 : 404,
        url.startsWith('/zipped') ? { 'Content-Encoding': 'gzip' } : {},
      )
      .end(FILES[url]);
});
const workers = new Workers();
let port;
beforeAll(async () => {
  port = await listenOnLoopback(server);
});
afterAll(() => {
  server.close().closeAllConnections();
  workers.stop();
});

function pull(...folders) {
  const repositories = folders.map(folder => ({
    type: 'helm',
    URL: `http://berth:hunter2%40@127.0.0.1:${port}/${folder}`,
  }));
  const catalog = { metadata: { name: 'platform' }, spec: { repositories } };
  return new ChartRepositories(new ChartIndexes(workers)).pull({
    catalog,
    chart: 'hello',
    version: '1.0.0',
  });
}

it('goes on to the next mirror, with the password of its URL', async () => {
  expect(String(await pull('gone', 'altered', 'good'))).toBe('archive');
});

it.each([
  ['gaps', Buffer.from('archive')],
  ['signed?token=hunter2', Buffer.from('archive')],
  ['zipped', gzipSync('archive')],
])('reads the repository %s, as Helm does', async (folder, archive) => {
  expect(await pull(folder)).toEqual(archive);
});

it.each([
  [['gone', 'altered'], 'chart-pull-failed', 'does not match the digest'],
  [['lost'], 'chart-pull-failed', '404'],
  [['empty'], 'catalog-empty', 'has no charts'],
  [['page'], 'index-not-found', 'not the index of a Helm repository'],
  [['odd'], 'app-not-found', 'no chart "hello"'],
  [['gone?token=hunter2'], 'index-not-found', '404'],
  [[], 'index-not-found', 'no repository of type helm'],
])(
  'says why %j has no chart, and keeps the password',
  async (folders, status, cause) => {
    const error = await pull(...folders).catch(caught => caught);
    expect(error).toMatchObject({
      status,
      message: expect.stringContaining(cause),
    });
    expect(error.message).not.toContain('hunter2');
  },
);
