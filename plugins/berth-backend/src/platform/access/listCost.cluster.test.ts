import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { reviewAccess } from '@berth/kube';
import {
  eventually,
  install,
  kubeconfigFor,
  listenOnLoopback,
  startFaultProxy,
} from '@berth/local-cluster';
import { APPLICATION, KINDS, SKIP_JOB } from '@berth/manifests';
import fc from 'fast-check';
import { startBackend, startBerthCluster } from '../../__testUtils__/harness';
import { reviewRules, rulesFor } from './reviewRules';

jest.setTimeout(240_000);

const RBAC = 'rbac.authorization.k8s.io';
const OWN = ['shop-dev', 'shop-prod', 'shop-test'];
const OTHERS = Array.from({ length: 40 }, (_, at) => `other-${at + 10}`);
const EVERY = [...OTHERS, ...OWN];

const role = (name, rules) => ({
  apiVersion: `${RBAC}/v1`,
  kind: 'ClusterRole',
  metadata: { name },
  rules,
});
const binding = (namespace, group, name) => ({
  ...KINDS.roleBinding,
  metadata: { namespace, name: group },
  roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
  subjects: [{ kind: 'Group', name: group }],
});
const spec = { image: 'shop/web:1', port: 8080 };

// Shop-dev is in one project. Billing-dev may write in every other namespace, and read in the rest.
const OBJECTS = [
  role('writer', [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }]),
  role('reader', [{ apiGroups: ['*'], resources: ['*'], verbs: ['list'] }]),
  role('idle', [{ apiGroups: [''], resources: ['services'], verbs: ['get'] }]),
  ...EVERY.flatMap(namespace => [
    { ...KINDS.namespace, metadata: { name: namespace } },
    { ...APPLICATION, metadata: { namespace, name: 'web' }, spec },
    binding(
      namespace,
      'billing-team',
      OWN.includes(namespace) ? 'reader' : 'writer',
    ),
  ]),
  ...OWN.map(namespace => binding(namespace, 'shop-team', 'writer')),
  {
    ...SKIP_JOB,
    metadata: { namespace: 'shop-dev', name: 'report' },
    spec: { image: 'shop/job:1' },
  },
];

let cluster;
let proxy;
let backend;

async function start(options, more = []) {
  cluster = await startBerthCluster({ controllers: false, ...options });
  await install(cluster.client, [...OBJECTS, ...more]);
  proxy = await startFaultProxy(cluster);
}

beforeEach(async () => {
  backend = await startBackend({
    clusters: [{ ...cluster.details, url: proxy.url }],
    berth: { clusters: { local: { selfService: true, history: false } } },
  });
});
afterEach(() => backend.stop());

async function stop() {
  proxy.stop();
  await cluster.stop();
}

async function read(user, path) {
  const before = proxy.requests.length;
  const { body } = await backend
    .as(user)
    .get(`/clusters/local/${path}`)
    .expect(200);
  const reviews = proxy.requests
    .slice(before)
    .filter(each => each.path.startsWith('/apis/authorization.k8s.io/v1/'));
  return { ...body, reviews: reviews.length };
}

const namespacesSeenBy = async user =>
  (await read(user, 'applications')).items.map(({ namespace }) => namespace);

const listsCostLittle = () =>
  it.each([
    ['applications', { items: OWN.map(namespace => ({ namespace })) }],
    ['deployables', { total: 4 }],
    ['projects', { total: 0 }],
    ['apps', { total: 0 }],
    ['application-options', { namespaces: OWN }],
    ['app-options', { namespaces: OWN }],
  ])(
    'costs a member of one project at most 15 reviews for %s',
    async (path, expected) => {
      const reply = await read('shop-dev', path);
      expect(reply).toMatchObject(expected);
      expect(reply.reviews).toBeLessThanOrEqual(15);
    },
  );

/** Time is the subject: a list that is asked for 5 s after the change must follow it. */
async function expectAfterFiveSeconds(user, namespaces) {
  await new Promise(resolve => setTimeout(resolve, 5_000));
  expect(await namespacesSeenBy(user)).toEqual(namespaces);
}

describe('with RBAC alone', () => {
  beforeAll(() =>
    start(
      {},
      EVERY.map(namespace => ({
        ...binding(namespace, 'system:authenticated', 'idle'),
        metadata: { namespace, name: 'everyone' },
      })),
    ),
  );
  afterAll(stop);

  listsCostLittle();

  it('offers a member of many projects their namespaces for a few reviews', async () => {
    const { namespaces, reviews } = await read(
      'billing-dev',
      'application-options',
    );
    expect(namespaces).toEqual(OTHERS);
    expect(reviews).toBeLessThanOrEqual(15);
  });

  it('hides a namespace from a removed member within 5 s, though the watch on bindings is silent', async () => {
    expect(await namespacesSeenBy('shop-dev')).toEqual(OWN);
    proxy.stallWatches(({ path }) => path.endsWith('/rolebindings'));
    await cluster.client.delete({
      ...KINDS.roleBinding,
      namespace: 'shop-test',
      name: 'shop-team',
    });
    await expectAfterFiveSeconds('shop-dev', ['shop-dev', 'shop-prod']);
  });

  it('reads rules as the API server does', async () => {
    const some = (...names) => fc.subarray(names, { minLength: 1 });
    const rule = fc.record({
      verbs: some('get', 'list', '*'),
      apiGroups: some('', 'apps', '*'),
      resources: some('pods', 'pods/log', 'pods/*', '*/log', '*', 'jobs'),
      resourceNames: fc.subarray(['web']),
    });
    const act = fc.record({
      verb: fc.constantFrom('get', 'list', 'create'),
      group: fc.constantFrom('', 'apps', 'batch'),
      resource: fc.constantFrom('pods', 'jobs'),
      subresource: fc.constantFrom(undefined, 'log', 'exec'),
      namespace: fc.constant('shop-dev'),
    });
    const answers = new Set();
    const samples = fc.sample(rule, { seed: 19, numRuns: 12 });
    for (const [at, sample] of samples.entries()) {
      const name = `sample-${at}`;
      await install(cluster.client, [
        role(name, [sample]),
        binding('shop-dev', name, name),
      ]);
      const user = cluster.client.as({ user: 'someone', groups: [name] });
      const rules = await eventually(async () => {
        const found = await reviewRules(user, { namespace: 'shop-dev' });
        expect(found.resourceRules).toContainEqual(
          expect.objectContaining({ resources: sample.resources }),
        );
        return found;
      });
      for (const each of fc.sample(act, { seed: at, numRuns: 15 })) {
        const { allowed } = await reviewAccess(user, each);
        answers.add(allowed);
        expect({
          sample,
          each,
          allowed: rulesFor(rules, each).some(one => !one.resourceNames),
        }).toEqual({ sample, each, allowed });
      }
    }
    expect(answers.size).toBe(2);
  });
});

describe('with a webhook authorizer before RBAC', () => {
  const folder = mkdtempSync(join(tmpdir(), 'berth-authorizer-'));
  /** By group and namespace, where the webhook has an opinion. */
  let opinions = {};
  const webhook = createServer(async (request, response) => {
    const review = await json(request);
    const { groups = [], resourceAttributes } = review.spec;
    const opinion = groups
      .map(group => opinions[`${group} ${resourceAttributes?.namespace ?? ''}`])
      .find(Boolean);
    const status = { allowed: opinion === 'allow', denied: opinion === 'deny' };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ ...review, status }));
  });

  beforeAll(async () => {
    const url = `http://127.0.0.1:${await listenOnLoopback(webhook)}`;
    const file = join(folder, 'kubeconfig');
    writeFileSync(file, kubeconfigFor({ url }, { token: 'api-server' }));
    await start({
      apiServerFlags: {
        'authorization-mode': 'Webhook,RBAC',
        'authorization-webhook-config-file': file,
        'authorization-webhook-version': 'v1',
        'authorization-webhook-cache-authorized-ttl': '1ms',
        'authorization-webhook-cache-unauthorized-ttl': '1ms',
      },
    });
  });
  afterEach(() => {
    opinions = {};
  });
  afterAll(async () => {
    await stop();
    webhook.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });

  listsCostLittle();

  it('counts a right in all namespaces at once', async () => {
    opinions = { 'shop-viewers ': 'allow' };
    expect(await namespacesSeenBy('shop-viewer')).toEqual(EVERY);
  });

  it('counts a right at once in a namespace that the viewer opens', async () => {
    opinions = { 'shop-viewers other-10': 'allow' };
    await read('shop-viewer', 'deployables/other-10/Application/web');
    expect(await namespacesSeenBy('shop-viewer')).toEqual(['other-10']);
  });

  it('finds rights that no binding tells of, a few reviews at a time, and follows their withdrawal', async () => {
    const granted = ['other-10', 'other-30', 'other-49'];
    for (const name of granted) opinions[`shop-team ${name}`] = 'allow';
    const costs = [];
    await eventually(async () => {
      const { items, reviews } = await read('shop-dev', 'applications');
      costs.push(reviews);
      expect(items.map(({ namespace }) => namespace)).toEqual([
        ...granted,
        ...OWN,
      ]);
    }, 60_000);
    expect(Math.max(...costs)).toBeLessThanOrEqual(15);
    opinions = {};
    await expectAfterFiveSeconds('shop-dev', OWN);
  });

  it('hides what the webhook denies and RBAC allows', async () => {
    opinions = { 'shop-team shop-prod': 'deny' };
    expect(await namespacesSeenBy('shop-dev')).toEqual([
      'shop-dev',
      'shop-test',
    ]);
  });
});
