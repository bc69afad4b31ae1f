/* eslint jest/expect-expect: ["error", { assertFunctionNames: ["expect", "*.has", "*.lacks"] }] */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  convertsByWebhook,
  eventually,
  freePorts,
  install,
  onLoopback,
  startFaultProxy,
} from '@berth/local-cluster';
import {
  APPLICATION,
  applicationLabels,
  crdManifests,
  defaultRenderContext,
  hashOf,
  KINDS,
  renderApplication,
  ROUTING,
  SKIP_JOB,
  SKIP_JOB_V1ALPHA1,
} from '@berth/manifests';
import { tenantIn } from '../../__testUtils__/applicationFixtures';
import {
  manifestsIn,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';

const REPLICA_SET = { apiVersion: 'apps/v1', kind: 'ReplicaSet' };
const EVENT = { apiVersion: 'v1', kind: 'Event' };
const MESH = { 'istio.io/dataplane-mode': 'ambient' };
const RESTARTED = 'kubectl.kubernetes.io/restartedAt';
const folder = mkdtempSync(join(tmpdir(), 'berth-applications-'));

let cluster;
let client;
let proxy;
let backend;
let admission;
let gateways;

const tenant = (name, labels) => tenantIn(client, name, labels);
const holding = (...types) => ({
  conditions: types.map(type => ({ type, status: 'True' })),
});
const templateOf = async (shop, name) =>
  (await shop.get(KINDS.deployment, name)).spec.template;

async function startBerth() {
  const local = {
    controllers: { applications: { mode: 'active' } },
    admission,
    applications: {
      ingress: { namespace: 'istio-system', external: { gateway: 'public' } },
    },
  };
  backend = await startBackend({
    clusters: [{ ...cluster.details, url: proxy.url }],
    berth: { clusters: { local } },
  });
}

beforeAll(async () => {
  cluster = await startBerthCluster({ standIns: true });
  client = cluster.client;
  proxy = await startFaultProxy(cluster);
  const [port] = await freePorts(1);
  const { cert, key } = await cluster.issueCertificate();
  admission = {
    bindAddress: `127.0.0.1:${port}`,
    certFile: join(folder, 'tls.crt'),
    keyFile: join(folder, 'tls.key'),
  };
  writeFileSync(admission.certFile, cert);
  writeFileSync(admission.keyFile, key);
  await install(
    client,
    [
      ...crdManifests().filter(convertsByWebhook),
      ...manifestsIn('deploy/webhooks.yaml'),
    ].map(object => onLoopback(object, { port, ca: cluster.ca })),
  );
  gateways = await tenant('istio-system');
  await client.create({
    ...KINDS.gateway,
    metadata: { name: 'public', namespace: 'istio-system' },
  });
  await gateways.setStatus(KINDS.gateway, 'public', holding('Programmed'));
  await startBerth();
});
afterAll(async () => {
  await backend.stop();
  proxy.stop();
  await cluster.stop();
  rmSync(folder, { recursive: true });
});

describe('an Application', () => {
  it('loses its Gateway, VirtualService and Certificate with its last ingress, and its Certificate when deleted', async () => {
    const shop = await tenant('ingresses');
    const suffix = `ingress-${hashOf('a.example.com')}`;
    await shop.app('web', { ingresses: ['a.example.com'] });
    await shop.ready('web');
    await shop.has(KINDS.istioGateway, `web-${suffix}`, {
      spec: { selector: { istio: 'ingressgateway' } },
    });
    await gateways.has(KINDS.certificate, `ingresses-web-${suffix}`);
    await shop.edit('web', { ingresses: [] });
    await shop.lacks(KINDS.istioGateway, `web-${suffix}`);
    await shop.lacks(KINDS.virtualService, 'web-ingress');
    await gateways.lacks(KINDS.certificate, `ingresses-web-${suffix}`);

    await shop.edit('web', { ingresses: ['a.example.com'] });
    await gateways.has(KINDS.certificate, `ingresses-web-${suffix}`);
    await client.delete(shop.ref(APPLICATION, 'web'));
    await gateways.lacks(KINDS.certificate, `ingresses-web-${suffix}`);
  });

  it("keeps a restart and the autoscaler's count through edits, and wakes from 0", async () => {
    const shop = await tenant('scaling');
    await shop.app('web', { podSettings: { annotations: { note: 'a' } } });
    await shop.has(APPLICATION, 'web', {
      status: { rollout: { health: 'Suspended' } },
    });
    await shop.edit('web', { replicas: { min: 2, max: 4 } });
    await shop.ready('web');
    expect(
      (await shop.get(KINDS.deployment, 'web')).spec.replicas,
    ).toBeGreaterThan(0);
    await shop.patch(KINDS.deployment, 'web', {
      spec: {
        replicas: 3,
        template: { metadata: { annotations: { [RESTARTED]: 'now' } } },
      },
    });
    await shop.edit('web', { image: 'shop/web:2', podSettings: null });
    await shop.ready('web');
    const { spec } = await shop.get(KINDS.deployment, 'web');
    expect(spec.replicas).toBe(3);
    expect(spec.template.spec.containers[0].image).toBe('shop/web:2');
    expect(spec.template.metadata.annotations[RESTARTED]).toBe('now');
    expect(spec.template.metadata.annotations).not.toHaveProperty('note');
  });

  it('reports the health of its rollout beside Ready', async () => {
    const shop = await tenant('health');
    await shop.app('web', { replicas: 1 });
    await shop.has(APPLICATION, 'web', {
      status: { rollout: { health: 'Healthy' } },
    });
    await shop.edit('web', {
      podSettings: { annotations: { 'berth.dev/simulate': 'image-pull' } },
    });
    await shop.has(APPLICATION, 'web', {
      status: {
        summary: { status: 'Synced' },
        rollout: {
          health: 'Degraded',
          message: 'Image cannot be pulled',
        },
      },
    });
  });

  it('is not healthy while its Certificate is not issued or Istio finds its routes wrong', async () => {
    const shop = await tenant('issuing');
    const certificate = `issuing-web-ingress-${hashOf('tls.example.com')}`;
    const rolloutIs = (health, text) =>
      shop.has(APPLICATION, 'web', {
        status: { rollout: { health, message: expect.stringContaining(text) } },
      });
    const missing = { type: 'Ready', status: 'False', message: 'No Secret' };
    await shop.app('web', { replicas: 1, ingresses: ['tls.example.com'] });
    await shop.warns('web', ['CertificateNotIssued']);
    await gateways.setStatus(KINDS.certificate, certificate, {
      conditions: [missing, { type: 'Issuing', status: 'True' }],
    });
    await rolloutIs('Progressing', `${certificate} is not issued: No Secret`);
    await gateways.setStatus(KINDS.certificate, certificate, {
      conditions: [
        missing,
        { type: 'Issuing', status: 'False', message: 'Rate limited' },
      ],
    });
    await rolloutIs('Degraded', 'Rate limited');
    await gateways.setStatus(KINDS.certificate, certificate, holding('Ready'));
    await rolloutIs('Healthy', 'All pods');
    await shop.warns('web', []);
    await shop.setStatus(KINDS.virtualService, 'web-ingress', {
      validationMessages: [{ level: 'ERROR', type: { name: 'Conflicting' } }],
    });
    await rolloutIs('Degraded', 'web-ingress has the error Conflicting');
  });

  it('heals its policy when a target appears, and says if that does not admit it', async () => {
    const shop = await tenant('callers', { 'berth.dev/baseline': 'true' });
    const rule = { application: 'db', namespacesByLabel: { tier: 'data' } };
    await shop.app('web', { accessPolicy: { outbound: { rules: [rule] } } });
    await shop.ready('web', { reason: 'InvalidConfig' });
    const data = await tenant('data', { tier: 'data' });
    await data.app('db', { port: 53, appProtocol: 'udp' });
    await shop.has(KINDS.networkPolicy, 'web', {
      spec: { egress: [{ ports: [{ port: 53, protocol: 'UDP' }] }, {}] },
    });
    await shop.ready('web');
    await shop.warns('web', ['NotAdmittedByTarget']);
    const rules = [{ application: 'web', namespace: 'callers' }];
    await data.edit('db', { accessPolicy: { inbound: { rules } } });
    await shop.warns('web', []);
    await data.warns('db', ['NoDefaultDeny']);

    await data.edit('db', { accessPolicy: { inbound: { rules: [] } } });
    await data.ready('db');
    expect((await data.get(KINDS.networkPolicy, 'db')).spec).toEqual({
      podSelector: { matchLabels: { app: 'db' } },
      policyTypes: ['Ingress'],
    });
  });

  it('leaves a bad port to the API server at first, but not once it runs', async () => {
    const shop = await tenant('ports');
    await shop.app('web', { port: 80801 });
    const message = expect.stringMatching(/^spec\.port: 80801/);
    await shop.ready('web', { reason: 'ProcessorFailure', message });
    const { status } = await shop.get(APPLICATION, 'web');
    expect(status.summary.message).toMatch(/status: found 2 errors$/);
    expect(status.subresources['Service[web]'].message).toMatch(
      /^Service Service "web" is invalid/,
    );
    await shop.edit('web', { port: 80, ingresses: ['ports.example.com'] });
    await shop.ready('web');
    await shop.edit('web', { port: 80801 });
    await shop.ready('web', { reason: 'InvalidApplication', message });
    const { spec } = await shop.get(KINDS.virtualService, 'web-ingress');
    expect(spec.http[1].route[0].destination.port.number).toBe(80);
  });

  it('stores its defaults once, and never changes what a manifest says', async () => {
    const shop = await tenant('gitops', { team: 'red' });
    const manifest = {
      ...APPLICATION,
      metadata: {
        name: 'web',
        namespace: 'gitops',
        labels: { 'app.kubernetes.io/managed-by': 'Helm' },
      },
      spec: {
        image: 'web:1',
        port: 80,
        replicas: { min: 1, max: 0 },
        labels: { tier: 'a' },
      },
    };
    const apply = () => client.apply(manifest, { fieldManager: 'git' });
    await apply();
    await shop.ready('web');
    const { metadata, spec } = await apply();
    expect(spec).toMatchObject({ team: 'red', replicas: { min: 1, max: 0 } });
    expect(metadata).toMatchObject({
      generation: 2,
      labels: { 'app.kubernetes.io/managed-by': 'Helm', tier: 'a' },
    });
    await shop.edit('web', { labels: { tier: null, zone: 'b' } });
    const { labels } = (
      await shop.has(APPLICATION, 'web', {
        metadata: { labels: { zone: 'b' } },
      })
    ).metadata;
    expect(labels).not.toHaveProperty('tier');
  });

  it('keeps the claims that its StatefulSet was made with', async () => {
    const shop = await tenant('stateful');
    const claims = storage => [
      {
        name: 'data',
        mountPath: '/data',
        spec: {
          accessModes: ['ReadWriteOnce'],
          resources: { requests: { storage } },
        },
      },
    ];
    await shop.app('db', {
      stateful: { enabled: true, volumeClaimTemplates: claims('1Gi') },
    });
    await shop.ready('db');
    await shop.edit('db', {
      image: 'db:2',
      stateful: { volumeClaimTemplates: claims('2Gi') },
    });
    await shop.ready('db');
    await shop.warns('db', ['ImmutableFieldKept']);
    await shop.has(KINDS.statefulSet, 'db', {
      spec: {
        volumeClaimTemplates: [{ spec: claims('1Gi')[0].spec }],
        template: { spec: { containers: [{ image: 'db:2' }] } },
      },
    });
    await expect(shop.edit('db', { stateful: null })).rejects.toThrow(
      'stateful.enabled cannot be changed',
    );
  });

  it("takes over another manager's Deployment without rolling it", async () => {
    const shop = await tenant('takeover');
    const ignore = 'skiperator.kartverket.no/ignore';
    const app = await client.create({
      ...APPLICATION,
      metadata: {
        name: 'web',
        namespace: 'takeover',
        labels: { [ignore]: 'true' },
      },
      spec: {
        image: 'shop/web:1',
        port: 80,
        env: ['B', 'A'].map(name => ({ name, value: '1' })),
      },
    });
    const old = renderApplication(app, defaultRenderContext()).find(
      ({ kind }) => kind === 'Deployment',
    );
    const pinned = `shop/web:1@sha256:${'a'.repeat(64)}`;
    old.metadata.ownerReferences = [
      { ...APPLICATION, name: 'web', uid: app.metadata.uid, controller: true },
    ];
    old.spec.replicas = 3;
    old.spec.template.spec.containers[0].image = pinned;
    old.spec.template.metadata.annotations[RESTARTED] = 'earlier';
    const before = await client.create(old, { fieldManager: 'skiperator' });

    await shop.patch(APPLICATION, 'web', {
      metadata: { labels: { [ignore]: null } },
    });
    await shop.has(APPLICATION, 'web', {
      metadata: { labels: applicationLabels(app) },
      status: { rollout: { health: 'Healthy' } },
    });
    expect((await shop.get(KINDS.deployment, 'web')).spec).toEqual(before.spec);
    expect(await shop.list(REPLICA_SET)).toHaveLength(1);

    await shop.edit('web', { env: [{ name: 'A', value: '1' }] });
    await shop.ready('web');
    expect((await templateOf(shop, 'web')).spec.containers).toMatchObject([
      { image: pinned, env: [{ name: 'A' }] },
    ]);
    await shop.edit('web', { image: 'shop/web:2', replicas: 0 });
    await shop.ready('web');
    expect((await templateOf(shop, 'web')).spec.containers[0].image).toBe(
      'shop/web:2',
    );
  });
});

describe('tenants', () => {
  it('leave a hostname to the older resource until that goes', async () => {
    const [first, second] = [await tenant('older'), await tenant('younger')];
    await first.app('web', { ingresses: ['taken.example.com'] });
    await first.ready('web');
    await second.app('web', {
      ingresses: ['TAKEN.example.com', 'free.example.com'],
    });
    await second.ready('web', {
      reason: 'HostnameConflict',
      message: expect.stringContaining('Application older/web'),
    });
    await second.has(KINDS.virtualService, 'web-ingress', {
      spec: { hosts: ['free.example.com'] },
    });
    await client.delete(first.ref(APPLICATION, 'web'));
    await second.ready('web');
  });

  it("cannot reach each other's Certificate by a joined name or a secret", async () => {
    const [victim, joined] = [await tenant('a-b'), await tenant('a')];
    const routes = [{ pathPrefix: '/', targetApp: 'web' }];
    await Promise.all([victim.app('web'), joined.app('web')]);
    await victim.routing('c', { hostname: 'victim.example.com', routes });
    await victim.ready('c', { status: 'True' }, ROUTING);
    const { spec } = await victim.get(KINDS.istioGateway, 'c-routing-ingress');
    const { credentialName } = spec.servers[1].tls;

    await joined.routing('b-c', { hostname: 'joined.example.com', routes });
    await joined.edit('web', {
      ingresses: [`named.example.com+${credentialName}`],
    });
    await joined.ready('b-c', { reason: 'HostnameConflict' }, ROUTING);
    await joined.ready('web', { reason: 'HostnameConflict' });
    expect(await joined.list(KINDS.istioGateway)).toEqual([]);

    await client.delete(joined.ref(ROUTING, 'b-c'));
    await gateways.has(KINDS.certificate, credentialName, {
      spec: { dnsNames: ['victim.example.com'] },
    });
    await client.delete(victim.ref(ROUTING, 'c'));
    await gateways.lacks(KINDS.certificate, credentialName);
  });
});

describe('a SKIPJob', () => {
  it('runs once, though its TTL removes the Job', async () => {
    const shop = await tenant('once');
    await shop.job('migrate', { job: { ttlSecondsAfterFinished: 0 } });
    await shop.ready('migrate', { reason: 'JobFinished' }, SKIP_JOB);
    await shop.lacks(KINDS.job, 'migrate');
    await shop.edit('migrate', { labels: { again: 'no' } }, SKIP_JOB);
    await shop.ready('migrate', { reason: 'JobFinished' }, SKIP_JOB);
    expect(await shop.list(KINDS.job)).toEqual([]);
  });

  it('can be suspended and relabelled, though its pod template cannot change', async () => {
    const shop = await tenant('held');
    await shop.job('import', { job: { suspend: true } });
    await shop.has(SKIP_JOB, 'import', {
      status: { rollout: { health: 'Suspended' } },
    });
    await shop.edit(
      'import',
      { labels: { a: 'b' }, job: { suspend: false } },
      SKIP_JOB,
    );
    await shop.has(KINDS.job, 'import', {
      metadata: { labels: { a: 'b' } },
      spec: { suspend: false },
    });
    await expect(
      shop.edit('import', { command: ['x'] }, SKIP_JOB),
    ).rejects.toThrow('command is immutable');
  });

  it('is served in both versions, and follows a Job made by hand from its CronJob', async () => {
    const shop = await tenant('scheduled');
    const created = await client.create({
      ...SKIP_JOB_V1ALPHA1,
      metadata: { name: 'report', namespace: 'scheduled' },
      spec: {
        container: { image: 'report:1' },
        cron: { schedule: '0 0 30 2 *' },
      },
    });
    expect(created.spec).toMatchObject({
      container: { image: 'report:1' },
      cron: { suspend: false },
      job: { backoffLimit: 6 },
    });
    await shop.ready('report', { reason: 'JobPending' }, SKIP_JOB);
    const { jobTemplate } = (await shop.get(KINDS.cronJob, 'report')).spec;
    await client.create({
      ...KINDS.job,
      metadata: {
        ...jobTemplate.metadata,
        name: 'now',
        namespace: 'scheduled',
      },
      spec: jobTemplate.spec,
    });
    await shop.ready('report', { reason: 'JobFinished' }, SKIP_JOB);
    await shop.edit('report', { cron: { suspend: true } }, SKIP_JOB_V1ALPHA1);
    await shop.has(KINDS.cronJob, 'report', { spec: { suspend: true } });
    await shop.has(KINDS.job, 'now');
  });
});

describe('Gateway API routing', () => {
  const ACCEPTED = { parents: [holding('Accepted', 'ResolvedRefs')] };

  /** Does what cert-manager and the Gateway's controller would. */
  async function serveListener(where, name) {
    const { metadata, spec } = await where.has(KINDS.listenerSet, name);
    const [{ name: secret }] = spec.listeners[1].tls.certificateRefs;
    await client.create({
      ...KINDS.secret,
      metadata: { name: secret, namespace: metadata.namespace },
      type: 'kubernetes.io/tls',
      stringData: { 'tls.crt': 'a', 'tls.key': 'b' },
    });
    await where.setStatus(KINDS.certificate, secret, holding('Ready'));
    await where.setStatus(KINDS.listenerSet, name, {
      ...holding('Accepted', 'Programmed'),
      listeners: ['http', 'https'].map(one => ({
        name: one,
        ...holding('ResolvedRefs'),
      })),
    });
  }

  it('takes over from legacy routing only once it serves', async () => {
    const shop = await tenant('migration');
    const hash = hashOf('move.example.com');
    await shop.app('web', { ingresses: ['move.example.com'] });
    await shop.ready('web');
    await shop.edit('web', { routingProvider: 'Standard' });
    await shop.ready('web', { reason: 'NamespaceNotInMesh' });
    await tenant('migration', MESH);
    await shop.ready('web', { reason: 'StandardRoutingNotReady' });
    await shop.has(KINDS.virtualService, 'web-ingress');

    await shop.setStatus(APPLICATION, 'web', {
      migrationStartedAt: '2020-01-01T00:00:00Z',
    });
    await serveListener(shop, `web-listener-${hash}`);
    await shop.ready('web', {
      reason: 'MigrationStalled',
      message: expect.stringContaining('HTTPRoute migration/web-redirect'),
    });
    for (const name of ['web', 'web-redirect'])
      await shop.setStatus(KINDS.httpRoute, name, ACCEPTED);
    await shop.ready('web');
    await shop.lacks(KINDS.virtualService, 'web-ingress');
    await gateways.lacks(KINDS.certificate, `migration-web-ingress-${hash}`);
    expect((await shop.get(APPLICATION, 'web')).status).not.toHaveProperty(
      'migrationStartedAt',
    );
    const events = (await shop.list(EVENT)).map(({ reason }) => reason);
    expect(
      events.filter(reason => reason.startsWith('GatewayAPI')).sort(),
    ).toEqual([
      'GatewayAPIMigrationFinished',
      'GatewayAPIMigrationStalled',
      'GatewayAPIMigrationStarted',
    ]);

    await shop.app('twin', {
      ingresses: ['move.example.com'],
      routingProvider: 'Standard',
    });
    await shop.ready('twin', { reason: 'GatewayAPIConflict' });
    await shop.lacks(KINDS.deployment, 'twin');
  });

  it('shares one listener between namespaces, until the last has left', async () => {
    const [api, site] = [await tenant('api', MESH), await tenant('site', MESH)];
    const hash = hashOf('shared.example.com');
    const members = `shared-routing-members-${hash}`;
    const shared = pathPrefix => ({
      hostname: 'shared.example.com',
      routingProvider: 'Standard',
      ownership: 'Shared',
      routes: [{ pathPrefix, targetApp: 'web' }],
    });
    await api.routing('paths', shared('/api'));
    await api.ready('paths', { reason: 'DefaultSpecFailure' }, ROUTING);
    await Promise.all([api.app('web'), site.app('web')]);
    await serveListener(gateways, `shared-listener-${hash}`);
    await gateways.setStatus(
      KINDS.httpRoute,
      `shared-${hash}-redirect`,
      ACCEPTED,
    );
    await api.setStatus(KINDS.httpRoute, 'paths-routing', ACCEPTED);
    await api.ready('paths', { status: 'True' }, ROUTING);

    await site.routing('paths', shared('/api/v1'));
    await site.ready(
      'paths',
      { message: expect.stringContaining('conflicts with accepted HTTPRoute') },
      ROUTING,
    );
    await site.edit('paths', shared('/apiv2'), ROUTING);
    await gateways.has(KINDS.configMap, members, {
      data: { 'api.paths': '', 'site.paths': '' },
    });

    await client.delete(api.ref(ROUTING, 'paths'));
    await api.lacks(ROUTING, 'paths');
    expect((await gateways.get(KINDS.configMap, members)).data).toEqual({
      'site.paths': '',
    });
    await site.edit('paths', { ownership: 'Standalone' }, ROUTING);
    await gateways.lacks(KINDS.configMap, members);
    await gateways.lacks(KINDS.listenerSet, `shared-listener-${hash}`);
    await site.has(KINDS.listenerSet, `paths-routing-listener-${hash}`);
    expect(
      (await site.get(ROUTING, 'paths')).metadata.finalizers,
    ).toBeUndefined();
  });
});

it('writes nothing after a restart', async () => {
  const shop = await tenant('witness');
  // These two still have pods that come and go.
  await client.delete({ ...APPLICATION, name: 'web', namespace: 'health' });
  await client.delete({ ...APPLICATION, name: 'web', namespace: 'scaling' });
  await shop.app('before');
  await shop.has(APPLICATION, 'before', {
    status: { rollout: { health: 'Suspended' } },
  });
  await backend.stop();
  proxy.requests.length = 0;
  await startBerth();
  await shop.app('after');
  await shop.has(APPLICATION, 'after', {
    status: { rollout: { health: 'Suspended' } },
  });
  expect(
    proxy.requests
      .filter(
        ({ method, path }) =>
          method !== 'GET' && !/leases|\/witness\//.test(path),
      )
      .map(({ method, path }) => `${method} ${path}`),
  ).toEqual([]);
});

it("follows Skiperator's ConfigMaps once they appear", async () => {
  const system = await tenant('skiperator-system');
  await tenant('istio-gateways');
  const [shop, spared] = [await tenant('inherited'), await tenant('spared')];
  const namespace = 'skiperator-system';
  const registry = {
    registry: 'ghcr.io',
    secretName: 'ghcr',
    secretKey: 'token',
  };
  await install(client, [
    {
      ...KINDS.configMap,
      metadata: { name: 'namespace-exclusions', namespace },
      data: { spared: 'true' },
    },
    {
      ...KINDS.configMap,
      metadata: { name: 'skiperator-config', namespace },
      data: {
        'config.json': JSON.stringify({ registrySecretRefs: [registry] }),
      },
    },
    {
      ...KINDS.secret,
      metadata: { name: 'ghcr', namespace },
      stringData: { token: 'abc\n' },
    },
  ]);
  await shop.has(KINDS.secret, 'github-auth', {
    data: {
      '.dockerconfigjson': btoa('{"auths":{"ghcr.io":{"auth":"abc"}}}\n'),
    },
  });
  await shop.app('web', { ingresses: ['free.example.com'] });
  await shop.ready('web');
  await shop.warns('web', [
    'HostnameConflict',
    'CertificateNotIssued',
    'MayEvictPods',
  ]);
  expect((await templateOf(shop, 'web')).spec.imagePullSecrets).toEqual([
    { name: 'github-auth' },
  ]);
  expect(await spared.list(KINDS.networkPolicy)).toEqual([]);
  await (
    await tenant('berth-system')
  ).lacks(KINDS.networkPolicy, 'default-deny');

  await system.patch(KINDS.configMap, 'skiperator-config', {
    data: { 'config.json': '{"topologyKey": []}' },
  });
  await shop.ready('web', {
    reason: 'InvalidClusterConfig',
    message: expect.stringContaining('did you mean "topologyKeys"'),
  });
  await eventually(() => shop.get(KINDS.networkPolicy, 'default-deny'));
});
