import { formatDuration } from '@berth/health';
import type { Thing } from '../health/Assessment';
import type { Look, Track } from './Track';

/** Watches do not keep step with each other, so a state counts once two looks agree. */
const SETTLE_MS = 1_000;
/** A fault that was there before a rollout is not held against it for this long. */
const MENDING_MS = 120_000;
/** A revision that fails this soon after it first worked was never healthy. */
const PROBATION_MS = 120_000;

export function startRollout(track: Track, look: Look, at: number): void {
  track.update(look, { rollout: { at, oldFaults: track.faults } });
  track.sighted = undefined;
}

/** Records the state in which the object comes to rest: as the outcome of its rollout, or else if it is another than before. */
export function recordHealth(track: Track, look: Look): void {
  const { head } = track;
  const { thing, object, batch } = look;
  const { state, summary, problems } = thing;
  const now = Date.now();
  // The assessment is of an earlier spec.
  if ((object.metadata.generation ?? 0) < head.generation) return;

  const podsVersion = podsVersionOf(thing);
  if (podsVersion !== head.podsVersion) {
    if (head.podsVersion && podsVersion && !head.rollout)
      startRollout(track, look, now);
    track.update(look, { podsVersion });
  }

  track.faults = faultsOf(thing);
  const { rollout, revision } = head;
  const isMending =
    rollout &&
    state === 'degraded' &&
    now < rollout.at + MENDING_MS &&
    track.faults.every(fault => rollout.oldFaults.includes(fault));
  if (
    state === 'progressing' ||
    isMending ||
    (!rollout && state === head.state)
  ) {
    track.sighted = undefined;
    return;
  }
  if (track.sighted?.state !== state) track.sighted = { state, at: now };
  const { at } = track.sighted;
  if (now < at + SETTLE_MS) return;

  // A title quotes no event or log, which its reader may not be allowed.
  const words = problems[0]?.level === 'broken' ? problems[0].title : summary;
  track.tell(batch, {
    type: rollout ? 'rollout' : 'health',
    at,
    content: {
      state,
      summary: rollout
        ? `${words}, after ${formatDuration(at - rollout.at)}`
        : words,
    },
  });
  track.sighted = undefined;
  track.update(look, { state, rollout: undefined });

  if (!revision) return;
  const { id, healthyAt } = revision;
  // A job is healthy by its last run, which may have been an earlier revision's.
  const isUnproven =
    healthyAt && (head.objectType === 'Job' || at < healthyAt + PROBATION_MS);
  if (healthyAt ? state === 'degraded' && isUnproven : state === 'healthy') {
    batch.amendments.push({ id, healthy: !healthyAt });
    revision.healthyAt = healthyAt ? undefined : at;
  }
}

function faultsOf({ problems }: Thing): string[] {
  return problems
    .filter(({ level }) => level === 'broken')
    .map(({ title, pods, cause }) => pods[0] ?? `${title} ${cause}`);
}

/** From the counters that Kubernetes keeps of each workload's pod template. */
function podsVersionOf({ parts, item }: Thing): string {
  if (item.type === 'Routing') return '';
  return [...parts]
    .flatMap(({ type, object }) => {
      const { annotations = {} } = object.metadata;
      if (type === 'statefulsets') return object.status?.updateRevision ?? [];
      if (type === 'daemonsets')
        return annotations['deprecated.daemonset.template.generation'] ?? [];
      return type === 'deployments'
        ? (annotations['deployment.kubernetes.io/revision'] ?? [])
        : [];
    })
    .join();
}
