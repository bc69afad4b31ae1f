import type { HealthReport } from './HealthReport';
import { counted } from '../wording';
import { conditionOf } from './podState';
import type { Item } from './types';

type Autoscaler = Item<'horizontalpodautoscalers'>;

/** One whose minimum is its maximum is there on purpose, unless it wants more. */
export function isAtMaximum({ object }: Autoscaler): boolean {
  const { minReplicas = 1, maxReplicas = Infinity } = object.spec ?? {};
  return (
    (object.status?.currentReplicas ?? 0) >= maxReplicas &&
    (maxReplicas > minReplicas ||
      conditionOf(object, 'ScalingLimited')?.reason === 'TooManyReplicas')
  );
}

export function autoscalerState(item: Autoscaler): HealthReport {
  const pods = counted(item.object.status?.currentReplicas ?? 0, 'pod');
  return isAtMaximum(item)
    ? { level: 'warning', text: `${pods}, the maximum` }
    : { level: 'ok', text: pods };
}

/** Each metric against its target, such as `cpu 40% of a target of 80%`. */
export function loadOf({ object: { spec, status } }: Autoscaler): string[] {
  const format = (value?: {
    averageUtilization?: number;
    averageValue?: string | number;
    value?: string | number;
  }) =>
    value?.averageUtilization === undefined
      ? (value?.averageValue ?? value?.value ?? 'unknown')
      : `${value.averageUtilization}%`;
  return (spec?.metrics ?? []).map((metric, index) => {
    const now = status?.currentMetrics?.[index];
    const resource = metric.resource ?? metric.containerResource;
    const other = metric.pods ?? metric.object ?? metric.external;
    const measured =
      now?.resource ??
      now?.containerResource ??
      now?.pods ??
      now?.object ??
      now?.external;
    return `${resource?.name ?? other?.metric.name} ${format(measured?.current)} (target ${format((resource ?? other)?.target)})`;
  });
}
