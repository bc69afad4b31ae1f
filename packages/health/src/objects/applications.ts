import type { WorkloadStatus } from '@berth/manifests';
import type { HealthReport } from './HealthReport';
import type { Item } from './types';

type Resource = Item<'customresources'>;

const LEVELS = {
  Healthy: 'ok',
  Progressing: 'waiting',
  Suspended: 'waiting',
  Degraded: 'broken',
} as const;

const HOSTNAME_REASONS = ['CertificateNotIssued', 'RouteNotAccepted'];

export function isApplication({ object }: Resource): boolean {
  return (
    object.kind === 'Application' &&
    object.apiVersion.startsWith('skiperator.kartverket.no/')
  );
}

export function statusOf({ object }: Resource): WorkloadStatus {
  return (object.status ?? {}) as WorkloadStatus;
}

/** Why one of its hostnames does not answer, if that is what its rollout waits for or has failed on. */
export function hostnameTroubleOf(item: Resource): WorkloadStatus['rollout'] {
  if (!isApplication(item)) return undefined;
  const { rollout, warnings = [] } = statusOf(item);
  const isAboutHostname = warnings.some(
    ({ reason, message }) =>
      HOSTNAME_REASONS.includes(reason) && message === rollout?.message,
  );
  return isAboutHostname ? rollout : undefined;
}

/** Whether the current spec is applied and, if so, how its rollout is going. */
export function applicationState(item: Resource): HealthReport {
  const { annotations, deletionTimestamp, generation } = item.object.metadata;
  const { conditions, rollout } = statusOf(item);
  if (annotations?.['berth.dev/paused'] === 'true')
    return {
      level: 'waiting',
      text: 'Paused',
      detail: 'Changes are not applied until it is resumed',
    };
  if (deletionTimestamp) return { level: 'waiting', text: 'Being deleted' };
  const ready = conditions?.find(({ type }) => type === 'Ready');
  if (!ready || ready.observedGeneration !== generation)
    return { level: 'waiting', text: 'Waiting to be applied' };
  if (ready.status !== 'True')
    return { level: 'warning', text: 'Not ready', detail: ready.message };
  if (!rollout) return { level: 'ok', text: 'Applied' };
  const { health, message } = rollout;
  return { level: LEVELS[health], text: health, detail: message };
}
