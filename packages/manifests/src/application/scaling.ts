import type { IHorizontalPodAutoscaler } from 'kubernetes-models/autoscaling/v2';
import type { IPodDisruptionBudget } from 'kubernetes-models/policy/v1';
import type { Finding, Manifest } from '../Manifest';
import { Count, Struct } from '../schema/building-blocks';
import { checkShape } from '../schema/checkShape';
import { metadataOf, podSelector } from './labels';
import type { Application } from './schema';

const Amount = Count(undefined, { minimum: 0, maximum: 2 ** 31 - 1 });
const Range = Struct({
  optional: {
    min: Amount,
    max: Amount,
    targetCpuUtilization: Amount,
    targetMemoryUtilization: Amount,
  },
});

export interface Scaling {
  min: number;
  /** Absent for a fixed count of `min`. */
  autoscale?: { max: number; targets: Record<string, number> };
}

export function checkReplicas(replicas: unknown): Finding[] {
  if (replicas === undefined || replicas === null) return [];
  return checkShape(
    typeof replicas === 'object' ? Range : Amount,
    replicas,
    'spec.replicas',
  );
}

export function scalingOf({ spec }: Application): Scaling {
  if (typeof spec.replicas === 'number') return { min: spec.replicas };
  const {
    min = 2,
    max = 5,
    targetCpuUtilization: cpu,
    targetMemoryUtilization: memory,
  } = (spec.replicas ?? {}) as typeof Range.static;
  if (min === 0 || min >= max) return { min };
  const targets =
    cpu || memory
      ? { ...(cpu && { cpu }), ...(memory && { memory }) }
      : { cpu: 80, memory: 80 };
  return { min, autoscale: { max, targets } };
}

export function autoscaler(
  app: Application,
  { min, autoscale }: Scaling,
): Manifest<IHorizontalPodAutoscaler>[] {
  if (!autoscale) return [];
  return [
    {
      apiVersion: 'autoscaling/v2',
      kind: 'HorizontalPodAutoscaler',
      metadata: metadataOf(app),
      spec: {
        scaleTargetRef: {
          apiVersion: 'apps/v1',
          kind: 'Deployment',
          name: app.metadata.name,
        },
        minReplicas: min,
        maxReplicas: autoscale.max,
        metrics: Object.entries(autoscale.targets).map(
          ([name, averageUtilization]) => ({
            type: 'Resource',
            resource: {
              name,
              target: { type: 'Utilization', averageUtilization },
            },
          }),
        ),
      },
    },
  ];
}

export function disruptionBudget(
  app: Application,
  { min }: Scaling,
): Manifest<IPodDisruptionBudget>[] {
  if (app.spec.enablePDB === false || min === 0) return [];
  return [
    {
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata: metadataOf(app),
      spec: {
        selector: { matchLabels: podSelector(app) },
        minAvailable: min > 1 ? '50%' : 0,
        unhealthyPodEvictionPolicy: 'AlwaysAllow',
      },
    },
  ];
}
