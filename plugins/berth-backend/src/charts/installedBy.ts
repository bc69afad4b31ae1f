import type { Inventory, Item } from '@berth/health';
import { remembered } from '../platform/remembered';

const NOT_WORKLOADS = [
  'pods',
  'services',
  'ingresses',
  'persistentvolumeclaims',
  'horizontalpodautoscalers',
  'customresources',
] as const;

const indexes = new WeakMap<Inventory, Map<string, Item[]>>();

/** Helm marks what it installs with an annotation, and Flux adds a label. Neither sets an owner. */
export function installedBy(
  inventory: Inventory,
  tool: 'helm' | 'flux',
  name: string,
): Item[] {
  const index = remembered(indexes, inventory, () => {
    const items = [
      ...inventory.workloads(),
      ...NOT_WORKLOADS.flatMap((type): Item[] => inventory.all(type)),
    ];
    return new Map([
      ...Map.groupBy(
        items,
        ({ object }) =>
          `helm ${object.metadata.annotations?.['meta.helm.sh/release-name'] ?? ''}`,
      ),
      ...Map.groupBy(
        items,
        ({ object }) =>
          `flux ${object.metadata.labels?.['helm.toolkit.fluxcd.io/name'] ?? ''}`,
      ),
    ]);
  });
  return index.get(`${tool} ${name}`) ?? [];
}
