import { isSame } from '../core/isSame';
import type { ParsedValues } from './parseValues';
import {
  describePath,
  plainValue,
  valuesOf,
  type Value,
  type ValueNode,
  type Values,
} from '../core/yaml/values';

const MAX_WARNINGS = 200;

export interface Layer extends ParsedValues {
  secret: boolean;
  /** It is merged in its place among the ConfigMaps even if it is secret, as Flux does. */
  inTurn?: boolean;
}

const isLate = ({ secret, inTurn }: Layer) => secret && !inTurn;

/** A scalar, list or empty map, as one layer gave it. */
export interface Setting {
  path: string[];
  /** An index into the layers. */
  layer: number;
  line: number;
  value: Value;
}

/** A value of the result. */
export interface Source extends Omit<Setting, 'value'> {
  /** Absent for a map with keys, which is listed only if it overrode something. */
  value?: Value;
  /** What earlier layers had at this path or below it, the latest first. */
  overrode: Setting[];
}

interface LayerWarning {
  layer: number;
  line?: number;
  /** Holds neither a key nor a value of a Secret. */
  message: string;
}

export interface Merge {
  /** The Secrets' result, laid over the ConfigMaps'. */
  values: Values;
  configMapValues: Values;
  secretValues: Values;
  /** For each layer, how many of the values it set. */
  wins: number[];
  /** Sorted by path. It is worked out at each call. */
  sources(): Source[];
  warnings: LayerWarning[];
}

/** The merge's own copy of a node. A map has `entries`, and anything else has `node`. */
interface Slot {
  layer: number;
  line: number;
  entries?: Map<string, Slot>;
  node?: ValueNode;
  /** The earliest first. */
  beaten?: Slot[];
}

class Merger {
  private readonly warnings: LayerWarning[] = [];
  /** Layers that may shape the result even if none of their values is in it. */
  private readonly reshaping = new Set<number>();

  constructor(private readonly layers: readonly Layer[]) {}

  pass(late: boolean): Slot {
    const result: Slot = { layer: -1, line: 0, entries: new Map() };
    this.layers.forEach((layer, index) => {
      if (isLate(layer) !== late) return;
      for (const { line, message } of layer.notes)
        this.warn({ layer: index, line }, message);
      this.merge(result, slotOf(layer.root, index), []);
    });
    return result;
  }

  /** Moves the entries of one map into another. */
  merge(lower: Slot, higher: Slot, path: string[]): void {
    for (const [key, over] of higher.entries!) {
      const under = lower.entries!.get(key);
      if (!under) {
        lower.entries!.set(key, over);
        continue;
      }
      path.push(key);
      this.inspect(under, over, path);
      const beaten = under.beaten ?? [];
      if (under.entries && over.entries) {
        this.merge(under, over, path);
        under.beaten = beaten;
      } else {
        under.beaten = undefined;
        beaten.push(under);
        lower.entries!.set(key, over);
      }
      for (const slot of over.beaten ?? []) beaten.push(slot);
      over.beaten = beaten;
      path.pop();
    }
  }

  /** What each layer gave to the result. */
  assess(result: Slot): Pick<Merge, 'wins' | 'warnings'> {
    const wins = this.layers.map(() => 0);
    const effective = new Set(this.reshaping);
    const visit = (slot: Slot) => {
      const { layer, entries, beaten } = slot;
      if (entries?.size) {
        if (beaten?.length) effective.add(layer);
        entries.forEach(visit);
        return;
      }
      wins[layer]++;
      if (!effective.has(layer) && !this.repeats(slot)) effective.add(layer);
    };
    result.entries!.forEach(visit);
    const idle = this.layers.flatMap(({ root }, layer) => {
      if (effective.has(layer)) return [];
      let cause = 'other layers override all its values';
      if (wins[layer] > 0)
        cause = 'what is not overridden repeats a lower layer';
      if (root.entries.size === 0) cause = 'it is empty';
      return [{ layer, message: `has no effect: ${cause}` }];
    });
    const warnings = [...this.warnings, ...idle];
    return { wins, warnings: warnings.sort((a, b) => a.layer - b.layer) };
  }

  /** Never true of a Secret, since that would tell its value. */
  private repeats(slot: Slot): boolean {
    const last = slot.beaten?.at(-1);
    return (
      last !== undefined &&
      !last.entries?.size &&
      !this.layers[slot.layer].secret &&
      !this.layers[last.layer].secret &&
      isSame(valueOf(last), valueOf(slot))
    );
  }

  private inspect(under: Slot, over: Slot, path: string[]): void {
    const { secret } = this.layers[over.layer];
    const key = () => (secret ? 'a key' : describePath(path));
    if (under.entries ? !over.entries : over.entries?.size === 0)
      this.reshaping.add(over.layer);
    if (under.entries?.size) {
      if (over.node?.type === 'scalar' && over.node.value === null)
        this.warn(
          over,
          `${key()} is empty, which wipes all that lower layers set under it; remove the key to keep that`,
        );
      if (over.entries?.size === 0)
        this.warn(
          over,
          `${key()} is {}, which clears nothing; use null to clear it`,
        );
    }
    const crossesPasses =
      isLate(this.layers[over.layer]) && !isLate(this.layers[under.layer]);
    if (crossesPasses && over.entries && under.node && !isBlank(under.node))
      this.warn(
        over,
        "a map replaces a ConfigMap's single value or list, which some installers keep instead; give both the same shape",
      );
  }

  private warn({ layer, line }: Pick<Slot, 'layer' | 'line'>, message: string) {
    if (this.warnings.length < MAX_WARNINGS)
      this.warnings.push({ layer, line, message });
  }
}

/**
 * Merges layers, given from the lowest to the highest: the ConfigMaps, the
 * Secrets, and then one result over the other. No layer is changed.
 */
export function mergeLayers(layers: readonly Layer[]): Merge {
  const merger = new Merger(layers);
  const [result, secrets] = [merger.pass(false), merger.pass(true)];
  const configMapValues = valueOf(result) as Values;
  const secretValues = valueOf(secrets) as Values;
  merger.merge(result, secrets, []);
  return {
    values:
      secrets.entries!.size > 0 ? (valueOf(result) as Values) : configMapValues,
    configMapValues,
    secretValues,
    ...merger.assess(result),
    sources() {
      const sources: Source[] = [];
      collect(result, [], sources);
      return sources;
    },
  };
}

function isBlank(node: ValueNode): boolean {
  return node.type === 'list' ? node.items.length === 0 : !plainValue(node);
}

function slotOf(node: ValueNode, layer: number): Slot {
  const { line } = node;
  if (node.type !== 'map')
    return { layer, line, entries: undefined, node, beaten: undefined };
  const entries = new Map<string, Slot>();
  for (const [key, child] of node.entries)
    entries.set(key, slotOf(child, layer));
  return { layer, line, entries, node: undefined, beaten: undefined };
}

function valueOf({ entries, node }: Slot): Value {
  return entries ? valuesOf(entries, valueOf) : plainValue(node!);
}

function collect(map: Slot, parent: string[], sources: Source[]): void {
  for (const key of [...map.entries!.keys()].sort()) {
    const slot = map.entries!.get(key)!;
    const { layer, line, entries, beaten } = slot;
    const path = [...parent, key];
    const overrode: Setting[] = [];
    if (beaten) collectBeaten(beaten, path, overrode);
    if (!entries?.size) {
      sources.push({ path, layer, line, value: valueOf(slot), overrode });
      continue;
    }
    if (overrode.length > 0) sources.push({ path, layer, line, overrode });
    collect(slot, path, sources);
  }
}

function collectBeaten(slots: Slot[], path: string[], found: Setting[]): void {
  for (let index = slots.length - 1; index >= 0; index--) {
    const slot = slots[index];
    const { layer, line, entries, beaten } = slot;
    if (!entries?.size) found.push({ path, layer, line, value: valueOf(slot) });
    for (const [key, child] of entries ?? [])
      collectBeaten([child], [...path, key], found);
    if (beaten) collectBeaten(beaten, path, found);
  }
}
