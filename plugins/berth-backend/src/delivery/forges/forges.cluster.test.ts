/* eslint jest/no-standalone-expect: ["error", { additionalTestBlockFunctions: ["withDescription"] }] */
import { readFileSync } from 'node:fs';
import { ConfigReader } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import { eventually, startGitea } from '@berth/local-cluster';
import Ajv from 'ajv';
import { loadTask } from '../../platform/workers/WorkerTask';
import { startForgeStandIn } from '../__testUtils__/startForgeStandIn';
import { INDEX_REPOSITORY } from '../files/indexRepository';
import { forgeAt } from './forgeAt';

const FILES = {
  'prod/a b#.yaml': 'a: 1\r\n',
  'prod/old.yaml': 'old: 1\n',
  'large.txt': 'x'.repeat(1_100_000),
};
const TEXT = { title: 'Change', body: 'Words' };
const forgeFor = (url, integrations) =>
  forgeAt(url, ScmIntegrations.fromConfig(new ConfigReader({ integrations })));

const standingIn =
  type =>
  async (token = 'the-token') => {
    const server = await startForgeStandIn(FILES);
    const integration = {
      host: 'forge.example.com',
      apiBaseUrl: server.url,
      token,
    };
    return Object.assign(server, {
      forge: forgeFor('https://forge.example.com/shop/deploy', {
        [type]: [integration],
      }),
    });
  };

async function realGitea() {
  const gitea = await startGitea();
  const url = await gitea.ensureRepository('shop/deploy', FILES);
  return {
    forge: forgeFor(url, { gitea: [gitea.integration] }),
    merge: number =>
      eventually(() =>
        gitea.call('POST', `/repos/shop/deploy/pulls/${number}/merge`, {
          Do: 'merge',
        }),
      ),
    stop: gitea.stop,
  };
}

/** Makes every call that Berth makes. */
async function expectAWholeLife({ forge, merge }) {
  const [branch, path] = ['berth/shop/web-1', 'prod/a b#.yaml'];
  const parent = await forge.headOf('main');
  const { paths } = JSON.parse(
    await loadTask(INDEX_REPOSITORY)(await forge.archive(parent)),
  );
  expect(paths.sort()).toEqual(Object.keys(FILES).sort());
  expect(await forge.read('prod/none.yaml', parent)).toBeUndefined();
  expect((await forge.read('large.txt', parent)).bytes).toHaveLength(1_100_000);
  const { bytes, version } = await forge.read(path, parent);
  expect(`${bytes}`).toBe('a: 1\r\n');
  expect([
    await forge.headOf(branch),
    await forge.find(branch, 'main'),
  ]).toEqual([undefined, undefined]);

  const files = [
    { path, version, bytes: Buffer.from('a: 2\r\n') },
    { path: 'prod/new.yaml', bytes: Buffer.from('new: 1\n') },
    {
      path: 'prod/old.yaml',
      version: (await forge.read('prod/old.yaml', parent)).version,
    },
  ];
  await forge.commit({ branch, base: 'main', parent, message: 'One', files });
  expect(await forge.headOf('berth/shop/web')).toBeUndefined();
  const head = await forge.headOf(branch);
  const second = await forge.read(path, head);
  expect([`${second.bytes}`, await forge.read('prod/old.yaml', head)]).toEqual([
    'a: 2\r\n',
    undefined,
  ]);
  const again = text => ({
    branch,
    parent: head,
    message: 'Two',
    files: [{ ...second, path, bytes: Buffer.from(text) }],
  });
  await forge.commit(again('a: 3\n'));
  await expect(forge.commit(again('a: 4\n'))).rejects.toThrow(/answered 4\d\d/);

  const { number } = await forge.open(branch, 'main', TEXT);
  expect(await forge.find(branch, 'main')).toMatchObject({
    number,
    state: 'open',
  });
  expect(await forge.describe(number, TEXT)).toMatchObject({ state: 'open' });
  expect(await forge.close(number)).toMatchObject({ state: 'closed' });
  const next = await forge.open(branch, 'main', TEXT);
  await merge(next.number);
  expect(await forge.get(next.number)).toMatchObject({
    state: 'merged',
    commit: expect.stringMatching(/^\w{40}$/),
  });
  const [page] = await Array.fromAsync(forge.recent());
  expect(page.map(({ state }) => state).sort()).toEqual(['closed', 'merged']);
}

it.each([
  ['a real Gitea', realGitea],
  ['a stand-in for GitHub', standingIn('github')],
  ['a stand-in for GitLab', standingIn('gitlab')],
])('reads, commits, opens and follows on %s', async (_name, start) => {
  const started = await start();
  await expectAWholeLife(started).finally(started.stop);
});

describe.each([
  [
    'github',
    {
      status: 403,
      headers: {
        'x-ratelimit-remaining': '0',
        'x-ratelimit-reset': '4102444800',
      },
    },
  ],
  ['github', { status: 403, headers: { 'retry-after': '60' } }],
  ['gitlab', { status: 429, headers: { 'ratelimit-reset': '4102444800' } }],
])('on %s, limited by %j', (type, limit) => {
  it('pages, and then sends nothing while the limit lasts', async () => {
    const server = await standingIn(type)();
    const { forge, requests } = server;
    for (let at = 0; at < 120; at++)
      server.merge((await forge.open(`b${at}`, 'main', TEXT)).number);
    expect(
      (await Array.fromAsync(forge.recent())).map(page => page.length),
    ).toEqual([100, 20]);
    server.limit = limit;
    requests.length = 0;
    for (let tries = 0; tries < 3; tries++)
      await expect(forge.headOf('main')).rejects.toThrow(
        /has rate-limited Berth; try again at \d\d:\d\d UTC/,
      );
    server.stop();
    expect(requests).toHaveLength(1);
  });
});

it('tells a refused token from a forge that is down, and quotes no token', async () => {
  const { forge, stop } = await standingIn('github')('a-wrong-token');
  await expect(forge.headOf('main')).rejects.toThrow(
    /^GitHub refuses Berth's token; an administrator/,
  );
  stop();
  await expect(forge.headOf('main')).rejects.toThrow(
    /^GitHub cannot be reached \(/,
  );
});

/** The path of `generated/api.github.com.json` from the package `@octokit/openapi`, which is too large to install with the rest. */
const { GITHUB_OPENAPI } = process.env;
const withDescription = GITHUB_OPENAPI ? it : it.skip;

withDescription(
  'calls GitHub as its published description says, and reads only fields that it has',
  async () => {
    const { paths, components } = JSON.parse(
      readFileSync(GITHUB_OPENAPI, 'utf8'),
    );
    const resolved = node =>
      node?.$ref
        ? node.$ref
            .split('/')
            .slice(2)
            .reduce((at, key) => at[key], components)
        : node;
    const ajv = new Ajv({
      strict: false,
      validateFormats: false,
      coerceTypes: true,
    });
    const expectDescribed = (value, given) => {
      const schema = resolved(given);
      if (Array.isArray(value))
        return value.forEach(item => expectDescribed(item, schema.items));
      if (typeof value !== 'object' || !value) return undefined;
      const properties = Object.assign(
        {},
        ...(schema.oneOf ?? [schema]).map(each => resolved(each).properties),
      );
      expect(Object.keys(properties)).toEqual(
        expect.arrayContaining(Object.keys(value)),
      );
      return Object.entries(value).forEach(([key, member]) =>
        expectDescribed(member, properties[key]),
      );
    };
    const server = await standingIn('github')();
    await expectAWholeLife(server).finally(server.stop);
    for (const { method, path, query, body, reply } of server.requests) {
      const described = path
        .replace('/heads/', '/')
        .replace(/:(\w+)(\(\*\))?/g, '{$1}');
      const { parameters, requestBody, responses } =
        paths[`/repos/{owner}/{repo}${described}`][method];
      for (const [key, value] of Object.entries(query))
        expect(
          ajv.validate(
            parameters.map(resolved).find(({ name }) => name === key).schema,
            value,
          ),
        ).toBe(true);
      const sent = requestBody?.content['application/json'].schema;
      expect(!sent || ajv.validate(sent, body) || ajv.errors).toBe(true);
      if (sent) expectDescribed(body, sent);
      const answer = (responses[200] ?? responses[201])?.content[
        'application/json'
      ].schema;
      if (answer && reply) expectDescribed(reply, answer);
    }
  },
);
