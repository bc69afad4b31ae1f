import { sleep, type KubeObject } from '@berth/kube';
import { eventually, install } from '@berth/local-cluster';
import { KINDS } from '@berth/manifests';
import { inWorkers, range } from '../../harness';
import { podSpec } from '../../tab/scenario';
import type { Probe } from '../Probe';
import { NOISY, type PortalRig } from '../startRig';

const FOLLOWS = 1_000;

/** One user opens log follows, 16 at a time, and reads none. */
export async function follows(rig: PortalRig, probe: Probe): Promise<void> {
  const metadata = { name: 'talker', namespace: NOISY };
  const pod: KubeObject = { ...KINDS.pod, metadata, spec: podSpec };
  await install(rig.cluster.client, [pod]);
  const call = await rig.as(NOISY);
  const log = `/namespaces/${NOISY}/pods/talker/log`;
  await eventually(async () => {
    const reply = await call(log);
    if (!reply.ok) throw new Error(await reply.text());
  });
  const open: Response[] = [];
  await probe.beside('follows', async () => {
    await inWorkers(range(FOLLOWS), async () => {
      const reply = await call(`${log}?follow=true`);
      if (reply.ok) open.push(reply);
      else if (reply.status === 429) await reply.text();
      else throw new Error(await reply.text());
    });
    await sleep(5_000);
  });
  console.log(`follows: ${open.length} of ${FOLLOWS} were let in`);
  for (const { body } of open) await body!.cancel();
}
