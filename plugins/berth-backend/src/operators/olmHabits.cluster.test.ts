import { eventually, sampleBundle } from '@berth/local-cluster';
import { CSV, INSTALL_PLAN, KINDS, SUBSCRIPTION } from '@berth/manifests';
import { startBackend, startBerthCluster } from '../__testUtils__/harness';
import { operatorsApi, project } from './__testUtils__/operatorsApi';
import { realCrds } from './__testUtils__/realCrds';

// What OLM does that its documentation does not lead one to expect. The stand-in copies each.

const RBAC = 'rbac.authorization.k8s.io';

function bundle(name, version, { replaces, ...more } = {}) {
  const kind = name[0].toUpperCase() + name.slice(1);
  const owns = {
    kind,
    displayName: kind,
    description: '',
    properties: {},
    example: { name: 'a', spec: {} },
  };
  const about = { displayName: name, summary: '', category: '', colour: 'red' };
  return sampleBundle({ name, ...about, owns, ...more }, version, replaces);
}

function greedy() {
  const { csv, objects } = bundle('greedy', '1.0.0');
  csv.spec.install.spec.clusterPermissions[0].rules = [
    { apiGroups: [''], resources: ['secrets'], verbs: ['get', 'list'] },
  ];
  const binding = {
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRoleBinding',
    metadata: { name: 'greedy-too' },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'cluster-admin' },
    subjects: [{ kind: 'ServiceAccount', name: 'helper', namespace: 'shop' }],
  };
  const secret = {
    ...KINDS.secret,
    metadata: { name: 'licence', namespace: 'shop' },
    stringData: { key: 'top-secret' },
  };
  return { csv, objects: [...objects, binding, secret] };
}

const PACKAGES = Object.entries({
  greedy: { stable: [greedy()] },
  relapse: {
    stable: [
      bundle('relapse', '1.0.0'),
      bundle('relapse', '1.1.0', { replaces: '1.0.0', fault: 'image-pull' }),
    ],
  },
  lost: {
    stable: [{ ...bundle('lost', '1.0.0'), isMissing: true }],
    fast: [bundle('lost', '2.0.0')],
  },
  base: { stable: [bundle('base', '1.0.0')] },
  addon: { stable: [bundle('addon', '1.0.0', { requiresPackage: 'base' })] },
  forked: {
    stable: [
      bundle('forked', '1.0.0'),
      bundle('forked', '1.2.0', { replaces: '1.0.0' }),
    ],
    fast: [
      bundle('forked', '1.0.0'),
      bundle('forked', '2.0.0', { replaces: '1.0.0' }),
    ],
  },
}).map(([name, channels]) => ({ name, channels }));

let cluster;
let backend;
const { call, get, admin, shows } = operatorsApi(() => backend);
const expectSeen = (path, expected) => shows('platform-admin', path, expected);
const merge = (ref, body) => cluster.client.patch(ref, { type: 'merge', body });

/** Resolves with the address of the operator. */
async function install(name, more) {
  const body = {
    package: { name, catalog: 'own', catalogNamespace: 'olm' },
    namespace: name,
    mode: 'OwnNamespace',
    ...more,
  };
  await admin('post', 'operators', body, 201);
  return `operators/${body.namespace}/${name}`;
}

const awaiting = csv => ({
  plan: { awaitsApproval: true, stale: false, operators: [{ csv }] },
});
async function approve(path, csv) {
  const { plan } = await expectSeen(path, awaiting(csv));
  await admin('post', `${path}/approve`, { plan: plan.name });
}

beforeAll(async () => {
  cluster = await startBerthCluster({
    standIns: true,
    olm: { images: { 'example.com/own': PACKAGES } },
    objects: [...realCrds, ...project('shop', { 'shop-team': 'admin' })],
  });
  backend = await startBackend({
    clusters: [cluster.details],
    berth: { clusters: { local: { selfService: true } } },
  });
  const catalog = { name: 'own', namespace: 'olm', image: 'example.com/own' };
  await eventually(() => admin('post', 'operator-catalogs', catalog, 201));
  await expectSeen('operator-packages?catalog=olm/own', {
    total: PACKAGES.length,
  });
});
afterAll(async () => {
  await backend?.stop();
  await cluster?.stop();
});

it("shows what a waiting plan grants to those who may read its bundle, and tells others that they don't see it", async () => {
  const path = await install('greedy', {
    namespace: 'shop',
    approval: 'Manual',
  });
  const toAdmin = await expectSeen(path, awaiting('greedy.v1.0.0'));
  const [{ objects, grantsUnread }] = toAdmin.plan.operators;
  expect(grantsUnread).toBeUndefined();
  expect(objects.filter(({ grants }) => grants)).toMatchObject([
    {
      kind: 'ClusterRoleBinding',
      grants: ['ClusterRole cluster-admin to ServiceAccount helper'],
    },
    {
      kind: 'Role',
      grants: [expect.stringMatching(/statefulsets.apps/), expect.anything()],
    },
    { kind: 'ClusterRole', grants: ['get, list: secrets'] },
  ]);
  expect(JSON.stringify(toAdmin)).not.toContain('top-secret');

  const toTenant = await get('shop-dev', path);
  expect(toTenant.plan.operators[0].grantsUnread).toMatch(
    /could not be read: you may not read its bundle, ConfigMap \w+ in olm/,
  );
  expect(JSON.stringify(toTenant)).not.toMatch(/secrets|cluster-admin/);
});

it("calls an upgrade an upgrade, keeps the kind's tile, and names the new version's trouble", async () => {
  const path = await install('relapse', { version: '1.0.0' });
  await approve(path, 'relapse.v1.0.0');
  await approve(path, 'relapse.v1.1.0');
  const ref = { ...SUBSCRIPTION, name: 'relapse', namespace: 'relapse' };
  await eventually(async () =>
    expect((await cluster.client.get(ref)).status.conditions).toContainEqual(
      expect.objectContaining({ type: 'ResolutionFailed' }),
    ),
  );
  await expectSeen(path, {
    version: '1.0.0',
    state: { text: 'Upgrading' },
    problems: [
      {
        title: 'The new version does not start',
        cause: expect.stringContaining('relapse-operator:1.1.0'),
      },
    ],
  });
  await expectSeen('operator-kinds?search=relapse', { total: 1 });
});

it("offers neither OLM's own package server nor its kind", async () => {
  const ref = { ...CSV, name: 'packageserver', namespace: 'olm' };
  await eventually(async () =>
    expect((await cluster.client.get(ref)).status.phase).toBe('Succeeded'),
  );
  for (const list of ['operators', 'operator-kinds', 'operator-apps'])
    expect(JSON.stringify(await admin('get', list))).not.toMatch(
      /packageserver|PackageManifest/,
    );
  await admin('delete', 'operators/olm/packageserver', undefined, 404);
});

it('names a plan that outlived its channel, refuses to approve it, and removes one when the portal switches', async () => {
  const path = await install('forked', { channel: 'fast', version: '1.0.0' });
  await approve(path, 'forked.v1.0.0');
  const { plan } = await expectSeen(path, awaiting('forked.v2.0.0'));
  const ref = { ...SUBSCRIPTION, name: 'forked', namespace: 'forked' };
  await merge(ref, { spec: { channel: 'stable' } });
  await expectSeen(path, {
    plan: { name: plan.name, stale: true },
    problems: [
      {
        cause: expect.stringMatching(/2.0.0 of channel fast.*follows stable/),
        command: `kubectl delete installplan ${plan.name} -n forked`,
      },
    ],
  });
  await admin('post', `${path}/approve`, { plan: plan.name }, 409);

  await admin('patch', path, { channel: 'fast' });
  await expectSeen(path, {
    plan: { name: plan.name, stale: false },
    problems: [],
  });
  await admin('patch', path, { channel: 'stable' });
  await approve(path, 'forked.v1.2.0');
  await expectSeen(path, {
    version: '1.2.0',
    state: { level: 'ok' },
    problems: [],
  });
  expect(
    await cluster.client.find({ ...ref, ...INSTALL_PLAN, name: plan.name }),
  ).toBeUndefined();
});

it('says that a bundle cannot be pulled, and installs from another channel without the old starting version', async () => {
  const path = await install('lost');
  await expectSeen(path, {
    state: { level: 'broken' },
    problems: [{ cause: 'Its image cannot be pulled.' }],
  });
  await admin('patch', path, { channel: 'fast' });
  await expectSeen(path, {
    version: '2.0.0',
    state: { level: 'ok' },
    problems: [],
  });
});

it('says that an operator is down while OLM installs it again', async () => {
  const operator = { name: 'lost-operator', namespace: 'lost' };
  await merge({ ...KINDS.deployment, ...operator }, { spec: { replicas: 0 } });
  await eventually(async () => {
    const { status } = await cluster.client.get({
      ...CSV,
      ...operator,
      name: 'lost.v2.0.0',
    });
    expect(status.reason).toBe('InstallWaiting');
  });
  await expectSeen('operators/lost/lost', {
    state: { level: 'broken' },
    problems: [{ severity: 'error', title: 'The operator is not running' }],
  });
});

it('gives no advice while a dependency arrives, and names it at both ends', async () => {
  const path = await install('addon');
  const base = 'operators/addon/base-stable-own-olm';
  const said = new Set();
  await eventually(async () => {
    const { items } = await admin('get', 'operators?search=addon/');
    for (const { state } of items) said.add(state.text);
    expect(items.map(({ state }) => state.level)).toEqual(['ok', 'ok']);
  });
  expect(['Installing', 'Ready']).toEqual(expect.arrayContaining([...said]));
  await expectSeen(path, { needs: ['base-stable-own-olm'], problems: [] });
  await expectSeen(base, { neededBy: ['addon'] });

  await admin('delete', base);
  await expectSeen(path, {
    state: { level: 'broken', text: 'Lacks a dependency' },
    problems: [{ cause: expect.stringMatching(/requires package base,/) }],
  });
});

it('blames the package server when it alone is down', async () => {
  await merge(
    {
      apiVersion: 'apiregistration.k8s.io/v1',
      kind: 'APIService',
      name: 'v1.packages.operators.coreos.com',
    },
    { spec: { service: { name: 'absent' } } },
  );
  const { error } = await eventually(() =>
    call(
      'platform-admin',
      'patch',
      'operators/lost/lost',
      { channel: 'fast' },
      503,
    ),
  );
  expect(error.message).toMatch(/^OLM's package server is down/);
  await expectSeen('operators/forked/forked', { state: { level: 'ok' } });
});
