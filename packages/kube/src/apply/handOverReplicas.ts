import type { KubeClient } from '../client/KubeClient';
import { refOf } from '../objects/identity';
import type { KubeObject, Live } from '../objects/types';
import { appliedFields } from './drift';

const SCALED_KINDS = ['Deployment', 'StatefulSet'];

function replicasOf(object: KubeObject): number | undefined {
  return (object.spec as { replicas?: number } | undefined)?.replicas;
}

/**
 * When an autoscaler takes over and `replicas` is dropped from a workload, the
 * server resets it to 1. Giving the live count a second manager first keeps it.
 * A count of 0 is not kept: an autoscaler does not wake such a workload.
 */
export async function handOverReplicas(
  client: KubeClient,
  wanted: KubeObject,
  live: Live,
  fieldManager: string,
): Promise<Live> {
  const replicas = replicasOf(live);
  const dropped =
    replicasOf(wanted) === undefined &&
    appliedFields(live, fieldManager)?.['f:spec']?.['f:replicas'];
  if (!SCALED_KINDS.includes(wanted.kind) || !dropped || !replicas) return live;
  const { apiVersion, kind, name, namespace } = refOf(live);
  return client.apply<KubeObject>(
    {
      apiVersion,
      kind,
      metadata: {
        name,
        namespace,
        resourceVersion: live.metadata.resourceVersion,
      },
      spec: { replicas },
    },
    { fieldManager: `${fieldManager}-handover` },
  );
}
