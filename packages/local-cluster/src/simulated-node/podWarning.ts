import { refOf } from '@berth/kube';
import type { MissingConfig } from './missingConfig';
import { faultOf, NODE_NAME, pullErrorOf, timestamp, type Pod } from './pod';

/** The Event that a kubelet would write about the pod's fault, if it has one. */
export function podWarning(
  pod: Pod,
  missing: MissingConfig | undefined,
  now: number,
) {
  const [reason, message] = describe(pod, missing) ?? [];
  if (!reason) return undefined;
  const { name, namespace, uid } = pod.metadata;
  return {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { generateName: `${name.slice(0, 50)}-event-`, namespace },
    involvedObject: {
      ...refOf(pod),
      uid,
      fieldPath: missing?.volume
        ? undefined
        : `spec.containers{${pod.spec.containers[0].name}}`,
    },
    source: { component: 'kubelet', host: NODE_NAME },
    type: 'Warning',
    reason,
    message,
    count: 1,
    firstTimestamp: timestamp(now),
    lastTimestamp: timestamp(now),
  };
}

function describe(
  pod: Pod,
  missing: MissingConfig | undefined,
): [reason: string, message: string] | undefined {
  if (missing?.volume)
    return [
      'FailedMount',
      `MountVolume.SetUp failed for volume "${missing.volume}" : ${missing.message}`,
    ];
  if (missing) return ['Failed', `Error: ${missing.message}`];
  const [{ name, image }] = pod.spec.containers;
  const probe = 'probe failed: HTTP probe failed with statuscode: 404';
  switch (faultOf(pod)) {
    case 'image-pull':
      return [
        'Failed',
        `Failed to pull image "${image}": ${pullErrorOf(image)}`,
      ];
    case 'crash-loop':
    case 'out-of-memory':
      return ['BackOff', `Back-off restarting failed container ${name}`];
    case 'failing-readiness':
      return ['Unhealthy', `Readiness ${probe}`];
    case 'failing-liveness':
      return ['Unhealthy', `Liveness ${probe}`];
    default:
      return undefined;
  }
}
