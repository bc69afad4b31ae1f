import { once } from 'node:events';
import http from 'node:http';
import { mockCredentials } from '@backstage/backend-test-utils';
import { eventually, startFaultProxy } from '@berth/local-cluster';
import { APPLICATION, KINDS } from '@berth/manifests';
import {
  component,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';
import { grant } from '../../__testUtils__/workloads';

jest.setTimeout(120_000);

const CORE = '/proxy/api/v1/namespaces/default';
const LOG = '/clusters/local/namespaces/default/pods/web/log?follow=true';
const WATCH = `${CORE}/configmaps?watch=true&resourceVersion=0`;
const UPGRADE = {
  Connection: 'Upgrade',
  Upgrade: 'websocket',
  'Sec-WebSocket-Version': '13',
  'Sec-WebSocket-Key': 'AAAAAAAAAAAAAAAAAAAAAA==',
};
const NO_SUCH_POD = { text: expect.stringContaining('not found') };
const application = name => ({
  ...APPLICATION,
  metadata: { name, namespace: 'default' },
  spec: { image: 'shop/web:1', port: 8080 },
});

let cluster;
let proxy;
let backend;
let sent;

beforeAll(async () => {
  cluster = await startBerthCluster({ controllers: false });
  for (const name of ['ada', 'bo'])
    await grant(cluster, name, {
      verbs: ['*'],
      subject: { kind: 'User', name },
    });
});
afterEach(async () => {
  for (const request of sent) request.destroy();
  await backend.stop();
  proxy.stop();
});
afterAll(() => cluster.stop());

async function start(limits, url = undefined) {
  sent = [];
  proxy = await startFaultProxy(cluster);
  backend = await startBackend({
    clusters: [{ ...cluster.details, url: url ?? proxy.url }],
    kubernetes: { podExecTerminal: { enabled: true }, objectTypes: ['pods'] },
    berth: { limits, clusters: { local: { selfService: true } } },
    entities: [component('web')],
  });
}

/** A request that stays open until it is destroyed, and whose reply nobody reads. */
function send(user, { path, body, headers }) {
  const request = http.request(backend.url + path, {
    agent: false,
    method: body ? 'POST' : 'GET',
    headers: {
      Authorization: mockCredentials.user.header(`user:default/${user}`),
      'Content-Type': 'application/json',
      ...headers,
    },
  });
  sent.push(request);
  return request.on('error', () => {}).end(JSON.stringify(body));
}

const ask = (user, { path, body }) =>
  body ? backend.as(user).post(path).send(body) : backend.as(user).get(path);

async function expectRefusal(reply, key, limit) {
  const { status, headers, body } = await reply;
  expect(status).toBe(429);
  expect(Number(headers['retry-after'])).toBeGreaterThan(0);
  expect(body.error.message).toContain(`limit of ${limit} `);
  expect(body.error.message).toContain(`berth.limits.${key}`);
}

it.each([
  ['logs', { path: LOG }],
  ['logs', { path: `${CORE}/pods/web/log?follow=true` }],
  ['terminals', { path: `${CORE}/pods/web/exec`, headers: UPGRADE }],
  ['terminals', { path: `${CORE}/pods/web/portforward`, headers: UPGRADE }],
  ['proxyCalls', { path: `${CORE}/pods/web` }],
])(
  "holds a user to their %s at %j, and gives nobody else's away",
  async (key, call) => {
    await start({ [key]: 2 });
    const isCall = ({ path }) => path.includes('/pods/web');
    const passed = count =>
      eventually(() =>
        expect(proxy.requests.filter(isCall)).toHaveLength(count),
      );
    proxy.fault = request => (isCall(request) ? 'hang' : undefined);
    const [first] = [send('ada', call), send('ada', call)];
    await passed(2);
    await expectRefusal(ask('ada', call), key, 2);
    send('bo', call);
    await passed(3);

    first.destroy();
    proxy.fault = undefined;
    await eventually(async () =>
      expect(await ask('ada', call)).toMatchObject(NO_SUCH_POD),
    );
  },
);

it('counts a WebSocket until it is closed', async () => {
  await start({ proxyCalls: 1 }, cluster.url);
  const [, socket] = await once(
    send('ada', { path: WATCH, headers: UPGRADE }),
    'upgrade',
  );
  const list = { path: `${CORE}/pods` };
  await expectRefusal(ask('ada', list), 'proxyCalls', 1);
  socket.destroy();
  await eventually(() => ask('ada', list).expect(200));
});

it("counts the tab's streams", async () => {
  await start({ streams: 1 });
  const call = {
    path: '/resources/workloads/stream',
    body: { entityRef: 'component:default/web' },
  };
  const statusOf = async request =>
    (await once(request, 'response'))[0].statusCode;
  const first = send('ada', call);
  expect(await statusOf(first)).toBe(200);
  await expectRefusal(ask('ada', call), 'streams', 1);
  first.destroy();
  await eventually(async () =>
    expect(await statusOf(send('ada', call))).toBe(200),
  );
});

it('counts previews and dry runs together while they run, and neither as a change', async () => {
  await start({ previews: 1, writesPerMinute: 1 });
  const body = application('tried');
  const dryRun = { path: '/clusters/local/applications?dryRun=true', body };
  const preview = {
    path: '/clusters/local/deployables/preview',
    body: { manifest: body },
  };
  await ask('ada', dryRun).expect(201);
  await ask('ada', preview).expect(200);
  await ask('ada', dryRun).expect(201);

  const before = proxy.requests.length;
  const isTrial = ({ query }) => query.has('dryRun');
  proxy.fault = request => (isTrial(request) ? 'hang' : undefined);
  send('ada', dryRun);
  await eventually(() =>
    expect(proxy.requests.slice(before).some(isTrial)).toBe(true),
  );
  await expectRefusal(ask('ada', preview), 'previews', 1);
});

it('counts changes by routes and by the proxy together, and stores none past the limit', async () => {
  await start({ writesPerMinute: 2 });
  const create = name => ({
    path: '/clusters/local/applications',
    body: application(name),
  });
  const byProxy = name => ({
    path: `${CORE}/configmaps`,
    body: { ...KINDS.configMap, metadata: { name } },
  });
  await ask('ada', create('one')).expect(201);
  await ask('ada', byProxy('two')).expect(201);
  await expectRefusal(ask('ada', create('three')), 'writesPerMinute', 2);
  await expectRefusal(ask('ada', byProxy('three')), 'writesPerMinute', 2);
  await ask('ada', { path: '/clusters/local/applications' }).expect(200);
  await ask('bo', create('three')).expect(201);
  await ask('bo', byProxy('three')).expect(201);
});

it.each([LOG, `${CORE}/pods/web/log`])(
  'drops a caller who never reads %s, and keeps a quiet stream',
  async path => {
    await start({ logs: 1, stalledSeconds: 1 });
    const [watch] = await once(send('ada', { path: WATCH }), 'response');
    let watched = '';
    watch.on('data', data => {
      watched += data;
    });
    // More than the sockets' buffers hold.
    const body = `${'x'.repeat(9_999)}\n`.repeat(3_000);
    proxy.fault = request =>
      request.path.endsWith('/log') ? { status: 200, body } : undefined;
    const [unread] = await once(send('ada', { path }), 'response');
    proxy.fault = undefined;
    await eventually(async () =>
      expect(await ask('ada', { path })).toMatchObject(NO_SUCH_POD),
    );
    await expect(once(unread.resume(), 'end')).rejects.toThrow('aborted');

    const { metadata } = await cluster.client.create({
      ...KINDS.configMap,
      metadata: { generateName: 'later-', namespace: 'default' },
    });
    await eventually(() => expect(watched).toContain(metadata.name));
  },
);
