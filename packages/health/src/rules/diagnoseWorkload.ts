import { uidOf, type Inventory, type Workload } from '../objects/Inventory';
import { conditionOf, isActive, isReady } from '../objects/podState';
import { jobOutcome, replicasOf, type Replicated } from '../objects/rollout';
import type { Item } from '../objects/types';
import { msSince } from '../wording';
import type { Facts, Finding } from './Diagnosis';
import { explainRefusal } from './explainRefusal';

/** A Deployment's default deadline, for the kinds that have none. */
const STALLED_AFTER_MS = 600_000;

/** Kinds that report a refused pod only in an event, while they lack pods. */
export function mayHideRefusal(item: Workload): boolean {
  if (item.type === 'jobs') {
    const { spec, status } = item.object;
    return !jobOutcome(item) && !spec?.suspend && !status?.active;
  }
  if (item.type !== 'statefulsets' && item.type !== 'daemonsets') return false;
  const { wanted, existing } = replicasOf(item);
  return existing < wanted;
}

/** A Job whose failures no longer matter: it got there, or a later run did. */
export function isSuperseded(job: Item<'jobs'>, inventory: Inventory): boolean {
  const owner = inventory.ownerOf(job);
  const createdAt = ({ object }: Item) =>
    object.metadata.creationTimestamp ?? '';
  return (
    jobOutcome(job) === 'Complete' ||
    (owner?.type === 'cronjobs' &&
      inventory
        .ownedBy(owner, 'jobs')
        .some(
          run =>
            createdAt(run) > createdAt(job) && jobOutcome(run) !== undefined,
        ))
  );
}

export function diagnoseWorkload(
  item: Workload,
  facts: Facts,
): Finding | undefined {
  if (item.type === 'cronjobs') return undefined;
  const refusal = refusalOf(item, facts);
  if (refusal) return explainRefusal(refusal);
  return item.type === 'jobs' ? failed(item, facts) : stalled(item, facts);
}

function refusalOf(item: Workload, { events }: Facts): string | undefined {
  if (item.type === 'deployments' || item.type === 'replicasets') {
    const failure = conditionOf(item.object, 'ReplicaFailure');
    return failure?.status === 'True' ? failure.message : undefined;
  }
  if (!mayHideRefusal(item)) return undefined;
  const latest = events
    .get(uidOf(item))
    ?.find(({ reason }) => /^(Failed|Successful)Create$/.test(reason ?? ''));
  return latest?.reason === 'FailedCreate' ? latest.message : undefined;
}

function failed(job: Item<'jobs'>, { inventory }: Facts): Finding | undefined {
  if (jobOutcome(job) !== 'Failed' || isSuperseded(job, inventory))
    return undefined;
  return {
    level: 'broken',
    title: 'Job failed',
    cause: 'It gave up before its work was done.',
    nextStep: 'Read the logs of its pods, correct the fault, and run it again.',
    evidence: conditionOf(job.object, 'Failed')?.message,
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
          msSince(since, now) > STALLED_AFTER_MS
        );
      });
  if (!isStalled) return undefined;
  return {
    level: 'broken',
    title: 'Rollout stalled',
    cause: `The new version did not become ready in time: ${updated} of ${wanted} pods are updated, and ${ready} ready.`,
    nextStep:
      'Correct what keeps the new pods from becoming ready, or deploy the last good version again.',
    evidence: progress?.message,
  };
}
