import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mockServices } from '@backstage/backend-test-utils';
import {
  eventually,
  startFaultProxy,
  startPostgres,
} from '@berth/local-cluster';
import { PAAS } from '@berth/manifests';
import knex from 'knex';
import { startBackend, startBerthCluster } from '../../__testUtils__/harness';
import { editPaas, paasConfig } from '../../__testUtils__/paasFixtures';
import {
  project,
  REQUESTS,
  requestsOf,
} from '../../__testUtils__/projectRequests';

async function startSqlite() {
  const folder = mkdtempSync(join(tmpdir(), 'berth-sqlite-'));
  return {
    options: {
      client: 'better-sqlite3',
      connection: { filename: join(folder, 'db') },
      useNullAsDefault: true,
    },
    stop: () => rmSync(folder, { recursive: true }),
  };
}

let cluster;
let proxy;
beforeAll(async () => {
  cluster = await startBerthCluster({ objects: [paasConfig()] });
  proxy = await startFaultProxy(cluster);
});
afterAll(async () => {
  proxy.stop();
  await cluster.stop();
});

const stored = name => cluster.client.find({ ...PAAS, name });
const statesOf = ({ history }) => history.map(({ state }) => state);

describe.each([
  ['SQLite', startSqlite, 'lite', 'shop-dev', 'shop-team'],
  ['PostgreSQL', startPostgres, 'pg', 'billing-dev', 'billing-team'],
])('two replicas on %s', (_name, startDatabase, prefix, user, owner) => {
  const LARGE = { quota: { 'limits.cpu': '8' } };
  let database;
  let db;
  let replicas;
  let a;
  let b;

  const startReplicas = async () => {
    const projects = {
      approvers: ['platform-team'],
      autoApprove: { maxTotal: { 'limits.cpu': 3 } },
    };
    const start = () =>
      startBackend({
        clusters: [{ ...cluster.details, url: proxy.url }],
        berth: { clusters: { local: { selfService: true, projects } } },
        features: [mockServices.database.factory({ knex: db })],
      });
    replicas = [await start(), await start()];
    [a, b] = replicas.map(requestsOf);
  };
  const stopReplicas = () => Promise.all(replicas.map(({ stop }) => stop()));
  const large = name => project(`${prefix}-${name}`, LARGE, owner);

  beforeAll(async () => {
    database = await startDatabase();
    db = knex(database.options);
    await startReplicas();
  });
  afterAll(async () => {
    await stopReplicas();
    await db.destroy();
    await database.stop();
  });

  it("keep the policy's total when small requests come at once", async () => {
    const sent = await Promise.all(
      [a, b, a, b].map((api, at) =>
        api.create(user, project(`${prefix}-small${at}`, {}, owner)),
      ),
    );
    const waiting = sent.filter(({ state }) => state === 'pending');
    expect(waiting.length).toBeGreaterThanOrEqual(3);
    for (const { waitsBecause } of waiting)
      expect(waitsBecause.join()).toContain('of limits.cpu in all, above 3');
  });

  it('store one request for a double click', async () => {
    const input = { action: 'create', manifest: large('double') };
    const replies = await Promise.all([
      a.send(user, input),
      b.send(user, input),
    ]);
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
  });

  it('count one of many approvals at once', async () => {
    const request = await a.create(user, large('race'));
    const replies = await Promise.all(
      [a, b, a, b].map(api => api.approve(request)),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([
      200, 409, 409, 409,
    ]);
    expect(statesOf(await b.read(request))).toEqual([
      'pending',
      'approved',
      'applied',
    ]);
    expect((await stored(`${prefix}-race`)).metadata.generation).toBe(1);
  });

  it('let either the approval or the withdrawal win', async () => {
    const request = await a.create(user, large('either'));
    const [approval, withdrawal] = await Promise.all([
      a.approve(request),
      b.withdraw(request, user),
    ]);
    expect([approval.status, withdrawal.status].sort()).toEqual([200, 409]);
    expect(Boolean(await stored(`${prefix}-either`))).toBe(approval.ok);
  });

  it('make one Paas after a stop before the write, and after one just past it', async () => {
    const written = await a.create(user, large('written'));
    const row = () => db('berth_project_requests').where({ id: written.id });
    const [pending] = await row();
    await a.approve(written).expect(200);
    const { metadata } = await stored(written.project);

    const unwritten = await a.create(user, large('unwritten'));
    proxy.fault = ({ method, path }) =>
      method === 'POST' && path.endsWith('/paas') ? 'reset' : undefined;
    expect((await a.approve(unwritten)).body).toMatchObject({
      state: 'approved',
      delay: expect.any(String),
    });
    await stopReplicas();
    // The database is as a crash between the write and its record leaves it.
    await row().update({ ...pending, state: 'approved' });
    expect(await stored(unwritten.project)).toBeUndefined();
    proxy.fault = undefined;

    await startReplicas();
    await eventually(async () => {
      for (const request of [written, unwritten])
        expect(
          statesOf(await b.read(request)).filter(state => state === 'applied'),
        ).toHaveLength(1);
    });
    expect((await stored(written.project)).metadata).toEqual(metadata);
    expect((await stored(unwritten.project)).metadata.generation).toBe(1);
  });

  it('end in a conflict when the Paas changed meanwhile, and overwrite nothing', async () => {
    const name = `${prefix}-race`;
    const quota = cpu => ({ quota: { 'limits.cpu': cpu } });
    const { body: request } = await a
      .send(user, await a.changeOf(name, quota('9'), user))
      .expect(201);
    await editPaas(cluster.client, name, quota('5'));
    expect((await b.approve(request)).body.state).toBe('conflict');
    expect((await stored(name)).spec).toMatchObject(quota('5'));
  });

  it('page and search the requests, with the search as plain text', async () => {
    const list = async query =>
      (await replicas[0].as(user).get(REQUESTS).query(query).expect(200)).body;
    const all = await list({});
    expect(await list({ offset: 2, limit: 3 })).toEqual({
      items: all.items.slice(2, 5),
      total: all.total,
    });
    expect(all.items[0].state).toBe('pending');
    expect((await list({ search: 'RACE conflict' })).total).toBe(1);
    for (const search of ['%', 'r_ce', "'", '\0', '!'])
      expect((await list({ search })).total).toBe(0);
  });

  it('can take the migration back', async () => {
    await stopReplicas();
    replicas = [];
    // eslint-disable-next-line no-restricted-syntax -- tests run from the source
    await db.migrate.rollback({
      directory: join(__dirname, '../../../migrations'),
    });
    expect(await db.schema.hasTable('berth_project_requests')).toBe(false);
  });
});
