import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import {
  coreServices,
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import notificationsPlugin from '@backstage/plugin-notifications-backend';
import { notificationsProcessingExtensionPoint } from '@backstage/plugin-notifications-node';
import { sleep } from '@berth/kube';
import {
  eventually,
  startFaultProxy,
  startPostgres,
} from '@berth/local-cluster';
import { APPLICATION, KINDS } from '@berth/manifests';
import knex from 'knex';
import { tenantIn } from '../../../__testUtils__/applicationFixtures';
import {
  component,
  EVERYTHING_ON,
  paasIsReady,
  startBackend,
  startBerthCluster,
} from '../../../__testUtils__/harness';
import { paas, paasConfig } from '../../../__testUtils__/paasFixtures';
import { ID } from '../../../__testUtils__/workloads';

jest.setTimeout(120_000);

const DELAY_MS = 2_000;
const resources = { limits: { cpu: '100m' } };
const simulate = fault => ({
  podSettings: { annotations: { 'berth.dev/simulate': fault } },
});
const group = (name, member, child = undefined) => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Group',
  metadata: { name, namespace: 'default' },
  relations: [
    { type: 'hasMember', targetRef: `user:default/${member}` },
    ...(child
      ? [{ type: 'parentOf', targetRef: `group:default/${child}` }]
      : []),
  ],
});
const ownedBy = (owner, entity) => ({
  ...entity,
  relations: [{ type: 'ownedBy', targetRef: `group:default/${owner}` }],
});
const entities = [
  group('shop-team', 'shop-dev', 'interns'),
  group('interns', 'intern'),
  group('billing-team', 'billing-dev'),
  ownedBy('billing-team', component('ledger', { [ID]: 'ledger' })),
  ownedBy('shop-team', component('other', { [ID]: 'other' })),
];

let cluster;
let proxy;
let postgres;
let shop;
let replicas = [];
const databases = {};
/** Each time that a processor, such as the one for mail, would send something. */
const sent = [];
/** The plugins that have asked for a database. */
const opened = new Set();

const recorder = createBackendModule({
  pluginId: 'notifications',
  moduleId: 'recorder',
  register: env =>
    env.registerInit({
      deps: { processing: notificationsProcessingExtensionPoint },
      init: async ({ processing }) =>
        processing.addProcessor({
          getName: () => 'Recorder',
          postProcess: async ({ user, payload }) =>
            sent.push(`${user.split('/')[1]}: ${payload.title}`),
        }),
    }),
});
const database = createServiceFactory({
  service: coreServices.database,
  deps: { plugin: coreServices.pluginMetadata },
  factory: ({ plugin }) => ({
    async getClient() {
      opened.add(plugin.getId());
      return databases[plugin.getId()];
    },
  }),
});

const stopReplicas = () =>
  Promise.all(replicas.splice(0).map(({ stop }) => stop()));
async function restart(
  local,
  { features = [notificationsPlugin, recorder], lagMs = 0 } = {},
) {
  await stopReplicas();
  const start = delayMs =>
    startBackend({
      clusters: [{ ...cluster.details, url: proxy.url }],
      berth: {
        clusters: { local },
        notifications: { afterSeconds: delayMs / 1_000 },
      },
      entities,
      features: [database, schedulerServiceFactory, ...features],
    });
  replicas = [await start(DELAY_MS), await start(DELAY_MS + lagMs)];
}

async function inboxOf(user) {
  const reply = await fetch(new URL('notifications', replicas[0].url), {
    headers: {
      Authorization: mockCredentials.user.header(`user:default/${user}`),
    },
  });
  return (await reply.json()).notifications.map(({ payload }) => payload);
}
const hasSent = expected =>
  eventually(() => expect(sent).toEqual(expected), 60_000);
/** Silence can only be shown by waiting out the delay. */
async function staysAt(expected) {
  await sleep(2 * DELAY_MS);
  expect(sent).toEqual(expected);
}

beforeAll(async () => {
  cluster = await startBerthCluster({ objects: [paasConfig()] });
  proxy = await startFaultProxy(cluster);
  postgres = await startPostgres();
  for (const plugin of ['kubernetes', 'notifications']) {
    databases[plugin] = knex({ ...postgres.options, searchPath: [plugin] });
    await databases[plugin].schema.createSchema(plugin);
  }
});
afterAll(async () => {
  await stopReplicas();
  await Promise.all(Object.values(databases).map(db => db.destroy()));
  proxy.stop();
  await Promise.all([cluster.stop(), postgres.stop()]);
});

describe('two replicas with a database', () => {
  const DEGRADED = 'shop-dev: Application shop-dev/web is degraded';
  const RECOVERED = 'shop-dev: Application shop-dev/web has recovered';

  beforeAll(async () => {
    await restart(EVERYTHING_ON);
    await cluster.client.create(paas('shop'));
    await cluster.client.create(
      paas('mill', {}, { annotations: { 'berth.dev/owner': 'billing-team' } }),
    );
    await paasIsReady(cluster.client, 'shop');
    await paasIsReady(cluster.client, 'mill');
    shop = await tenantIn(cluster.client, 'shop-dev');
  });

  it('tell the owning group once, and nobody who may not read there', async () => {
    const mill = await tenantIn(cluster.client, 'mill-dev');
    const broken = { replicas: 1, resources, ...simulate('image-pull') };
    await mill.app('secret-plan', broken);
    await shop.app('web', broken);
    await hasSent([DEGRADED]);
    await staysAt([DEGRADED]);
    expect(await inboxOf('shop-dev')).toEqual([
      expect.objectContaining({
        description: 'Image cannot be pulled, on the cluster local.',
        link: '/applications/local/shop-dev/application/web',
        severity: 'high',
      }),
    ]);
  });

  it('do not tell again after a restart', async () => {
    await restart(EVERYTHING_ON);
    await eventually(async () => {
      const { body } = await replicas[1]
        .as('shop-dev')
        .get('/clusters/local/health');
      expect(body.counts.degraded).toBe(1);
    });
    await staysAt([DEGRADED]);
  });

  it('take an outage for no news, also while it ends kind by kind', async () => {
    proxy.fault = () => 'reset';
    proxy.dropWatches();
    await staysAt([DEGRADED]);
    // The pods are back before the Applications, so that its Deployment seems to stand alone.
    proxy.fault = ({ path }) =>
      path.endsWith('/applications') ? 'reset' : undefined;
    await eventually(async () => {
      const { body } = await replicas[1]
        .as('shop-dev')
        .get('/clusters/local/health?namespace=shop-dev');
      expect(body.items).toMatchObject([
        { type: 'Workload', state: 'degraded' },
      ]);
    }, 60_000);
    await staysAt([DEGRADED]);
    proxy.fault = undefined;
    await staysAt([DEGRADED]);
  });

  it('tell once of the recovery, and of the next incident too', async () => {
    await shop.edit('web', simulate(null));
    await hasSent([DEGRADED, RECOVERED]);
    await staysAt([DEGRADED, RECOVERED]);
    await shop.edit('web', simulate('crash-loop'));
    await hasSent([DEGRADED, RECOVERED, DEGRADED]);
    expect(await inboxOf('shop-dev')).toHaveLength(3);
  });

  it('do not call a deletion a recovery', async () => {
    await cluster.client.delete(shop.ref(APPLICATION, 'web'));
    await eventually(async () =>
      expect(await databases.kubernetes('berth_incidents')).toEqual([]),
    );
    expect(sent).toEqual([DEGRADED, RECOVERED, DEGRADED]);
  });
});

describe('a read-only install', () => {
  const labels = { [ID]: 'ledger' };
  const template = fault => ({
    metadata: { labels, annotations: { 'berth.dev/simulate': fault } },
    spec: { containers: [{ name: 'ledger', image: 'ledger:1' }] },
  });
  const titles = async () =>
    (await inboxOf('billing-dev')).map(({ title }) => title).sort();

  it('watches nothing where notifications are not installed', async () => {
    await restart({}, { features: [] });
    proxy.requests.splice(0);
    await sleep(DELAY_MS);
    expect(proxy.requests.map(({ path }) => path)).toEqual([]);
  });

  it("gives an entity's owner one entry for each piece of news, with no database and no write", async () => {
    await stopReplicas();
    opened.clear();
    proxy.requests.splice(0);
    // Backstage merges by reading and then writing, so it cannot merge two that arrive at once.
    await restart({}, { lagMs: DELAY_MS });
    const books = await tenantIn(cluster.client, 'books');
    await cluster.client.create({
      ...KINDS.deployment,
      metadata: { name: 'ledger', namespace: 'books', labels },
      spec: {
        selector: { matchLabels: labels },
        template: template('image-pull'),
      },
    });
    const degraded = 'Deployment books/ledger is degraded';
    const ofLedger = () => sent.filter(line => line.includes('ledger'));
    await eventually(() =>
      expect(ofLedger()).toEqual(Array(2).fill(`billing-dev: ${degraded}`)),
    );
    expect(await inboxOf('billing-dev')).toEqual([
      expect.objectContaining({
        title: degraded,
        link: '/catalog/default/component/ledger/kubernetes',
      }),
    ]);

    await books.patch(KINDS.deployment, 'ledger', {
      spec: { template: template(null) },
    });
    await eventually(() => expect(ofLedger()).toHaveLength(4));
    expect(await titles()).toEqual([
      'Deployment books/ledger has recovered',
      degraded,
    ]);
    expect([...opened]).toEqual(['notifications']);
    expect(
      proxy.requests
        .filter(({ method }) => method !== 'GET')
        .map(({ path }) => path)
        .filter(path => !path.endsWith('/selfsubjectaccessreviews')),
    ).toEqual([]);
  });
});
