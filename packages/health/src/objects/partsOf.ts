import type { Inventory } from './Inventory';
import type { Item } from './types';

/** All that must work for these objects to work: themselves, and what they own. */
export function partsOf(roots: Item[], inventory: Inventory): Set<Item> {
  const parts = new Set(roots);
  for (const part of parts)
    for (const child of inventory.childrenOf(part)) parts.add(child);
  return parts;
}
