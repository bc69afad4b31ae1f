import type { HealthStatus, Resource } from '@berth/manifests';

export const NOT_JUDGED_YET: HealthStatus = { state: 'Progressing' };

/**
 * What a controller puts in `status.health`, which `keepHealthColumns` then keeps true.
 * The health of an earlier spec says nothing of this one, and must not pass for its.
 */
export function carriedHealth({
  metadata,
  status,
}: Resource<unknown, { health?: HealthStatus }>): HealthStatus {
  const ready = status?.conditions?.find(({ type }) => type === 'Ready');
  const isCurrent = ready?.observedGeneration === metadata.generation;
  return (isCurrent && status?.health) || NOT_JUDGED_YET;
}
