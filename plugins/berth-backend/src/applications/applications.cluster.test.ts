import { eventually, install } from '@berth/local-cluster';
import { APPLICATION } from '@berth/manifests';
import {
  EVERYTHING_ON,
  manifestsIn,
  paasIsReady,
  readyIs,
  startBackend,
  startBerthCluster,
} from '../__testUtils__/harness';

const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' };
const AUTOSCALER = {
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
};
const namespace = 'shop-dev';
const app = (name, spec) => ({
  ...APPLICATION,
  metadata: { name, namespace },
  spec: { image: 'shop/web:1', port: 8080, ...spec },
});
const ref = (kind, name) => ({ ...kind, name, namespace });

let cluster;
let client;
let backend;

const startBerth = async () => {
  backend = await startBackend({
    clusters: [cluster.details],
    berth: { clusters: { local: EVERYTHING_ON } },
  });
};
beforeAll(async () => {
  cluster = await startBerthCluster({
    objects: manifestsIn('examples/demo/projects.yaml'),
  });
  client = cluster.client;
  await startBerth();
  await paasIsReady(client, 'shop');
});
afterAll(async () => {
  await backend.stop();
  await cluster.stop();
});

const create = (user, body) =>
  backend.as(user).post('/clusters/local/applications').send(body);
const applied = name =>
  readyIs(client, ref(APPLICATION, name), { status: 'True' });
const edit = (name, spec) =>
  client.patch(ref(APPLICATION, name), { type: 'merge', body: { spec } });

it("creates as the signed-in user, so the project's bindings decide", async () => {
  for (const user of ['shop-viewer', 'billing-dev', 'platform-admin']) {
    expect((await create(user, app('web'))).body.error.message).toContain(
      `User "${user}" cannot create`,
    );
  }
  expect((await create(undefined, app('web'))).status).toBe(403);
  await eventually(async () =>
    expect((await create('shop-dev', app('web'))).status).toBe(201),
  );
  await eventually(async () =>
    expect(
      (await client.get(ref(DEPLOYMENT, 'web'))).status.readyReplicas,
    ).toBe(2),
  );

  const get = async (user, route) =>
    (await backend.as(user).get(`/clusters/local/${route}`)).body;
  expect(await get('shop-dev', 'application-options')).toEqual({
    namespaces: ['shop-argocd', 'shop-dev', 'shop-prod'],
  });
  expect(await get('shop-viewer', 'application-options')).toEqual({
    namespaces: [],
  });
  expect((await get('shop-viewer', 'applications')).items).toMatchObject([
    {
      name: 'web',
      state: { phase: 'ready' },
      owner: 'group:default/shop-team',
    },
  ]);
  expect((await get('billing-dev', 'applications')).items).toEqual([]);
});

it.each([
  [{ image: 'Not An Image' }, 'spec.image'],
  [{ port: '80' }, 'spec.port'],
  [{ replica: 2 }, 'spec.replica'],
  [
    { additionalPorts: [{ name: 'main', port: 1, protocol: 'TCP' }] },
    'spec.additionalPorts[0]',
  ],
])('refuses %j and names the field', async (spec, field) => {
  const { status, body } = await create('shop-dev', app('refused', spec));
  expect([status, body.error.findings]).toEqual([
    400,
    [{ field, message: expect.any(String) }],
  ]);
});

it('keeps the replica count when an autoscaler takes over, and drops the autoscaler again', async () => {
  await install(client, [app('scaled', { replicas: 3 })]);
  await applied('scaled');
  await edit('scaled', {
    replicas: { min: 1, max: 4 },
    image: 'shop/web:2',
    strategy: { type: 'Recreate' },
  });
  await applied('scaled');
  expect((await client.get(ref(DEPLOYMENT, 'scaled'))).spec).toMatchObject({
    replicas: 3,
    strategy: { type: 'Recreate' },
  });
  await edit('scaled', { replicas: 1 });
  await applied('scaled');
  expect(await client.find(ref(AUTOSCALER, 'scaled'))).toBeUndefined();
});

it('leaves the workload of an invalid Application running, and still lets it be deleted', async () => {
  await install(client, [app('guarded', { replicas: 1 })]);
  await applied('guarded');
  await edit('guarded', { image: 'shop/web:2', idporten: { enabled: true } });
  await readyIs(client, ref(APPLICATION, 'guarded'), {
    reason: 'InvalidApplication',
    message: expect.stringContaining('spec.idporten'),
  });
  expect(
    (await client.get(ref(DEPLOYMENT, 'guarded'))).spec.template.spec
      .containers[0].image,
  ).toBe('shop/web:1');
  await client.delete(ref(APPLICATION, 'guarded'));
  await eventually(async () =>
    expect(await client.find(ref(DEPLOYMENT, 'guarded'))).toBeUndefined(),
  );
});

it('changes nothing after a restart', async () => {
  await install(client, [
    app('resting', {
      replicas: 1,
      resources: { limits: { cpu: '0.2' } },
      env: [{ name: 'A', value: '' }],
      readiness: { path: '/', port: 'main' },
    }),
  ]);
  await applied('resting');
  const versions = async () => [
    (await client.get(ref(APPLICATION, 'resting'))).metadata.resourceVersion,
    (await client.get(ref(DEPLOYMENT, 'resting'))).metadata.generation,
  ];
  const before = await versions();
  await backend.stop();
  await startBerth();
  await install(client, [app('witness', { replicas: 0 })]);
  await applied('witness');
  expect(await versions()).toEqual(before);
});
