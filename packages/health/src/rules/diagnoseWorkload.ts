import { lastSeen } from '../objects/events';
import { uidOf, type Workload } from '../objects/Inventory';
import { conditionOf, isActive, isReady } from '../objects/podState';
import { jobOutcome, replicasOf, type Replicated } from '../objects/rollout';
import { formatPairs, msSince } from '../wording';
import { failedJob } from './diagnoseJob';
import type { Facts, Finding } from './Diagnosis';
import { explainRefusal } from './explainRefusal';
import { PATIENCE } from './patience';

/** Kinds that report a refused pod only in an event, while they lack pods. */
function mayHideRefusal(item: Workload): boolean {
  if (item.type === 'jobs') {
    const { spec, status } = item.object;
    return !jobOutcome(item) && !spec?.suspend && !status?.active;
  }
  if (item.type !== 'statefulsets' && item.type !== 'daemonsets') return false;
  const { wanted, existing } = replicasOf(item);
  return existing < wanted;
}

/** `isExplained`: one of its pods is broken, which says more than that it failed or stalled. */
export function diagnoseWorkload(
  item: Workload,
  facts: Facts,
  isExplained: boolean,
): Finding | undefined {
  const refusal = refusalOf(item, facts);
  if (refusal) return explainRefusal(refusal);
  if (isExplained || item.type === 'cronjobs') return undefined;
  return item.type === 'jobs'
    ? failedJob(item, facts)
    : (stalled(item, facts) ?? withoutNodes(item, facts));
}

function refusalOf(
  item: Workload,
  { inventory, events }: Facts,
): string | undefined {
  if (item.type === 'deployments' || item.type === 'replicasets') {
    const failure = conditionOf(item.object, 'ReplicaFailure');
    const isLacking = failure?.status === 'True' && replicasOf(item).wanted > 0;
    return isLacking ? failure.message : undefined;
  }
  const latest = events
    .get(uidOf(item))
    ?.find(({ reason }) => /^(Failed|Successful)Create$/.test(reason ?? ''));
  if (latest?.reason !== 'FailedCreate') return undefined;
  const isLacking =
    item.type === 'cronjobs'
      ? !item.object.spec?.suspend
      : mayHideRefusal(item);
  const refusedAt = Date.parse(lastSeen(latest) ?? '');
  const hasSinceCreated = inventory
    .childrenOf(item)
    .some(
      ({ object }) =>
        Date.parse(object.metadata.creationTimestamp ?? '') > refusedAt,
    );
  return isLacking && !hasSinceCreated ? latest.message : undefined;
}

function withoutNodes(item: Replicated, { now }: Facts): Finding | undefined {
  if (item.type !== 'daemonsets') return undefined;
  const { metadata, spec, status } = item.object;
  if (
    !status?.observedGeneration ||
    status.desiredNumberScheduled > 0 ||
    msSince(metadata.creationTimestamp, now) < PATIENCE.apply
  )
    return undefined;
  const labels = formatPairs(spec?.template.spec?.nodeSelector);
  return {
    level: 'warning',
    title: 'Runs on no node',
    cause: `No node ${labels ? `with the labels ${labels} ` : ''}is open to the DaemonSet ${metadata.name}.`,
    nextStep:
      'Unless that is meant, correct its node selector, affinity or tolerations.',
  };
}

function stalled(
  item: Replicated,
  { inventory, now }: Facts,
): Finding | undefined {
  const { wanted, updated, ready, rolling } = replicasOf(item);
  const progress =
    item.type === 'deployments'
      ? conditionOf(item.object, 'Progressing')
      : undefined;
  const isStalled = progress
    ? progress.status === 'False'
    : rolling &&
      inventory.podsOf(item).some(({ object }) => {
        const since =
          conditionOf(object, 'Ready')?.lastTransitionTime ??
          object.metadata.creationTimestamp;
        return (
          isActive(object) &&
          !isReady(object) &&
          msSince(since, now) > PATIENCE.recent
        );
      });
  if (!isStalled || wanted === 0) return undefined;
  return {
    level: 'broken',
    title: 'Rollout stalled',
    cause: `The new version did not become ready in time: ${updated} of ${wanted} pods are updated, and ${ready} ready.`,
    nextStep:
      'Correct what keeps the new pods from becoming ready, or deploy the last good version again.',
    evidence: progress?.message,
  };
}
