import { uidOf } from '../../objects/Inventory';
import {
  conditionOf,
  isActive,
  isReady,
  SEVERITY,
} from '../../objects/podState';
import { jobOutcome } from '../../objects/rollout';
import type { Item } from '../../objects/types';
import { msSince } from '../../wording';
import { isSuperseded } from '../diagnoseJob';
import type { Diagnosis, Facts, Finding } from '../Diagnosis';
import { PATIENCE } from '../patience';
import { diagnosePod } from './diagnosePod';

interface Case {
  pod: Item<'pods'>;
  finding: Finding;
}

/** The pods of a workload that fail alike share one diagnosis, which describes the newest of the worst. */
export function diagnosePods(facts: Facts, except: Set<Item>): Diagnosis[] {
  const { inventory } = facts;
  const families = Map.groupBy(
    inventory.all('pods').filter(pod => !except.has(pod)),
    pod => inventory.ownerOf(pod) ?? pod,
  );
  const cases = inventory.readEach([...families.keys()], owner =>
    inContext(owner, families.get(owner)!, facts),
  );
  const subjectOf = ({ pod }: Case) => inventory.workloadOf(pod) ?? pod;
  const alike = Map.groupBy(
    cases,
    each =>
      `${uidOf(subjectOf(each))} ${each.finding.title} ${each.finding.log?.container}`,
  );
  const ageOf = ({ pod }: Case) =>
    msSince(pod.object.metadata.creationTimestamp, facts.now);
  return [...alike.values()].map(group => {
    group.sort(
      (a, b) =>
        SEVERITY[b.finding.level] - SEVERITY[a.finding.level] ||
        ageOf(a) - ageOf(b),
    );
    return {
      ...group[0].finding,
      subject: subjectOf(group[0]),
      pods: group.map(({ pod }) => pod),
    };
  });
}

/** What a pod's fault means depends on what its owner does about it. */
function inContext(owner: Item, pods: Item<'pods'>[], facts: Facts): Case[] {
  const { inventory, events } = facts;
  if (owner.type === 'jobs' && isSuperseded(owner, inventory)) return [];
  const shared = pods.map(pod => events.get(uidOf(pod))).find(Boolean) ?? [];
  const above = inventory.ownerOf(owner);
  const isLate =
    above?.type === 'deployments' &&
    inventory.read(
      above,
      () => conditionOf(above.object, 'Progressing')?.status,
    ) === 'False';
  const cases = inventory.readEach(pods, item => {
    const own = events.get(uidOf(item));
    const finding = diagnosePod({
      ...facts,
      item,
      pod: item.object,
      events: own ?? shared,
      isLate,
    });
    return finding ? [{ pod: item, finding }] : [];
  });
  if (cases.length === 0 || owner.type === 'pods') return cases;
  if (owner.type === 'jobs') return whileRetrying(owner, cases);
  const current = withoutHistory(cases, pods, facts);
  return owner.type === 'statefulsets'
    ? withStuckPods(owner, current)
    : current;
}

const hasFailed = ({ pod }: Case) => pod.object.status?.phase === 'Failed';

const asWarning = ({ pod, finding }: Case): Case => ({
  pod,
  finding: { ...finding, level: 'warning' },
});

/** While its sidecars stop, the pod of a failed attempt is still running. */
const isFailedAttempt = (each: Case) =>
  hasFailed(each) ||
  (each.pod.object.spec?.restartPolicy === 'Never' &&
    each.finding.level === 'broken' &&
    each.pod.object.status?.containerStatuses?.every(
      ({ state }) => state?.terminated,
    ));

/** A Job expects an attempt to fail now and then, unless that was its last. It counts one a moment after it has failed. */
function whileRetrying(job: Item<'jobs'>, cases: Case[]): Case[] {
  const { backoffLimit = 6, podFailurePolicy } = job.object.spec ?? {};
  const { failed = 0, succeeded = 0 } = job.object.status ?? {};
  // A policy may leave some failures uncounted.
  const seen = podFailurePolicy ? 0 : cases.filter(isFailedAttempt).length;
  const isFailing =
    jobOutcome(job) === 'Failed' ||
    Math.max(failed, seen) > Math.min(backoffLimit, Math.max(1, succeeded));
  return cases.map(each =>
    isFailedAttempt(each) && !isFailing ? asWarning(each) : each,
  );
}

/** A failed pod that has been replaced is soon history, unless its replacements go the same way. */
function withoutHistory(
  cases: Case[],
  pods: Item<'pods'>[],
  { inventory, now }: Facts,
): Case[] {
  const recent = cases.filter(each => {
    const { object } = each.pod;
    const endedAt =
      conditionOf(object, 'Ready')?.lastTransitionTime ??
      object.metadata.creationTimestamp;
    return hasFailed(each) && msSince(endedAt, now) < PATIENCE.recent;
  });
  const active = inventory.readEach(pods, ({ object }) =>
    isActive(object) ? [object] : [],
  );
  const keepsFailing = recent.length > Math.max(2, active.length);
  return [
    ...cases.filter(each => !hasFailed(each)),
    ...(keepsFailing ? recent : recent.map(asWarning)),
  ];
}

/** A StatefulSet waits for a pod to be ready before it replaces it, even if the new template is the cure. */
function withStuckPods(
  { object }: Item<'statefulsets'>,
  cases: Case[],
): Case[] {
  const { updateRevision } = object.status ?? {};
  const { partition = 0 } = object.spec?.updateStrategy?.rollingUpdate ?? {};
  const isCurrent = ({ pod }: Case) =>
    pod.object.metadata.labels?.['controller-revision-hash'] === updateRevision;
  if (!updateRevision || cases.some(isCurrent)) return cases;
  return cases.map(({ pod, finding }) => {
    const { name } = pod.object.metadata;
    const isStuck =
      finding.level === 'broken' &&
      isActive(pod.object) &&
      !isReady(pod.object) &&
      conditionOf(pod.object, 'ContainersReady')?.status !== 'True' &&
      Number(name.split('-').at(-1)) >= partition;
    if (!isStuck) return { pod, finding };
    return {
      pod,
      finding: {
        ...finding,
        title: 'Stuck on an older version',
        cause: `The pod ${name} still has an older template, and a StatefulSet does not replace a pod that is not ready. ${finding.cause}`,
        nextStep: `Delete the pod ${name}. It comes back with the current template.`,
        remedy: 'deletePod',
      },
    };
  });
}
