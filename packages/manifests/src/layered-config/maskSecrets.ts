import { mergeLayers, type Layer, type Merge } from './mergeLayers';
import type { MapNode, ValueNode } from './values';

export const MASK = '********';

/** The same merge, with a mask for each scalar and list of a Secret. The keys stay. */
export function maskedMerge(layers: readonly Layer[]): Merge {
  const merge = mergeLayers(layers);
  if (!layers.some(({ secret }) => secret)) return merge;
  const masked = layers.map(layer =>
    layer.secret ? { ...layer, root: mask(layer.root) as MapNode } : layer,
  );
  return { ...mergeLayers(masked), warnings: merge.warnings };
}

function mask(node: ValueNode): ValueNode {
  if (node.type !== 'map')
    return { type: 'scalar', line: node.line, value: MASK };
  return {
    ...node,
    entries: new Map(
      Array.from(node.entries, ([key, child]) => [key, mask(child)]),
    ),
  };
}
