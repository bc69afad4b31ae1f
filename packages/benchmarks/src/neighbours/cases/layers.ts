import { sleep, type KubeClient } from '@berth/kube';
import { install } from '@berth/local-cluster';
import { inWorkers, range } from '../../harness';
import { report } from '../../report';
import { appsReach, appWithLayer, largeValues } from '../objects';
import { binding, namespaceNamed } from '../../objects';
import type { Probe } from '../Probe';
import { NOISY, type PortalRig, type Rig } from '../startRig';

const MIB = 2 ** 20;

/** Applies Apps of 0.9 MB together, as a GitOps sync does, and waits until all are merged. */
async function sync(client: KubeClient, prefix: string, namespaces: string[]) {
  await inWorkers(
    [...namespaces.entries()],
    async ([at, namespace]) => {
      const name = `${prefix}${at}`;
      for (const object of appWithLayer({ name, namespace }, largeValues(name)))
        await client.create(object);
    },
    4,
  );
  const count = namespaces.length;
  await appsReach(client, { prefix, count, status: 'values-merged' });
}

/** Eight previews at once by a member and eight by a user who may only read, then the values; twice over. */
export async function previews(rig: PortalRig, probe: Probe): Promise<void> {
  const { client } = rig.cluster;
  await install(client, [binding('reader', 'view', { namespace: NOISY })]);
  await sync(client, 'preview', [NOISY]);
  const [writer, reader] = await Promise.all([NOISY, 'reader'].map(rig.as));
  const app = `/apps/${NOISY}/preview0`;
  const layer = `${app}/layers/ConfigMap/${NOISY}/preview0`;
  const { resourceVersion } = await (await writer(layer)).json();
  const bodies = range(16).map(at =>
    JSON.stringify({ text: largeValues(`edit${at}`), resourceVersion }),
  );
  const statuses: number[] = [];
  let valuesBytes = 0;
  await probe.beside('previews', async () => {
    for (const round of [bodies.slice(0, 8), bodies.slice(8)]) {
      await Promise.all(
        round.flatMap(body =>
          [writer, reader].map(async call => {
            const reply = await call(`${layer}?dryRun=true`, {
              method: 'PUT',
              body,
            });
            await reply.arrayBuffer();
            statuses.push(reply.status);
          }),
        ),
      );
      const values = await writer(`${app}/values`);
      if (!values.ok) throw new Error(await values.text());
      valuesBytes = (await values.arrayBuffer()).byteLength;
    }
  });
  if (!statuses.includes(200)) throw new Error(`No preview: ${statuses}`);
  const counts = [...Map.groupBy(statuses, status => status)].map(
    ([status, all]) => `${all.length} of ${status}`,
  );
  console.log(
    `previews: ${counts.join(', ')}; the values reply has ${Math.round(valuesBytes / 1000)} kB`,
  );
}

export async function fortyApps(rig: PortalRig, probe: Probe): Promise<void> {
  await probe.beside('sync', () =>
    sync(rig.cluster.client, 'sync', Array(40).fill(NOISY)),
  );
}

/** In five namespaces, so that every worker has work. */
export async function fiftyLayers(rig: Rig, probe: Probe): Promise<void> {
  const { client } = rig.cluster;
  const namespaces = range(50).map(at => `team-${at % 5}`);
  await install(client, [...new Set(namespaces)].map(namespaceNamed));
  const before = await rig.vitals('collected');
  await probe.beside('headless at rest', () => sleep(2_000));
  const peakBytes = await probe.beside('layers', () =>
    sync(client, 'layer', namespaces),
  );
  report(
    'layers, the most MiB that the headless backend and its workers had',
    peakBytes / MIB,
    { atMost: 1024 },
  );
  const { heapBytes } = await rig.vitals('collected');
  console.log(
    `layers: the heap held ${Math.round(before.heapBytes / MIB)} MiB before, and ${Math.round(heapBytes / MIB)} MiB after`,
  );
}
