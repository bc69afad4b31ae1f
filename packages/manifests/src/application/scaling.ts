import { KINDS } from '../site/kinds';
import type { Draft } from '../workload/Plan';
import type { Application, ReplicaRange } from './schema';

export const DEFAULT_REPLICAS = {
  min: 2,
  max: 5,
  targetCpuUtilization: 80,
  targetMemoryUtilization: 80,
};

export interface Scaling {
  min: number;
  /** Absent for a fixed count of `min`. */
  autoscale?: { max: number; targets: Record<string, number> };
}

export function scalingOf({ spec }: Application): Scaling {
  if (typeof spec.replicas === 'number') return { min: spec.replicas };
  if (spec.stateful?.enabled) return { min: 1 };
  const {
    min = DEFAULT_REPLICAS.min,
    max = DEFAULT_REPLICAS.max,
    targetCpuUtilization: cpu,
    targetMemoryUtilization: memory,
  } = (spec.replicas ?? {}) as typeof ReplicaRange.static;
  if (min === 0 || min >= max) return { min };
  const targets =
    cpu || memory
      ? { ...(cpu && { cpu }), ...(memory && { memory }) }
      : {
          cpu: DEFAULT_REPLICAS.targetCpuUtilization,
          memory: DEFAULT_REPLICAS.targetMemoryUtilization,
        };
  return { min, autoscale: { max, targets } };
}

export function autoscaler(
  { metadata: { name } }: Application,
  { min, autoscale }: Scaling,
): Draft[] {
  if (!autoscale) return [];
  return [
    {
      ...KINDS.autoscaler,
      metadata: { name },
      spec: {
        scaleTargetRef: { ...KINDS.deployment, name },
        minReplicas: min,
        maxReplicas: autoscale.max,
        metrics: Object.entries(autoscale.targets).map(
          ([resource, averageUtilization]) => ({
            type: 'Resource',
            resource: {
              name: resource,
              target: { type: 'Utilization', averageUtilization },
            },
          }),
        ),
      },
    },
  ];
}

export function disruptionBudget(
  { metadata: { name }, spec }: Application,
  { min }: Scaling,
): Draft[] {
  const stateful = spec.stateful?.enabled;
  if (spec.enablePDB === false || min < (stateful ? 2 : 1)) return [];
  return [
    {
      ...KINDS.disruptionBudget,
      metadata: { name },
      spec: {
        selector: { matchLabels: { app: name } },
        ...(stateful
          ? { maxUnavailable: 1 }
          : { minAvailable: min > 1 ? '50%' : 0 }),
        unhealthyPodEvictionPolicy: 'AlwaysAllow',
      },
    },
  ];
}
