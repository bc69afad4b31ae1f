import { mergeLayers, type Layer, type Merge } from './mergeLayers';
import type { MapNode, ValueNode } from '../core/yaml/values';

export const MASK = '********';

/**
 * The same merge, with a mask for each scalar and list of a Secret. The keys stay.
 * The `replaced` layer gets another mask, so that a diff shows it and compares nothing secret.
 */
export function maskedMerge(layers: readonly Layer[], replaced?: Layer): Merge {
  const merge = mergeLayers(layers);
  if (!layers.some(({ secret }) => secret)) return merge;
  const masked = layers.map(layer => {
    const text = layer === replaced ? `${MASK} (new)` : MASK;
    return layer.secret
      ? { ...layer, root: mask(layer.root, text) as MapNode }
      : layer;
  });
  return { ...mergeLayers(masked), warnings: merge.warnings };
}

function mask(node: ValueNode, value: string): ValueNode {
  if (node.type !== 'map') return { type: 'scalar', line: node.line, value };
  return {
    ...node,
    entries: new Map(
      Array.from(node.entries, ([key, child]) => [key, mask(child, value)]),
    ),
  };
}
