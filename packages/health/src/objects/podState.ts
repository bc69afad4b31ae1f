import type { IContainerStatus } from 'kubernetes-models/v1';
import type { HealthReport } from './HealthReport';
import type { Item, Pod } from './types';

const STARTING = ['ContainerCreating', 'PodInitializing'];

export const SEVERITY: Record<HealthReport['level'], number> = {
  broken: 3,
  warning: 2,
  waiting: 1,
  ok: 0,
};

export function conditionOf<Condition extends { type: string }>(
  object: { status?: { conditions?: Condition[] } },
  type: string,
): Condition | undefined {
  return object.status?.conditions?.find(condition => condition.type === type);
}

export function statusesOf({ status }: Pod): IContainerStatus[] {
  return [
    ...(status?.initContainerStatuses ?? []),
    ...(status?.containerStatuses ?? []),
  ];
}

export function containersOf({ spec }: Pod) {
  return [...(spec?.containers ?? []), ...(spec?.initContainers ?? [])];
}

export function restartsOf(pod: Pod): number {
  return statusesOf(pod).reduce((sum, status) => sum + status.restartCount, 0);
}

/** Neither finished nor on its way out. */
export function isActive({ metadata, status }: Pod): boolean {
  return (
    !metadata.deletionTimestamp &&
    status?.phase !== 'Succeeded' &&
    status?.phase !== 'Failed'
  );
}

export function isReady(pod: Pod): boolean {
  return isActive(pod) && conditionOf(pod, 'Ready')?.status === 'True';
}

/** The word that `kubectl get pods` would show. */
export function podState(pod: Pod): HealthReport {
  const { metadata, status = {} } = pod;
  if (metadata.deletionTimestamp)
    return { level: 'waiting', text: 'Terminating' };
  if (status.phase === 'Succeeded') return { level: 'ok', text: 'Completed' };
  if (isReady(pod)) return { level: 'ok', text: 'Running' };

  const fault = statusesOf(pod)
    .map(({ state }) =>
      state?.terminated?.exitCode
        ? (state.terminated.reason ?? 'Error')
        : state?.waiting?.reason,
    )
    .find(reason => reason && !STARTING.includes(reason));
  if (status.phase === 'Failed')
    return { level: 'broken', text: status.reason ?? fault ?? 'Failed' };
  if (fault) return { level: 'broken', text: fault };
  if (conditionOf(pod, 'PodScheduled')?.reason === 'Unschedulable')
    return { level: 'broken', text: 'Unschedulable' };
  return {
    level: 'waiting',
    text:
      status.phase === 'Running' ? 'Not ready' : (status.phase ?? 'Pending'),
  };
}

export function worstFirst(pods: Item<'pods'>[]): Item<'pods'>[] {
  return pods
    .map(pod => ({ pod, severity: SEVERITY[podState(pod.object).level] }))
    .sort((a, b) => b.severity - a.severity)
    .map(({ pod }) => pod);
}
