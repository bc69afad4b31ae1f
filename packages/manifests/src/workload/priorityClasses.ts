import type { Manifest } from '../Manifest';

export const PRIORITY_CLASS_PREFIX = 'skip-';

const VALUES = {
  'ultra-low': 5_000,
  low: 10_000,
  medium: 20_000,
  high: 30_000,
  critical: 100_000,
};

/** The classes behind `spec.priority`. None is the global default, so other workloads keep their priority. */
export function priorityClasses(): Manifest<{ value: number }>[] {
  return Object.entries(VALUES).map(([name, value]) => ({
    apiVersion: 'scheduling.k8s.io/v1',
    kind: 'PriorityClass',
    metadata: { name: PRIORITY_CLASS_PREFIX + name },
    value,
  }));
}
