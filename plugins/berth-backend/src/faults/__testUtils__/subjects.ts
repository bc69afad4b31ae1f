import {
  APP,
  APPLICATION,
  PAAS,
  PAAS_NS,
  ROUTING,
  SKIP_JOB,
} from '@berth/manifests';
import fc from 'fast-check';
import { paas, paasConfig } from '../../__testUtils__/paasFixtures';
import { seal } from '../../__testUtils__/sealing';

// A subject is a kind with its controller. `first`, `second` and `bad` give a spec for a tenant's name, and `random` draws such functions.

export const SHARED = [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'istio-system' } },
  paasConfig({
    capabilities: {
      ci: {
        quotas: { defaults: { 'limits.cpu': '1' } },
        default_permissions: { runner: ['view'] },
      },
      logs: {
        quotas: {
          clusterwide: true,
          ratio: 1,
          defaults: { 'limits.cpu': '1' },
        },
      },
    },
  }),
];

const some = fields => fc.record(fields, { requiredKeys: [] });
const oneOf = fc.constantFrom;
const inNamespace = name => [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name } },
];
const REPOSITORY = 'ssh://git@git.example.com/shop.git';

const paasSubject = {
  kind: PAAS,
  controller: 'paas',
  namespace: () => undefined,
  first: name => ({
    quota: { 'limits.cpu': '2' },
    namespaces: { dev: {}, test: {} },
    groups: {
      team: { query: 'team' },
      guests: { users: ['ada'], roles: ['view'] },
    },
    capabilities: { ci: {} },
    secrets: { [REPOSITORY]: seal(name, 'key') },
  }),
  second: () => ({
    quota: { 'limits.cpu': '4' },
    namespaces: { dev: {} },
    groups: { team: { query: 'others' } },
    capabilities: { logs: {} },
  }),
  bad: () => ({ quota: { 'limits.cpu': '1' }, capabilities: { unknown: {} } }),
  random: some({
    quota: oneOf({ 'limits.cpu': '1' }, { 'limits.memory': '2Gi', pods: '10' }),
    namespaces: some({ dev: oneOf({}, { groups: ['team'] }), prod: oneOf({}) }),
    capabilities: some({ ci: oneOf({}, { quota: { 'limits.cpu': '3' } }) }),
    groups: some({
      guests: oneOf(
        { users: ['ada'] },
        { users: ['bo', 'cy'], roles: ['view'] },
      ),
    }),
    secret: oneOf('one', 'two'),
  }).map(({ secret, groups, ...spec }) => name => ({
    quota: { 'limits.cpu': '2' },
    ...spec,
    groups: { team: { query: 'team' }, ...groups },
    secrets: secret && { [REPOSITORY]: seal(name, secret) },
  })),
};

const paasNsSubject = {
  kind: PAAS_NS,
  controller: 'paas',
  namespace: name => `${name}-dev`,
  around: name => [
    paas(name, {
      groups: {
        team: { query: 'team' },
        guests: { query: 'guests', roles: ['view'] },
      },
    }),
  ],
  first: name => ({ secrets: { [REPOSITORY]: seal(name, 'key') } }),
  second: () => ({ groups: ['guests'] }),
  bad: () => ({ secrets: { [REPOSITORY]: btoa('not sealed') } }),
  random: some({
    groups: oneOf(['team'], ['guests']),
    secret: oneOf('one', 'two'),
  }).map(({ secret, groups }) => name => ({
    groups,
    secrets: secret && { [REPOSITORY]: seal(name, secret) },
  })),
};

const web = { image: 'registry.example.com/web:1', port: 8080 };

const POLICIES = [
  { inbound: { rules: [{ application: 'caller' }] } },
  { outbound: { external: [{ host: 'api.example.com' }] } },
];

const applicationSubject = {
  kind: APPLICATION,
  controller: 'applications',
  around: inNamespace,
  first: name => ({
    ...web,
    replicas: { min: 2, max: 3 },
    env: [{ name: 'A', value: '1' }],
    ingresses: [`${name}.example.com`],
    accessPolicy: POLICIES[1],
    prometheus: { port: 8080 },
  }),
  second: () => ({
    ...web,
    image: 'registry.example.com/web:2',
    replicas: 1,
    accessPolicy: POLICIES[0],
  }),
  bad: () => ({ ...web, image: 'NOT AN IMAGE' }),
  random: some({
    replicas: oneOf(0, 1, 2, { min: 1, max: 2 }),
    env: oneOf([{ name: 'A', value: '1' }], [{ name: 'B', value: '2' }]),
    port: oneOf(80, 9090),
    enablePDB: fc.boolean(),
    strategy: oneOf({ type: 'Recreate' }, { type: 'RollingUpdate' }),
    liveness: oneOf({ path: '/live', port: 8080 }),
    filesFrom: oneOf([{ emptyDir: 'cache', mountPath: '/cache' }]),
    labels: oneOf({ tier: 'front' }, { team: 'shop' }),
    podSettings: oneOf(
      { annotations: { note: 'one' } },
      { terminationGracePeriodSeconds: 5 },
    ),
    accessPolicy: oneOf(...POLICIES),
    hosts: fc.subarray(['www', 'api']),
  }).map(({ hosts, ...spec }) => name => ({
    ...web,
    ...spec,
    ingresses: hosts?.map(host => `${host}.${name}.example.com`),
  })),
};

// It never falls due, so that no run is part of the state.
const nightly = {
  image: web.image,
  cron: { schedule: '0 3 * * *', suspend: true },
};

const skipJobSubject = {
  kind: SKIP_JOB,
  // Until its first run.
  ready: 'Unknown',
  controller: 'applications',
  around: inNamespace,
  first: () => ({
    ...nightly,
    accessPolicy: POLICIES[1],
    prometheus: { port: 8080 },
  }),
  second: () => ({
    ...nightly,
    cron: { schedule: '0 4 * * *', suspend: true },
  }),
  bad: () => ({ ...nightly, cron: { schedule: 'at three' } }),
  random: some({
    cron: oneOf(
      { schedule: '5 4 * * 1', suspend: true },
      { ...nightly.cron, startingDeadlineSeconds: 60 },
    ),
    accessPolicy: oneOf(POLICIES[1]),
    prometheus: oneOf({ port: 8080 }),
  }).map(spec => () => ({ ...nightly, ...spec })),
};

const routes = (...targets) =>
  targets.map(targetApp => ({ pathPrefix: `/${targetApp}`, targetApp }));

const routingSubject = {
  kind: ROUTING,
  controller: 'applications',
  around: namespace => [
    ...inNamespace(namespace),
    ...['front', 'back'].map(name => ({
      ...APPLICATION,
      metadata: { name, namespace },
      spec: { ...web, replicas: 0 },
    })),
  ],
  first: name => ({
    hostname: `${name}.example.com`,
    routes: routes('back', 'front'),
  }),
  second: name => ({
    hostname: `${name}.example.com`,
    routes: routes('front'),
  }),
  bad: name => ({ hostname: `${name}.example.com`, routes: routes('missing') }),
  random: fc
    .tuple(
      fc.shuffledSubarray(['front', 'back'], { minLength: 1 }),
      fc.boolean(),
    )
    .map(([targets, redirectToHTTPS]) => name => ({
      hostname: `${name}.example.com`,
      routes: routes(...targets),
      redirectToHTTPS,
    })),
};

// A namespace has no conditions, and cannot be invalid. Its labels stand for a spec.
const baselineSubject = {
  kind: { apiVersion: 'v1', kind: 'Namespace' },
  controller: 'applications',
  namespace: () => undefined,
  byLabels: true,
  first: () => ({ 'berth.dev/baseline': 'true' }),
  second: () => ({ 'berth.dev/baseline': 'false' }),
};

const layer = (kind, name) => namespace => ({
  extraConfigs: [{ kind, name, namespace }],
});

const appSubject = {
  kind: APP,
  controller: 'layeredConfig',
  around: namespace => [
    ...inNamespace(namespace),
    ...['one', 'two'].flatMap(name => [
      {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name, namespace },
        data: { values: `{ a: ${name}, ${name}: 1 }` },
      },
      {
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name, namespace },
        stringData: { values: `key: ${name}` },
      },
    ]),
  ],
  first: layer('secret', 'one'),
  second: layer('configMap', 'two'),
  bad: layer('configMap', 'missing'),
  random: fc
    .uniqueArray(
      fc.record({
        kind: oneOf('configMap', 'secret'),
        name: oneOf('one', 'two'),
        priority: oneOf(25, 150),
      }),
      { selector: ({ kind, name }) => kind + name },
    )
    .map(layers => namespace => ({
      extraConfigs: layers.map(entry => ({ ...entry, namespace })),
    })),
};

export const SUBJECTS = [
  paasSubject,
  paasNsSubject,
  applicationSubject,
  skipJobSubject,
  routingSubject,
  baselineSubject,
  appSubject,
].map(subject => ({ ...subject, title: subject.kind.kind }));
