import type { KubeObject, Live } from '@berth/kube';
import type { IPodSpec, IPodStatus } from 'kubernetes-models/v1';

export const NODE_NAME = 'simulated-node';

/**
 * On a pod, gives its containers a fault: `crash-loop`, `out-of-memory`,
 * `image-pull`, `failing-readiness`, `failing-liveness` or `high-cpu`.
 */
export const SIMULATE_ANNOTATION = 'berth.dev/simulate';

/** On a pod, the first line of its containers' logs. */
export const LOG_ANNOTATION = 'berth.dev/simulate-log';

export type Pod = Live<KubeObject & { spec: IPodSpec; status?: IPodStatus }>;

export function faultOf(pod: Pod): string | undefined {
  return pod.metadata.annotations?.[SIMULATE_ANNOTATION];
}

export function timestamp(ms: number): string {
  return new Date(ms).toISOString().replace(/\.\d+Z$/, 'Z');
}

/** As containerd reports a tag that the registry lacks. */
export const pullErrorOf = (image?: string) =>
  `rpc error: code = NotFound desc = failed to pull and unpack image "${image}": failed to resolve reference "${image}": ${image}: not found`;
