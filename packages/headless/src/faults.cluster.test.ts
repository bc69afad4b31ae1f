import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, startPostgres } from '@berth/local-cluster';
import { GENERATOR, HEADLESS, startRelease } from './__testUtils__/release';

jest.setTimeout(180_000);

// The Lease's own times set the bound: 15 s, and two looks 2 s apart. The quick set shares its cores, so it sets none.
const TAKEOVER_MS = process.env.BERTH_FAULTS === 'full' ? 20_000 : Infinity;

let release;
let postgres;
beforeAll(async () => {
  [release, postgres] = await Promise.all([startRelease(), startPostgres()]);
});
afterAll(async () => {
  await release.stop();
  await postgres.stop();
});

it('has one of two backends write, and the other take over from a killed one, with no short list meanwhile', async () => {
  await release.helm('install', {
    ...HEADLESS,
    ...GENERATOR,
    controllers: { paas: { mode: 'active' } },
  });
  const {
    client,
    connection: { database: _, ...connection },
  } = postgres.options;
  const start = () => release.run({ database: { client, connection } });
  const first = await start();
  await eventually(async () =>
    expect((await first.report()).leader.isThisReplica).toBe(true),
  );
  const second = await start();
  await release.addSampleProjects();
  await release.sh(
    'kubectl wait paas --all --for=condition=Ready --timeout=60s',
  );
  expect(await first.metrics()).toContain(
    'berth_reconcile_duration_seconds_count',
  );
  expect(await second.metrics()).not.toContain(
    'berth_reconcile_duration_seconds_count',
  );

  const { spec: held } = await release.read(
    'Lease',
    'berth',
    'coordination.k8s.io/v1',
  );
  await first.program.stop(0);
  const killedAt = Date.now();
  await release.sh(
    `kubectl patch paas/shop --type=merge -p '{"spec":{"namespaces":{"later":{}}}}'`,
  );
  const lists = new Set();
  let restarted;
  const restarting = start().then(backend => (restarted = backend));
  while (
    !(await release.cluster.client.find({
      apiVersion: 'v1',
      kind: 'Namespace',
      name: 'shop-later',
    }))
  ) {
    for (const backend of [second, restarted])
      if (backend) lists.add(String(await backend.generate('argocd')));
    await sleep(100);
  }
  await restarting;
  expect([...lists].filter(list => !/^5\d\d$/.test(list))).toEqual(['shop']);

  const { spec } = await release.read(
    'Lease',
    'berth',
    'coordination.k8s.io/v1',
  );
  expect(spec.holderIdentity).not.toBe(held.holderIdentity);
  expect(Date.parse(spec.acquireTime) - killedAt).toBeLessThan(TAKEOVER_MS);
});
