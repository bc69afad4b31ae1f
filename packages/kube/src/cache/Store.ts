import { keyOf } from '../objects/identity';
import type { LabelSelector } from '../objects/LabelSelector';
import type { KubeObject, Live } from '../objects/types';

/** Every part that is given must hold. */
export interface Query {
  name?: string;
  namespace?: string;
  selector?: LabelSelector;
  /** The UID of any of the object's owners. */
  ownerUid?: string;
}

const NONE: ReadonlySet<never> = new Set();

/** Objects of one kind, indexed by namespace, label and owner. */
export class Store<T extends KubeObject> {
  private readonly objects = new Map<string, Live<T>>();
  private readonly index = new Map<string, Set<Live<T>>>();

  get(key: string): Live<T> | undefined {
    return this.objects.get(key);
  }

  set(object: Live<T>): void {
    const key = keyOf(object.metadata);
    this.delete(key);
    this.objects.set(key, object);
    for (const term of termsOf(object)) {
      const members = this.index.get(term);
      if (members) members.add(object);
      else this.index.set(term, new Set([object]));
    }
  }

  delete(key: string): void {
    const object = this.objects.get(key);
    if (!object) return;
    this.objects.delete(key);
    for (const term of termsOf(object)) {
      const members = this.index.get(term);
      members?.delete(object);
      if (members?.size === 0) this.index.delete(term);
    }
  }

  /** In no set order. Costs as much as the query's narrowest indexed part holds. */
  list(query: Query = {}): Live<T>[] {
    const { name, namespace, selector, ownerUid } = query;
    const found: Live<T>[] = [];
    for (const candidates of this.narrowest(query)) {
      for (const object of candidates) {
        const { metadata } = object;
        if (name !== undefined && metadata.name !== name) continue;
        if (namespace !== undefined && metadata.namespace !== namespace)
          continue;
        if (selector && !selector.matches(metadata.labels)) continue;
        if (
          ownerUid !== undefined &&
          !metadata.ownerReferences?.some(owner => owner.uid === ownerUid)
        )
          continue;
        found.push(object);
      }
    }
    return found;
  }

  /** Disjoint sets that together hold every match. */
  private narrowest({
    name,
    namespace,
    selector,
    ownerUid,
  }: Query): Iterable<Live<T>>[] {
    if (name !== undefined && namespace !== undefined) {
      const object = this.objects.get(keyOf({ name, namespace }));
      return object ? [[object]] : [];
    }
    const choices: string[][] = [];
    if (namespace !== undefined) choices.push([`namespace ${namespace}`]);
    if (ownerUid !== undefined) choices.push([`owner ${ownerUid}`]);
    for (const { key, operator, values } of selector?.requirements ?? []) {
      if (operator === 'in')
        choices.push(values.map(value => `label ${key}=${value}`));
    }

    let best: Iterable<Live<T>>[] = [this.objects.values()];
    let bestSize = this.objects.size;
    for (const terms of choices) {
      const sets = terms.map(term => this.index.get(term) ?? NONE);
      const size = sets.reduce((sum, set) => sum + set.size, 0);
      if (size < bestSize) [best, bestSize] = [sets, size];
    }
    return best;
  }
}

function termsOf({ metadata }: KubeObject): string[] {
  return [
    `namespace ${metadata.namespace}`,
    ...(metadata.ownerReferences ?? []).map(owner => `owner ${owner.uid}`),
    ...Object.entries(metadata.labels ?? {}).map(
      ([key, value]) => `label ${key}=${value}`,
    ),
  ];
}
