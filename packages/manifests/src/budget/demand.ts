import type {
  IContainer,
  ILimitRange,
  IPersistentVolumeClaim,
  IPodSpec,
} from 'kubernetes-models/v1';
import type { Manifest } from '../Manifest';
import { UNIT } from '../quantity/quantity';
import { amountsOf, largestOf, sumOf, type Amounts } from './amounts';
import type { Need } from './apportion';

export type Pod = Manifest<{
  spec: IPodSpec;
  status?: { phase?: string };
  metadata: { deletionTimestamp?: string | null };
}>;

/** A ReplicaSet, StatefulSet, DaemonSet or Job. */
export type Workload = Manifest<{
  metadata: { deletionTimestamp?: string | null };
  spec: {
    template: { spec?: IPodSpec };
    volumeClaimTemplates?: IPersistentVolumeClaim[];
    replicas?: number;
    parallelism?: number;
    completions?: number;
    suspend?: boolean;
  };
  status?: {
    desiredNumberScheduled?: number;
    succeeded?: number;
    conditions?: { type: string; status: string }[];
  };
}>;

const hasEnded = ({ status }: Pod) =>
  status?.phase === 'Succeeded' || status?.phase === 'Failed';

/** What a quota charges for these pods. */
export function usageOf(pods: Pod[]): Amounts {
  return sumOf(
    pods.map(pod =>
      hasEnded(pod) ? { 'count/pods': UNIT } : costOf(pod.spec, []),
    ),
  );
}

/** The pods that a workload lacks, given those that it has. It is read from the template, never from a failure's text. */
export function needsOf(
  workload: Workload,
  pods: Pod[],
  limitRanges: ILimitRange[],
): Need[] {
  const active = pods.filter(
    pod => !hasEnded(pod) && !pod.metadata.deletionTimestamp,
  );
  const count = wantedPods(workload) - active.length;
  const { template, volumeClaimTemplates: claims = [] } = workload.spec;
  if (count <= 0 || !template.spec) return [];
  // Claims are a need of their own, since those of a replaced pod exist already.
  return [costOf(template.spec, limitRanges), ...claims.map(costOfClaim)].map(
    cost => ({ count, cost }),
  );
}

function costOfClaim({ spec }: IPersistentVolumeClaim): Amounts {
  const { storage } = amountsOf(spec?.resources?.requests);
  const ofClass = `${spec?.storageClassName}.storageclass.storage.k8s.io`;
  return {
    'requests.storage': storage,
    persistentvolumeclaims: UNIT,
    'count/persistentvolumeclaims': UNIT,
    [`${ofClass}/requests.storage`]: storage,
    [`${ofClass}/persistentvolumeclaims`]: UNIT,
  };
}

function wantedPods({ kind, metadata, spec, status = {} }: Workload): number {
  if (metadata.deletionTimestamp) return 0;
  if (kind === 'DaemonSet') return status.desiredNumberScheduled ?? 0;
  if (kind !== 'Job') return spec.replicas ?? 1;
  const { parallelism = 1, completions, suspend } = spec;
  const { succeeded = 0, conditions = [] } = status;
  if (suspend || conditions.some(condition => condition.status === 'True'))
    return 0;
  if (completions === undefined) return succeeded > 0 ? 0 : parallelism;
  return Math.min(parallelism, completions - succeeded);
}

function costOf(spec: IPodSpec, limitRanges: ILimitRange[]): Amounts {
  const defaults = limitRanges
    .flatMap(range => range.spec?.limits ?? [])
    .find(({ type }) => type === 'Container');
  const ofContainer = ({ resources: { requests, limits } = {} }: IContainer) =>
    charged(
      amountsOf({ ...defaults?.defaultRequest, ...limits, ...requests }),
      amountsOf({ ...defaults?.default, ...limits }),
    );

  // An init container runs alone, beside the sidecars that were started before it.
  const sidecars: Amounts[] = [];
  const peaks = (spec.initContainers ?? []).map(container => {
    const peak = sumOf([...sidecars, ofContainer(container)]);
    if (container.restartPolicy === 'Always')
      sidecars.push(ofContainer(container));
    return peak;
  });
  const containers = largestOf([
    ...peaks,
    sumOf([...sidecars, ...spec.containers.map(ofContainer)]),
  ]);
  const ofPod = charged(
    amountsOf(spec.resources?.requests),
    amountsOf(spec.resources?.limits),
  );
  const overhead = amountsOf(spec.overhead);
  return sumOf([
    { ...containers, ...ofPod },
    charged(overhead, overhead),
    { pods: UNIT, 'count/pods': UNIT },
  ]);
}

/** Under each name by which a quota can limit them. */
function charged(requests: Amounts, limits: Amounts): Amounts {
  const prefixed = (prefix: string, amounts: Amounts) =>
    Object.entries(amounts).map(([resource, amount]) => [
      prefix + resource,
      amount,
    ]);
  return Object.fromEntries([
    ...prefixed('', requests),
    ...prefixed('requests.', requests),
    ...prefixed('limits.', limits),
  ]);
}
