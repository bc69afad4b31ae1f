import { isMap } from '../../editor';

/** The fewest and the most pods that `spec.replicas` asks for. */
export function rangeOf(replicas: unknown): { min: number; max: number } {
  if (typeof replicas === 'number') return { min: replicas, max: replicas };
  const given = isMap(replicas) ? replicas : {};
  const min = typeof given.min === 'number' ? given.min : 2;
  const max = typeof given.max === 'number' ? given.max : 5;
  return { min, max: min === 0 ? 0 : Math.max(min, max) };
}

/** `replicas` with another range. The autoscaler's targets stay. */
export function withRange(
  replicas: unknown,
  min: number,
  max: number,
): unknown {
  return min === max && !isMap(replicas)
    ? min
    : { ...(isMap(replicas) && replicas), min, max };
}

export function describeReplicas(replicas: unknown): string {
  const { min, max } = rangeOf(replicas);
  return min === max ? `${min}` : `${min} to ${max}, by the autoscaler`;
}
