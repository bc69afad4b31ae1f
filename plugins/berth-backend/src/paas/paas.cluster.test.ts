import { eventually, install } from '@berth/local-cluster';
import { PAAS } from '@berth/manifests';
import {
  EVERYTHING_ON,
  manifestsIn,
  paasIsReady,
  readyIs,
  startBackend,
  startBerthCluster,
} from '../__testUtils__/harness';

const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace' };
const BINDING = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'RoleBinding',
};
const paas = (name, spec) => ({
  ...PAAS,
  metadata: { name },
  spec: { quota: { 'limits.cpu': '2' }, namespaces: { dev: {} }, ...spec },
});

let cluster;
let client;
let backend;

beforeAll(async () => {
  cluster = await startBerthCluster({
    objects: manifestsIn('examples/demo/projects.yaml'),
  });
  client = cluster.client;
  backend = await startBackend({
    clusters: [cluster.details],
    berth: { clusters: { local: EVERYTHING_ON } },
  });
  await paasIsReady(client, 'shop');
});
afterAll(async () => {
  await backend.stop();
  await cluster.stop();
});

const edit = (name, spec) =>
  client.patch({ ...PAAS, name }, { type: 'merge', body: { spec } });
const isGoing = async name => {
  const namespace = await client.find({ ...NAMESPACE, name });
  return !namespace || Boolean(namespace.metadata.deletionTimestamp);
};

it('makes namespaces and bindings, prunes them, and lets all go with the Paas', async () => {
  await install(client, [
    paas('story', {
      namespaces: { a: {}, b: {} },
      groups: {
        ops: { query: 'CN=ops,OU=x' },
        guests: { users: ['ada'], roles: ['view'] },
      },
    }),
  ]);
  await paasIsReady(client, 'story');
  const bindings = async () =>
    (await client.list(BINDING, { namespace: 'story-a' })).items.map(
      ({ metadata, subjects }) => [
        metadata.name,
        subjects[0].kind,
        subjects[0].name,
      ],
    );
  expect(await bindings()).toEqual([
    ['paas-admin', 'Group', 'ops'],
    ['paas-view', 'User', 'ada'],
  ]);

  await edit('story', { namespaces: { b: null }, groups: { guests: null } });
  await paasIsReady(client, 'story');
  expect(await bindings()).toEqual([['paas-admin', 'Group', 'ops']]);
  expect([await isGoing('story-a'), await isGoing('story-b')]).toEqual([
    false,
    true,
  ]);

  await client.delete({ ...PAAS, name: 'story' });
  await eventually(async () => expect(await isGoing('story-a')).toBe(true));
});

it('never takes over a namespace that it did not make', async () => {
  await install(client, [
    { ...NAMESPACE, metadata: { name: 'taken-dev' } },
    paas('taken', { groups: { a: { query: 'a' } } }),
  ]);
  await readyIs(
    client,
    { ...PAAS, name: 'taken' },
    { status: 'False', message: expect.stringContaining('taken-dev') },
  );
  expect(
    (await client.list(BINDING, { namespace: 'taken-dev' })).items,
  ).toEqual([]);
});

it('deletes nothing while the PaasConfig is missing, and recovers when it is back', async () => {
  await install(client, [paas('kept')]);
  await paasIsReady(client, 'kept');
  const [config] = manifestsIn('examples/demo/projects.yaml');
  await client.delete({ ...config, name: config.metadata.name });
  await readyIs(
    client,
    { ...PAAS, name: 'shop' },
    { status: 'False', message: expect.stringContaining('no PaasConfig') },
  );
  expect([await isGoing('kept-dev'), await isGoing('shop-argocd')]).toEqual([
    false,
    false,
  ]);
  await install(client, [config]);
  await paasIsReady(client, 'shop');
});
