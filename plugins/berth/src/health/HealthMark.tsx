import type { HealthState } from '@berth/plugin-berth-common';
import { Health, type HealthProps } from '../layout/Health';

/** The word and the mark of each state, the worst first. */
export const STATES: Record<HealthState, HealthProps> = {
  degraded: { level: 'broken', text: 'Degraded' },
  unknown: { level: 'warning', text: 'Unknown' },
  progressing: { level: 'waiting', text: 'In progress' },
  healthy: { level: 'ok', text: 'Healthy' },
  suspended: { level: 'idle', text: 'Suspended' },
};

export function HealthMark({
  state,
  summary,
}: {
  state: HealthState;
  summary?: string;
}) {
  return <Health {...STATES[state]} detail={summary} />;
}
