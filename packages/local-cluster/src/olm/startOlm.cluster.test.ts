import { eventually } from '../eventually';
import { startLocalCluster } from '../startLocalCluster';
import { COPIED_FROM, CSV, SUBSCRIPTION } from './kinds';
import { PACKAGES_VERSION } from './servePackages';

let cluster;
beforeAll(async () => {
  cluster = await startLocalCluster({ olm: {} });
});
afterAll(() => cluster.stop());

it('serves the sample packages, and installs one with its dependency for every namespace', async () => {
  const { client } = cluster;
  const { items } = await eventually(() =>
    client.list(
      { apiVersion: PACKAGES_VERSION, kind: 'PackageManifest' },
      { namespace: 'default' },
    ),
  );
  expect(items.map(({ metadata }) => metadata.name)).toContain('queue');
  await client.create({
    ...SUBSCRIPTION,
    metadata: { name: 'queue', namespace: 'operators' },
    spec: { name: 'queue', source: 'samples', sourceNamespace: 'olm' },
  });
  await eventually(async () =>
    expect(
      (await client.list(CSV, { namespace: 'default' })).items,
    ).toMatchObject(
      ['queue.v1.0.0', 'signer.v1.0.0'].map(name => ({
        metadata: { name, labels: { [COPIED_FROM]: 'operators' } },
        status: { phase: 'Succeeded', reason: 'Copied' },
      })),
    ),
  );
});
