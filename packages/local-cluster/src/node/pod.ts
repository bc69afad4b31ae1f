import type { KubeObject, Live } from '@berth/kube';
import type { IPodSpec, IPodStatus } from 'kubernetes-models/v1';

export const NODE_NAME = 'simulated-node';
export const POD = { apiVersion: 'v1', kind: 'Pod' };

/** On a pod, makes its containers fail: `crash-loop`, `out-of-memory` or `image-pull`. */
export const SIMULATE_ANNOTATION = 'berth.dev/simulate';

export type Pod = Live<KubeObject & { spec: IPodSpec; status?: IPodStatus }>;

export function faultOf(pod: Pod): string | undefined {
  return pod.metadata.annotations?.[SIMULATE_ANNOTATION];
}

export function timestamp(ms: number): string {
  return new Date(ms).toISOString().replace(/\.\d+Z$/, 'Z');
}
