import { once } from 'node:events';
import http from 'node:http';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { eventually, install, startFaultProxy } from '@berth/local-cluster';
import { startBackend, startBerthCluster } from '../../__testUtils__/harness';
import { grant } from '../../__testUtils__/workloads';

const CORE = '/proxy/api/v1/namespaces/default';
const OWN = '/clusters/local/namespaces/default';
const SWITCHED_ON = {
  berth: {
    clusters: {
      local: {
        selfService: true,
        identity: { services: { 'external:test-service': 'robot' } },
      },
    },
  },
};
const POD_DELETE = {
  kubernetes: { frontend: { podDelete: { enabled: true } } },
};
const DEPLOYMENT = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  name: 'web',
  namespace: 'default',
};

let cluster;
let backend;
let allPowerful;

const runningPod = () =>
  eventually(async () => {
    const { items } = await cluster.client.list(
      { apiVersion: 'v1', kind: 'Pod' },
      { namespace: 'default' },
    );
    const pod = items.find(
      ({ status, metadata }) =>
        status.phase === 'Running' && !metadata.deletionTimestamp,
    );
    return pod.metadata;
  });

beforeAll(async () => {
  cluster = await startBerthCluster();
  const labels = { app: 'web' };
  await install(cluster.client, [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'web', namespace: 'default' },
      spec: {
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: { containers: [{ name: 'web', image: 'web:1' }] },
        },
      },
    },
  ]);
  allPowerful = {
    ...cluster.details,
    serviceAccountToken: await grant(cluster, 'all', { verbs: ['*'] }),
  };
  await grant(cluster, 'operator', {
    namespace: 'default',
    verbs: ['*'],
    subject: { kind: 'User', name: 'operator' },
  });
});
afterEach(() => backend.stop());
afterAll(() => cluster.stop());

async function start(config) {
  backend = await startBackend({ clusters: [cluster.details], ...config });
}

/** Sends the path as it is written, which `fetch` would not. */
function send(path, headers) {
  const { port, pathname } = new URL(backend.url);
  return http.get({
    host: '127.0.0.1',
    port,
    path: pathname + path,
    headers: {
      Authorization: mockCredentials.user.header('user:default/operator'),
      ...headers,
    },
  });
}
const UPGRADE = {
  Connection: 'Upgrade',
  Upgrade: 'websocket',
  Origin: 'http://localhost',
  'Sec-WebSocket-Version': '13',
  'Sec-WebSocket-Key': 'AAAAAAAAAAAAAAAAAAAAAA==',
};
const statusOf = async request =>
  (await once(request, 'response'))[0].resume().statusCode;

it("only reads with Berth's credential, however much that could do", async () => {
  await start({ clusters: [allPowerful] });
  const ada = backend.as('ada');
  const { name } = await runningPod();
  expect(
    (await ada.get(`${CORE}/pods?labelSelector=app%3Dweb`)).body.items,
  ).toHaveLength(1);
  for (const [request, message] of [
    [
      ada.post(`${CORE}/configmaps`).send({ metadata: { name: 'a' } }),
      'only reads',
    ],
    [ada.post(`${OWN}/deployments/web/restart`), 'only reads'],
    [ada.get(`${CORE}/pods/${name}/portforward`), 'only reads'],
    [ada.get(`${CORE}/secrets`), 'Secrets'],
    [ada.get(`${CORE}/%73ecrets/`), 'Secrets'],
    [ada.get('/proxy/api/v1/watch/secrets'), 'Secrets'],
    [ada.delete(`${CORE}/pods/${name}`), 'podDelete.enabled'],
    [ada.delete(`${OWN}/pods/${name}`), 'podDelete.enabled'],
    [ada.get(`${CORE}/pods/${name}/exec`), 'podExecTerminal.enabled'],
  ]) {
    const { status, body } = await request;
    expect([status, body.error.message]).toEqual([
      403,
      expect.stringContaining(message),
    ]);
  }
  for (const path of [
    `${CORE}/pods/../secrets`,
    `${CORE}//secrets`,
    `${CORE}/pods%2f..%2fsecrets`,
  ])
    expect(await statusOf(send(path))).toBe(400);
});

it('writes with it where config says so', async () => {
  await start({
    clusters: [allPowerful],
    berth: { proxy: { unrestricted: true } },
  });
  expect(
    (
      await backend
        .as('ada')
        .post(`${CORE}/configmaps`)
        .send({ metadata: { name: 'written' } })
    ).status,
  ).toBe(201);
});

it("acts as the user, a mapped service or the token that was brought, and takes no one's word for who they are", async () => {
  await start(SWITCHED_ON);
  const whoIs = async (agent, headers = {}) =>
    (
      await agent
        .post('/proxy/apis/authentication.k8s.io/v1/selfsubjectreviews')
        .set(headers)
        .send({})
    ).body;
  expect((await whoIs(backend.as('shop-dev'))).status.userInfo).toEqual({
    username: 'shop-dev',
    groups: ['shop-team', 'system:authenticated'],
  });
  expect((await whoIs(backend.as())).status.userInfo.username).toBe('robot');
  expect(
    (
      await whoIs(backend.as('ada'), {
        'Backstage-Kubernetes-Authorization': `Bearer ${allPowerful.serviceAccountToken}`,
      })
    ).status.userInfo.username,
  ).toMatch(/:all$/);
  expect(
    (await whoIs(backend.as('ada'), { 'Impersonate-Group': 'system:masters' }))
      .error.name,
  ).toBe('InputError');
});

it('needs the name of a cluster if there are several, and passes on a provider token', async () => {
  await start({
    clusters: [
      cluster.details,
      {
        ...cluster.details,
        name: 'sso',
        authProvider: 'oidc',
        oidcTokenProvider: 'okta',
      },
    ],
  });
  const get = headers => backend.as('ada').get(`${CORE}/secrets`).set(headers);
  expect((await get({})).status).toBe(404);
  expect((await get({ 'Backstage-Kubernetes-Cluster': 'sso' })).status).toBe(
    403,
  );
  expect(
    (
      await get({
        'Backstage-Kubernetes-Cluster': 'sso',
        'Backstage-Kubernetes-Authorization-oidc-okta':
          allPowerful.serviceAccountToken,
      })
    ).status,
  ).toBe(200);
});

it('carries a WebSocket both ways, through the same gates', async () => {
  await start(SWITCHED_ON);
  const request = send(`${CORE}/pods?watch=true&resourceVersion=0`, UPGRADE).on(
    'response',
    ({ statusCode }) => request.destroy(new Error(`Answered ${statusCode}`)),
  );
  const [, socket, head] = await once(request, 'upgrade');
  let received = head.toString('latin1');
  socket.on('data', data => {
    received += data.toString('latin1');
  });
  // A masked ping with the payload "hi", which the API server echoes in a pong.
  socket.write(Buffer.from([0x89, 0x82, 0, 0, 0, 0, 0x68, 0x69]));
  await eventually(
    () =>
      expect([
        received.includes('"ADDED"'),
        received.includes('\x8a\x02hi'),
      ]).toEqual([true, true]),
    10_000,
  );
  socket.destroy();

  expect(
    await statusOf(
      send(`${CORE}/pods?watch=true&resourceVersion=0`, {
        ...UPGRADE,
        Authorization: mockCredentials.user.header('user:default/ada'),
      }),
    ),
  ).toBe(403);
  expect(
    await statusOf(
      send(`${CORE}/pods?watch=true&resourceVersion=0`, {
        ...UPGRADE,
        Authorization: mockCredentials.none.header(),
      }),
    ),
  ).toBe(401);
  expect(await statusOf(send(`${CORE}/pods/web/exec`, UPGRADE))).toBe(403);
});

it("takes a browser's headers for a terminal from a subprotocol, and keeps every gate", async () => {
  const events = [];
  const auditor = mockServices.auditor.mock({
    createEvent: async ({ meta }) => {
      events.push(meta);
      return { success: async () => {}, fail: async () => {} };
    },
  });
  await start({
    ...SWITCHED_ON,
    kubernetes: { podExecTerminal: { enabled: true } },
    features: [auditor.factory],
  });
  const pod = '/api/v1/namespaces/default/pods/absent';
  const open = (user, path = `${pod}/exec?command=sh&stdout=true`) => {
    const carried = user && {
      Authorization: mockCredentials.user.header(`user:default/${user}`),
    };
    return statusOf(
      send(`/terminal${path}`, {
        ...UPGRADE,
        Authorization: mockCredentials.none.header(),
        'Sec-WebSocket-Protocol': `v4.channel.k8s.io, headers.berth.dev.${Buffer.from(JSON.stringify(carried)).toString('base64url')}`,
      }),
    );
  };
  // Only who has passed RBAC is told that there is no such pod.
  expect([await open(null), await open('ada'), await open('operator')]).toEqual(
    [401, 403, 404],
  );
  expect(events.at(-1)).toMatchObject({
    queryType: 'proxy',
    path: `${pod}/exec`,
  });
  expect(await open('operator', pod)).toBe(400);
  const ability = async user =>
    (await backend.as(user).get(`${OWN}/abilities`)).body.openTerminal;
  expect([await ability('operator'), await ability('ada')]).toEqual([
    { allowed: true },
    {
      allowed: false,
      reason: 'This needs the right to create pods/exec in default',
    },
  ]);
});

it('merges the logs of several pods, counts each against the limit, and passes over one that is gone', async () => {
  await start({ berth: { ...SWITCHED_ON.berth, limits: { logs: 2 } } });
  const { name } = await runningPod();
  const logs = (pods, user = 'operator') =>
    backend.as(user).get(`${OWN}/logs?container=web&pods=${pods}`);
  await logs(`${name},b,c`).expect(429);
  expect((await logs(`gone,${name}`).expect(200)).text).toMatch(
    new RegExp(`^\\S+Z \\[${name}\\] simulated node`),
  );
  await logs(`gone,${name}`, 'ada').expect(403);
  await logs('../x').expect(400, /pods/);
});

it('follows a log, lists events, restarts and deletes, for those whom RBAC lets', async () => {
  await start({ ...SWITCHED_ON, ...POD_DELETE });
  const { name, uid } = await runningPod();
  const [operator, ada] = [backend.as('operator'), backend.as('ada')];
  expect((await ada.get(`${OWN}/abilities`)).body.deletePod).toEqual({
    allowed: false,
    reason: 'This needs the right to delete pods in default',
  });
  expect((await operator.get(`${OWN}/abilities`)).body).toMatchObject({
    readLogs: { allowed: true },
    restart: { deployments: { allowed: true } },
  });
  for (const request of [
    ada.get(`${OWN}/pods/${name}/log`),
    ada.get(`${OWN}/events?uid=${uid}`),
    ada.delete(`${OWN}/pods/${name}`),
  ])
    expect((await request).status).toBe(403);

  const [log] = await once(
    send(`${OWN}/pods/${name}/log?follow=true&tailLines=0`),
    'response',
  );
  expect(String(await once(log, 'data'))).toContain('simulated request');
  log.destroy();
  await eventually(async () =>
    expect(
      (await operator.get(`${OWN}/events?uid=${uid}`)).body.items,
    ).toMatchObject([{ reason: 'Scheduled' }]),
  );
  expect((await operator.get(`${OWN}/events?uid=a,b=c`)).status).toBe(400);

  expect((await operator.delete(`${OWN}/pods/${name}?uid=0`)).status).toBe(409);
  expect((await operator.delete(`${OWN}/pods/${name}?uid=${uid}`)).status).toBe(
    204,
  );
  expect((await operator.post(`${OWN}/deployments/web/restart`)).status).toBe(
    204,
  );
  expect(
    (await cluster.client.get(DEPLOYMENT)).spec.template.metadata.annotations,
  ).toHaveProperty(['kubectl.kubernetes.io/restartedAt']);
});

it('refuses to restart a paused Deployment, and leaves it as it is', async () => {
  await start(SWITCHED_ON);
  const pause = paused =>
    cluster.client.patch(DEPLOYMENT, {
      type: 'merge',
      body: { spec: { paused } },
    });
  const { spec } = await pause(true);
  const { status, body } = await backend
    .as('operator')
    .post(`${OWN}/deployments/web/restart`);
  expect([status, body.error.message]).toEqual([
    409,
    expect.stringContaining('is paused'),
  ]);
  expect((await pause(false)).spec.template).toEqual(spec.template);
});

it('does not take an outage for a lack of rights', async () => {
  const proxy = await startFaultProxy(cluster);
  await start({
    ...SWITCHED_ON,
    clusters: [{ ...cluster.details, url: proxy.url }],
  });
  await proxy.stop();
  await backend.as('operator').get(`${OWN}/abilities`).expect(503);
});

it('records each call, refused ones too, as an audit event', async () => {
  const events = [];
  const createEvent = async ({ eventId, meta }) => ({
    success: async () => events.push([eventId, meta.path, 'success']),
    fail: async () => events.push([eventId, meta.path, 'fail']),
  });
  await start({
    features: [mockServices.auditor.mock({ createEvent }).factory],
  });
  for (const path of ['/version', '/api/v1/secrets'])
    await backend.as('ada').get(`/proxy${path}`);
  expect(events).toEqual([
    ['cluster-fetch', '/version', 'success'],
    ['cluster-fetch', '/api/v1/secrets', 'fail'],
  ]);
});

it('passes a dry run on as the API server takes it, and refuses one that it would carry out', async () => {
  await start({
    ...SWITCHED_ON,
    kubernetes: { podExecTerminal: { enabled: true } },
  });
  const operator = backend.as('operator');
  const ref = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default' };
  const MAPS = `${CORE}/configmaps`;
  const made = name => ({ metadata: { name }, data: { a: 'é' } });
  await operator.post(MAPS).send(made('kept')).expect(201);
  const before = await cluster.client.get({ ...ref, name: 'kept' });
  expect(before.data).toEqual({ a: 'é' });

  const KEPT = `${MAPS}/kept`;
  const patch = query =>
    operator
      .patch(`${KEPT}?${query}`)
      .type('application/merge-patch+json')
      .send('{"data": {"a": "b"}}');
  await operator.post(`${MAPS}?dryRun=All`).send(made('new')).expect(201);
  await patch('dryRun=All').expect(200);
  await operator.delete(`${KEPT}?dryRun=All`).expect(200);
  for (const query of ['', '?dryRun=All'])
    await operator
      .delete(KEPT + query)
      .send({ dryRun: ['All'] })
      .expect(200);
  for (const call of [
    () => operator.post(`${MAPS}?dryRun=true`).send(made('new')),
    () => operator.post(MAPS).send({ ...made('new'), dryRun: ['All'] }),
    () => operator.put(`${KEPT}?dryrun=All`).send({ ...before, data: {} }),
    () => patch('dry-run=server'),
    () => operator.delete(KEPT).send({ dryrun: ['All'] }),
    () => operator.delete(KEPT).set('Dry-Run', 'All'),
    () => operator.delete(`${KEPT}?dryRun=All`).send({ gracePeriodSeconds: 0 }),
    () => operator.post(`${CORE}/pods/any/exec?command=rm&dryRun=All`),
  ])
    expect((await call().expect(400)).body.error.message).toContain(
      'nothing was changed',
    );
  expect(await cluster.client.find({ ...ref, name: 'new' })).toBeUndefined();
  expect(await cluster.client.get({ ...ref, name: 'kept' })).toEqual(before);
});
