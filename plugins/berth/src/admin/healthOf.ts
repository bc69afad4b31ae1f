import type { HealthReport } from '@berth/health';
import type { ClusterReport } from '@berth/plugin-berth-common';

/** Several times the Lease's 15 s, since the cluster's clock is not the browser's. */
const ABANDONED_MS = 120_000;

/** The worst that is known about a cluster. */
export function healthOf(report: ClusterReport, now: number): HealthReport {
  const { reach, problem, missingRights, caches, controllers, leader } = report;
  if (reach === 'perUser')
    return {
      level: 'waiting',
      text: 'Not checked',
      detail: "It is reached with each user's own token.",
    };
  if (reach === 'unreachable')
    return { level: 'broken', text: 'Unreachable', detail: problem };
  if (problem)
    return {
      level: 'broken',
      text: 'It answers, but cannot be checked',
      detail: problem,
    };
  if (missingRights.length > 0)
    return {
      level: 'warning',
      text: 'Berth lacks rights',
      detail:
        "Grant those below to Berth's credential. They are checked every 30 s.",
    };
  const failing = caches.find(({ state }) => state === 'failing');
  if (failing)
    return {
      level: 'warning',
      text: `The cache of ${failing.kind} is out of touch`,
      detail: failing.problem,
    };
  const isAbandoned = leader
    ? !leader.isThisReplica &&
      now - Date.parse(leader.renewedAt ?? '') > ABANDONED_MS
    : controllers.some(({ mode }) => mode === 'active');
  if (isAbandoned)
    return {
      level: 'warning',
      text: 'No replica is reconciling',
      detail:
        'One should take the Lease within 20 s. If none does, read the backend’s log.',
    };
  return { level: 'ok', text: 'Reachable, with every right that Berth needs' };
}
