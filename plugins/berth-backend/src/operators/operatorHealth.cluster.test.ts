import { eventually } from '@berth/local-cluster';
import { KINDS } from '@berth/manifests';
import { startBackend, startBerthCluster } from '../__testUtils__/harness';
import { operatorsApi, project } from './__testUtils__/operatorsApi';

const STORE = { apiVersion: 'samples.berth.dev/v1', kind: 'KeyValueStore' };
const STORES = 'operator-apps/keyvaluestores.samples.berth.dev';
const APP = `${STORES}/sessions?namespace=shop`;

let cluster;
let backend;
const { call, get, admin, shows } = operatorsApi(() => backend);
const merge = (ref, body) => cluster.client.patch(ref, { type: 'merge', body });
const install = (name, namespace, mode) =>
  admin(
    'post',
    'operators',
    {
      package: { name, catalog: 'samples', catalogNamespace: 'olm' },
      namespace,
      mode,
    },
    201,
  );
const expectApp = expected =>
  shows('shop-dev', 'health?type=OperatorApp', { items: [expected] });
const expectOperator = (namespace, expected) =>
  shows('platform-admin', `health?namespace=${namespace}`, {
    items: [{ type: 'Operator', ...expected }],
  });

beforeAll(async () => {
  cluster = await startBerthCluster({
    standIns: true,
    olm: {},
    objects: [
      ...project('shop', { 'shop-team': 'admin' }),
      {
        ...KINDS.resourceQuota,
        metadata: { name: 'small', namespace: 'shop' },
        spec: { hard: { pods: '1' } },
      },
    ],
  });
  backend = await startBackend({
    clusters: [cluster.details],
    berth: { clusters: { local: { selfService: true } } },
  });
  await shows('platform-admin', 'operator-packages', { total: 4 });
});
afterAll(async () => {
  await backend?.stop();
  await cluster?.stop();
});

it('calls an operator and its app healthy once their pods are ready', async () => {
  await install('keyvalue', 'operators', 'AllNamespaces');
  await expectOperator('operators', {
    object: { kind: 'Subscription', name: 'keyvalue' },
    state: 'healthy',
    summary: '1 of 1 pod ready',
    version: 'Key-Value Operator 1.1.0',
  });
  const store = {
    ...STORE,
    metadata: { name: 'sessions', namespace: 'shop' },
    spec: { replicas: 1, storage: { size: '1Gi' } },
  };
  await eventually(() => call('shop-dev', 'post', STORES, store, 201));
  await expectApp({
    state: 'healthy',
    summary: '1 of 1 pod ready',
    problems: [],
  });
  expect(await get('shop-dev', 'health')).toMatchObject({ total: 1 });
});

it('names the quota that an edit takes an app over, in its health, its row and its troubleshooting', async () => {
  const ref = { ...STORE, name: 'sessions', namespace: 'shop' };
  await merge(ref, { spec: { replicas: 2 } });
  const cause = expect.stringContaining('quota small');
  await expectApp({ state: 'degraded', problems: [{ cause }] });
  await shows('shop-dev', 'operator-apps', {
    items: [{ state: { level: 'broken', detail: cause } }],
  });
  const { troubleshooting } = await shows('shop-dev', APP, {
    troubleshooting: {
      problem: {
        cause,
        command:
          'kubectl describe statefulset.apps sessions-keyvaluestore -n shop',
      },
    },
  });
  expect(troubleshooting.checks.map(({ result }) => result)).toEqual([
    'passed',
    'passed',
    'passed',
    'failed',
  ]);

  await merge(ref, { spec: { replicas: 1 } });
  await expectApp({ state: 'healthy' });
  expect((await get('shop-dev', APP)).troubleshooting).toBeUndefined();
});

it("says why an operator's pods are down, only to those who may read them", async () => {
  await install('reports', 'reporting', 'OwnNamespace');
  const cause = expect.stringContaining('samples/reports-operator:1.0.0');
  await expectOperator('reporting', {
    state: 'degraded',
    problems: [{ cause }],
  });
  await shows('platform-admin', 'operators/reporting/reports', {
    state: { level: 'broken' },
    problems: [{ title: 'The operator is not running', cause }],
  });
  expect(JSON.stringify(await get('shop-dev', 'health'))).not.toMatch(/report/);
});

it('warns an app that still works that its operator is down', async () => {
  await merge(
    { ...KINDS.deployment, name: 'keyvalue-operator', namespace: 'operators' },
    { spec: { replicas: 0 } },
  );
  const problems = [{ title: 'The operator is not running' }];
  await expectOperator('operators', { state: 'degraded', problems });
  await expectApp({ state: 'healthy', problems });
});
