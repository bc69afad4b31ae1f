import type { Inventory, Item } from '@berth/health';
import { oncePer } from '@berth/manifests';

const NOT_WORKLOADS = [
  'pods',
  'services',
  'ingresses',
  'persistentvolumeclaims',
  'horizontalpodautoscalers',
  'customresources',
] as const;

const indexOf = oncePer((inventory: Inventory) => {
  const items = [
    ...inventory.workloads(),
    ...NOT_WORKLOADS.flatMap((type): Item[] => inventory.all(type)),
  ];
  const by = (field: 'annotations' | 'labels', key: string) =>
    Map.groupBy(items, ({ object }) => object.metadata[field]?.[key] ?? '');
  return {
    helm: by('annotations', 'meta.helm.sh/release-name'),
    flux: by('labels', 'helm.toolkit.fluxcd.io/name'),
  };
});

/** Helm marks what it installs with an annotation, and Flux adds a label. Neither sets an owner. */
export function installedBy(
  inventory: Inventory,
  tool: 'helm' | 'flux',
  name: string,
): Item[] {
  return indexOf(inventory)[tool].get(name) ?? [];
}
