import { refOf } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import { timed } from '../harness';
import { LEASE } from '../objects';
import type { Backend } from '../startBackend';
import { until, type Fleet } from './Fleet';

/** From an edit of a finished Application until its Deployment has the new image. */
function editMs(
  { cluster: { client }, ready }: Fleet,
  image: string,
): Promise<number> {
  const [app] = ready.values();
  return timed(async () => {
    await client.patch(refOf(app), {
      type: 'merge',
      body: { spec: { image } },
    });
    await until(async () => {
      const { spec } = await client.get({
        ...refOf(app),
        ...KINDS.deployment,
      });
      return JSON.stringify(spec).includes(image);
    });
  });
}

/** The clock starts when Berth takes the Lease, so it includes filling the cache. */
export async function converge(fleet: Fleet, start: () => Promise<Backend>) {
  const { apps, cluster, ready } = fleet;
  const starting = start();
  try {
    await Promise.race([starting, until(() => cluster.client.find(LEASE))]);
    const edits: number[] = [];
    const ms = await timed(async () => {
      for (const part of [0.2, 0.5, 0.8]) {
        await until(() => ready.size >= apps.length * part);
        edits.push(
          await editMs(fleet, `registry.example.com/team/app:${part}`),
        );
      }
      await until(() => ready.size === apps.length);
    });
    return { ms, edits };
  } finally {
    await (await starting).stop();
  }
}
