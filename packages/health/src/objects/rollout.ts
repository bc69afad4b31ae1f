import type { IPodTemplateSpec } from 'kubernetes-models/v1';
import type { HealthReport } from './HealthReport';
import type { Workload } from './Inventory';
import { conditionOf } from './podState';
import type { Item } from './types';

export type Replicated = Exclude<Workload, Item<'jobs' | 'cronjobs'>>;

export interface Replicas {
  wanted: number;
  existing: number;
  ready: number;
  updated: number;
  /** Pods of an older template are being replaced. */
  rolling: boolean;
}

export function templateOf({
  type,
  object,
}: Workload): IPodTemplateSpec | undefined {
  return type === 'cronjobs'
    ? object.spec?.jobTemplate.spec?.template
    : object.spec?.template;
}

export function replicasOf({ type, object }: Replicated): Replicas {
  if (type === 'daemonsets') {
    const existing = object.status?.currentNumberScheduled ?? 0;
    const updated = object.status?.updatedNumberScheduled ?? 0;
    return {
      wanted: object.status?.desiredNumberScheduled ?? 0,
      ready: object.status?.numberReady ?? 0,
      existing,
      updated,
      rolling:
        updated < existing && object.spec?.updateStrategy?.type !== 'OnDelete',
    };
  }
  const existing = object.status?.replicas ?? 0;
  const updated =
    type === 'replicasets' ? existing : (object.status?.updatedReplicas ?? 0);
  const strategy =
    type === 'statefulsets' ? object.spec?.updateStrategy : undefined;
  const heldBack =
    strategy?.type === 'OnDelete'
      ? existing
      : (strategy?.rollingUpdate?.partition ?? 0);
  return {
    wanted: object.spec?.replicas ?? 1,
    ready: object.status?.readyReplicas ?? 0,
    existing,
    updated,
    rolling: updated < existing - heldBack,
  };
}

/** A Job says FailureTarget when it gives up, and Failed only once its pods have stopped. */
export function failureOf({ object }: Item<'jobs'>) {
  return ['Failed', 'FailureTarget']
    .map(type => conditionOf(object, type))
    .find(each => each?.status === 'True');
}

export function jobOutcome(
  job: Item<'jobs'>,
): 'Complete' | 'Failed' | undefined {
  if (conditionOf(job.object, 'Complete')?.status === 'True') return 'Complete';
  return failureOf(job) && 'Failed';
}

export function rolloutState(item: Workload): HealthReport {
  if (item.type === 'jobs') return jobState(item);
  if (item.type === 'cronjobs') {
    const { spec, status } = item.object;
    const waiting = status?.active?.length ? 'Running' : 'Scheduled';
    return {
      level: 'ok',
      text: spec?.suspend ? 'Suspended' : waiting,
      detail: spec?.schedule,
    };
  }

  const { wanted, ready, updated, rolling } = replicasOf(item);
  const text = `${ready} of ${wanted} ready`;
  const progress = `${updated} of ${wanted} updated`;
  if (item.type === 'deployments') {
    if (item.object.spec?.paused)
      return {
        level: ready < wanted ? 'waiting' : 'ok',
        text,
        detail: `Rollout paused: ${progress}`,
      };
    if (conditionOf(item.object, 'ReplicaFailure')?.status === 'True')
      return { level: 'broken', text, detail: 'New pods are refused' };
    if (conditionOf(item.object, 'Progressing')?.status === 'False')
      return { level: 'broken', text, detail: `Rollout stalled: ${progress}` };
  }
  if (rolling)
    return { level: 'waiting', text, detail: `Rolling out: ${progress}` };
  if (wanted === 0) return { level: 'ok', text: 'Scaled to zero' };
  return { level: ready < wanted ? 'waiting' : 'ok', text };
}

function jobState(job: Item<'jobs'>): HealthReport {
  const { spec, status } = job.object;
  const detail = `${status?.succeeded ?? 0} of ${spec?.completions ?? 1} done`;
  const outcome = jobOutcome(job);
  if (outcome === 'Failed') return { level: 'broken', text: outcome, detail };
  if (outcome) return { level: 'ok', text: outcome, detail };
  if (spec?.suspend) return { level: 'ok', text: 'Suspended', detail };
  return status?.active
    ? { level: 'ok', text: 'Running', detail }
    : { level: 'waiting', text: 'Waiting', detail };
}
