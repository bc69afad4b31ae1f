import type { HealthReport } from '@berth/health';
import type { DeployableSummary } from '@berth/plugin-berth-common';

const ROLLOUTS = new Map<string, Omit<HealthReport, 'detail'>>([
  ['Healthy', { level: 'ok', text: 'Healthy' }],
  ['Progressing', { level: 'waiting', text: 'In progress' }],
  ['Degraded', { level: 'broken', text: 'Degraded' }],
  ['Suspended', { level: 'waiting', text: 'Suspended' }],
]);

/** What its controller says of it. `Ready` alone only means that its objects are applied. */
export function healthOf({
  state,
  rollout,
}: Pick<DeployableSummary, 'state' | 'rollout'>): HealthReport {
  if (state.phase === 'failed')
    return { level: 'broken', text: 'Failed', detail: state.message };
  if (state.phase === 'paused') return { level: 'waiting', text: 'Paused' };
  if (state.phase === 'deleting')
    return { level: 'waiting', text: 'Being deleted' };
  const known = rollout && ROLLOUTS.get(rollout.health);
  if (known) return { ...known, detail: rollout.message };
  return state.phase === 'ready'
    ? { level: 'ok', text: 'Applied' }
    : { level: 'waiting', text: 'Pending' };
}
