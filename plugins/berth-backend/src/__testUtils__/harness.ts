import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import {
  mockCredentials,
  mockServices,
  startTestBackend,
} from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { eventually, startLocalCluster } from '@berth/local-cluster';
import { crdManifests, PAAS, readManifests } from '@berth/manifests';
import knex from 'knex';
import supertest from 'supertest';
import { berthPlugin } from '../plugin';
import { checkReplies } from './checkReplies';
import { readableMetrics } from './readableMetrics';
import { KEYS, keySecret } from './sealing';

const GROUPS = {
  'platform-admin': 'platform-team',
  'shop-dev': 'shop-team',
  'shop-viewer': 'shop-viewers',
  'billing-dev': 'billing-team',
  ines: ['all-staff', 'shop-team', 'auditors'],
  omar: ['all-staff', 'shop-team'],
  wen: ['all-staff', 'mill-team'],
};
export const EVERYTHING_ON = {
  selfService: true,
  controllers: { paas: { mode: 'active' }, applications: { mode: 'active' } },
};

// eslint-disable-next-line no-restricted-syntax -- tests run from the source
export const inRepository = path => resolve(__dirname, '../../../..', path);

export const manifestsIn = path =>
  readManifests(readFileSync(inRepository(path)), path);

/** A cluster with Berth's CRDs and roles. `details` reaches it as Berth's ServiceAccount. */
export async function startBerthCluster(options = {}) {
  const objects = [
    ...crdManifests(),
    ...manifestsIn('deploy/rbac.yaml'),
    ...manifestsIn('examples/demo/access.yaml'),
    keySecret({ current: KEYS }),
    ...(options.objects ?? []),
  ];
  const cluster = await startLocalCluster({
    standIns: false,
    ...options,
    objects,
  });
  return { ...cluster, details: await cluster.entryFor() };
}

const userInfo = createServiceFactory({
  service: coreServices.userInfo,
  deps: {},
  factory: () => ({
    async getUserInfo({ principal: { userEntityRef } }) {
      const groups = [GROUPS[userEntityRef.split('/')[1]] ?? []].flat();
      return {
        userEntityRef,
        ownershipEntityRefs: [
          userEntityRef,
          ...groups.map(group => `group:default/${group}`),
        ],
      };
    },
  }),
});

/** The plugin in a real backend. `as(user)` calls its routes; `as()` does so with a service token. */
export async function startBackend({
  backend: ofBackend,
  clusters = [],
  kubernetes,
  berth,
  integrations,
  entities = [],
  features = [],
}) {
  const data = {
    app: { baseUrl: 'http://127.0.0.1' },
    backend: { listen: { host: '127.0.0.1' }, ...ofBackend },
    kubernetes: {
      serviceLocatorMethod: { type: 'multiTenant' },
      clusterLocatorMethods: [{ type: 'config', clusters }],
      ...kubernetes,
    },
    berth,
    integrations,
  };
  // Backstage never closes a SQLite pool, whose timer then keeps the Jest worker alive.
  const database = knex({
    client: 'better-sqlite3',
    connection: ':memory:',
    useNullAsDefault: true,
  });
  const { factory, reconciles, isIdle } = readableMetrics();
  const services = [factory, mockServices.database.factory({ knex: database })];
  const backend = await startTestBackend({
    features: [
      berthPlugin,
      checkReplies,
      userInfo,
      mockServices.rootConfig.factory({ data }),
      catalogServiceMock.factory({ entities }),
      ...services.filter(
        ({ service }) => !features.some(own => own.service === service),
      ),
      ...features,
    ],
  });
  const url = `http://127.0.0.1:${backend.server.port()}/api/kubernetes`;
  const withHeader = header =>
    supertest.agent(url).set('Authorization', header);
  return {
    url,
    withHeader,
    as: user =>
      withHeader(
        user
          ? mockCredentials.user.header(`user:default/${user}`)
          : mockCredentials.service.header(),
      ),
    isIdle,
    /** Waits until the controller has ended this many reconciles since it started, and none is due. */
    rests: (count = 0, controller = undefined) =>
      eventually(() => {
        expect(reconciles(controller)).toBeGreaterThanOrEqual(count);
        expect(isIdle()).toBe(true);
      }),
    stop: () => backend.stop().finally(() => database.destroy()),
  };
}

export const component = (name, annotations) => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: { name, namespace: 'default', annotations },
});

/** Waits until the resource's `Ready` condition is about its current generation and matches. */
export function readyIs(client, ref, expected) {
  return eventually(async () => {
    const { metadata, status } = await client.get(ref);
    expect(
      status?.conditions?.find(({ type }) => type === 'Ready'),
    ).toMatchObject({ observedGeneration: metadata.generation, ...expected });
  });
}

export const paasIsReady = (client, name) =>
  readyIs(client, { ...PAAS, name }, { status: 'True' });
