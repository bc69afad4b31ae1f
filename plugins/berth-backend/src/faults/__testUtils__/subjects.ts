import { APPLICATION, PAAS, PAAS_NS } from '@berth/manifests';
import fc from 'fast-check';
import { paas, paasConfig } from '../../__testUtils__/paasFixtures';
import { seal } from '../../__testUtils__/sealing';

// A subject is a kind with its controller. `first`, `second` and `bad` give a spec for a tenant's name, and `random` draws such functions.

export const SHARED = [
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

const applicationSubject = {
  kind: APPLICATION,
  controller: 'applications',
  around: inNamespace,
  first: () => ({
    ...web,
    replicas: { min: 2, max: 3 },
    env: [{ name: 'A', value: '1' }],
  }),
  second: () => ({ ...web, image: 'registry.example.com/web:2', replicas: 1 }),
  bad: () => ({ ...web, image: 'NOT AN IMAGE' }),
  random: some({
    replicas: oneOf(0, 1, { min: 1, max: 2 }),
    env: oneOf([{ name: 'A', value: '1' }], [{ name: 'B', value: '2' }]),
    port: oneOf(80, 9090),
  }).map(spec => () => ({ ...web, ...spec })),
};

export const SUBJECTS = [paasSubject, paasNsSubject, applicationSubject].map(
  subject => ({ ...subject, title: subject.kind.kind }),
);
