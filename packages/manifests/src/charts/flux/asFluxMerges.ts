import type { MapNode, ValueNode } from '../../core/yaml/values';
import type { LoadedLayer } from '../loadLayers';
import type { Layer } from '../mergeLayers';
import type { Assignment, Step } from './readAssignments';

export const EMPTY: MapNode = { type: 'map', line: 1, entries: new Map() };

/**
 * Puts a HelmRelease's layers in the order in which they win, and fills in those with a `targetPath`.
 *
 * Before each `targetPath`, helm-controller merges the inline values into its result, and it does so
 * again at the end. That merge shares each list, and each map that the result lacked, with the inline
 * values. So a path through one of those changes them and wins, and any other path loses to them.
 */
export function asFluxMerges<T extends LoadedLayer>(loaded: T[]): T[] {
  const own = loaded.filter(({ ref }) => ref.role === 'inline');
  const early: T[] = [];
  const late: T[] = [];
  let inline = own[0]?.layer?.root ?? EMPTY;
  let result = EMPTY;
  for (const each of loaded.filter(it => !own.includes(it))) {
    const { layer, assignments } = each;
    if (!assignments) {
      early.push(each);
      if (layer) result = merged(result, layer.root);
      continue;
    }
    const wins = reachesInline(assignments, inline, result);
    result = merged(result, inline);
    const before = [...early, ...own, ...late];
    const filled = layerOf(assignments, layer!, result, before);
    (wins ? late : early).push({ ...each, layer: filled });
    result = merged(result, filled.root);
    if (wins) inline = merged(inline, filled.root);
  }
  return [...early, ...own, ...late];
}

function reachesInline(
  assignments: Assignment[],
  inline: MapNode,
  result: MapNode,
): boolean {
  return assignments
    .flatMap(({ steps }) =>
      steps.slice(1).map((_, at) => steps.slice(0, at + 1)),
    )
    .some(path => {
      const type = nodeAt(inline, path)?.type;
      return (
        type === 'list' ||
        (type === 'map' && nodeAt(result, path)?.type !== 'map')
      );
    });
}

/** A list is replaced whole, so the layer takes over the other items, and with them their secrecy. */
function layerOf(
  assignments: Assignment[],
  layer: Layer,
  result: MapNode,
  before: LoadedLayer[],
): Layer {
  let { root, secret } = layer;
  for (const { steps, value } of assignments) {
    const toList = steps.slice(
      0,
      Math.max(
        0,
        steps.findIndex(step => typeof step === 'number'),
      ),
    );
    const list = nodeAt(result, toList);
    if (list?.type === 'list' && !nodeAt(root, toList)) {
      root = withNode(root, toList, list) as MapNode;
      secret ||= before.some(
        it => it.layer?.secret && nodeAt(it.layer.root, toList) === list,
      );
    }
    root = withNode(root, steps, value) as MapNode;
  }
  return { ...layer, root, secret };
}

function nodeAt(node: ValueNode | undefined, steps: Step[]) {
  return steps.reduce((at, step) => {
    if (typeof step === 'number')
      return at?.type === 'list' ? at.items[step] : undefined;
    return at?.type === 'map' ? at.entries.get(step) : undefined;
  }, node);
}

function withNode(
  node: ValueNode | undefined,
  [step, ...rest]: Step[],
  value: ValueNode,
): ValueNode {
  if (step === undefined) return value;
  const child = withNode(nodeAt(node, [step]), rest, value);
  if (typeof step === 'string') {
    const entries = new Map(node?.type === 'map' ? node.entries : []);
    return { ...EMPTY, entries: entries.set(step, child) };
  }
  const items = node?.type === 'list' ? [...node.items] : [];
  while (items.length < step)
    items.push({ type: 'scalar', line: 1, value: null });
  items[step] = child;
  return { type: 'list', line: 1, items };
}

function merged(lower: MapNode, higher: MapNode): MapNode {
  const entries = new Map(lower.entries);
  for (const [key, over] of higher.entries) {
    const under = entries.get(key);
    entries.set(
      key,
      under?.type === 'map' && over.type === 'map' ? merged(under, over) : over,
    );
  }
  return { ...lower, entries };
}
