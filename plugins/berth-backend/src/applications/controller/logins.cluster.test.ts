import { existsSync } from 'node:fs';
import { eventually, install, schemalessCrd } from '@berth/local-cluster';
import { APPLICATION, KINDS, readDeployable, SKIP_JOB } from '@berth/manifests';
import { tenantIn } from '../../__testUtils__/applicationFixtures';
import {
  inRepository,
  manifestsIn,
  startBackend,
  startBerthCluster,
} from '../../__testUtils__/harness';

const CRDS = '../shared/conformance/crds-nais';
const CLIENTS = [KINDS.idportenClient, KINDS.maskinportenClient];
const crds = CLIENTS.flatMap(({ apiVersion, kind }) =>
  existsSync(inRepository(CRDS))
    ? manifestsIn(`${CRDS}/nais.io_${kind.toLowerCase()}s.yaml`)
    : schemalessCrd(apiVersion, kind),
);

let cluster;
let backend;
beforeAll(async () => {
  cluster = await startBerthCluster({ standIns: true, objects: crds });
  backend = await startBackend({
    clusters: [cluster.details],
    berth: {
      clusters: {
        local: { controllers: { applications: { mode: 'active' } } },
      },
    },
  });
}, 120_000);
afterAll(async () => {
  await backend?.stop();
  await cluster?.stop();
});

const deploy = (namespace, spec) =>
  install(cluster.client, [
    {
      ...APPLICATION,
      metadata: { name: 'web', namespace },
      spec: { image: 'shop/web:1', port: 8080, ...spec },
    },
  ]);
const specOf = async (kind, name, namespace = 'shop') =>
  (await cluster.client.find({ ...kind, name, namespace }))?.spec;
const denied = async () =>
  (await specOf(KINDS.authorizationPolicy, 'web-default-deny')).rules[0].to[0]
    .operation;

it('registers both clients, and lets nothing in until the tokens are checked', async () => {
  await tenantIn(cluster.client, 'shop', { 'istio-injection': 'enabled' });
  await deploy('shop', {
    ingresses: ['shop.example.com'],
    accessPolicy: { inbound: { rules: [{ application: 'orders' }] } },
    idporten: {
      enabled: true,
      postLogoutRedirectPath: '/bye',
      requestAuthentication: {
        enabled: true,
        ignorePaths: ['/public', '/actuator/info'],
      },
    },
    maskinporten: {
      enabled: true,
      scopes: { consumes: [{ name: 'nav:test/api' }] },
      requestAuthentication: {
        enabled: true,
        secretName: 'own',
        paths: ['/api*'],
      },
    },
  });
  await eventually(async () =>
    expect(await denied()).toEqual({ paths: ['*'] }),
  );
  const [idporten, maskinporten] = await eventually(async () => {
    const specs = await Promise.all(CLIENTS.map(kind => specOf(kind, 'web')));
    expect(specs).not.toContain(undefined);
    return specs;
  });
  expect(idporten).toMatchObject({
    redirectURIs: ['https://shop.example.com/oauth2/callback'],
    postLogoutRedirectURIs: ['https://shop.example.com/bye'],
  });
  const [main] = (await specOf(KINDS.deployment, 'web')).template.spec
    .containers;
  expect(main.envFrom).toEqual(
    [idporten, maskinporten].map(({ secretName: name }) => ({
      secretRef: { name },
    })),
  );
  expect(main.volumeMounts[1]).toEqual({
    name: idporten.secretName,
    mountPath: '/var/run/secrets/skip/idporten',
    readOnly: true,
  });

  await install(
    cluster.client,
    Object.entries({ IDPORTEN: idporten.secretName, MASKINPORTEN: 'own' }).map(
      ([prefix, name]) => ({
        ...KINDS.secret,
        metadata: { name, namespace: 'shop' },
        stringData: {
          [`${prefix}_ISSUER`]: 'https://issuer.example.com',
          [`${prefix}_JWKS_URI`]: 'https://issuer.example.com/jwk',
          [`${prefix}_CLIENT_ID`]: prefix,
        },
      }),
    ),
  );
  await eventually(async () =>
    expect(await denied()).toEqual({
      paths: ['/actuator*'],
      notPaths: ['/actuator/info'],
    }),
  );
  const { jwtRules } = await specOf(
    KINDS.requestAuthentication,
    'web-jwt-authn',
  );
  expect(jwtRules.map(rule => [rule.audiences, rule.fromCookies])).toEqual([
    [['IDPORTEN'], ['BearerToken']],
    [['MASKINPORTEN'], undefined],
  ]);
  const { rules } = await specOf(KINDS.authorizationPolicy, 'web-jwt-auth');
  expect(rules.map(({ to }) => to[0].operation)).toEqual([
    { notPaths: ['/public', '/actuator/info', '/api*'] },
    { paths: ['/api*'] },
  ]);
  expect(
    (await specOf(KINDS.authorizationPolicy, 'web-allow-paths')).rules,
  ).toMatchObject([
    { to: [{ operation: { paths: ['/public', '/actuator/info'] } }] },
    { from: [{ source: { principals: ['cluster.local/ns/shop/sa/orders'] } }] },
  ]);
});

it('does not run one whose tokens no sidecar would check', async () => {
  await tenantIn(cluster.client, 'bare');
  await deploy('bare', {
    idporten: { enabled: true, requestAuthentication: { enabled: true } },
  });
  await eventually(async () => {
    const { status } = await cluster.client.get({
      ...APPLICATION,
      name: 'web',
      namespace: 'bare',
    });
    expect(JSON.stringify(status)).toContain('needs an Istio sidecar');
  });
  expect(await specOf(KINDS.deployment, 'web', 'bare')).toBeUndefined();
});

it('is refused by Berth and by the API server for the same time zones', async () => {
  const zones = [
    'Europe/Oslo',
    'europe/oslo',
    'Asia/Kolkata',
    'Asia/Calcutta',
    'UTC',
    'utc',
    'CET',
    'PST',
    'Etc/GMT+1',
    '+01:00',
    'Local',
    '',
  ];
  for (const timeZone of zones) {
    const cron = { schedule: '0 3 * * *', timeZone };
    const metadata = { name: 'zoned', namespace: 'default' };
    const pod = {
      restartPolicy: 'Never',
      containers: [{ name: 'a', image: 'a' }],
    };
    const spec = {
      ...cron,
      jobTemplate: { spec: { template: { spec: pod } } },
    };
    const byServer = await cluster.client
      .create({ ...KINDS.cronJob, metadata, spec }, { dryRun: true })
      .then(
        () => true,
        () => false,
      );
    const { findings } = readDeployable({
      ...SKIP_JOB,
      metadata,
      spec: { image: 'a', cron },
    });
    expect([timeZone, findings.length === 0]).toEqual([timeZone, byServer]);
  }
});
