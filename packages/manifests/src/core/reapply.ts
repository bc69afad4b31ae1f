import { getAt } from './getAt';
import { isMap } from './isMap';
import { isSame } from './isSame';

export interface Reapplied<T = unknown> {
  value: T;
  /** Where both made a change, and theirs was given up. */
  clashes: string[];
}

/** The fields by which the items of a list are commonly told apart. */
const ITEM_KEYS = [
  'name',
  'key',
  'application',
  'host',
  'mountPath',
  'pathPrefix',
];

/**
 * Makes the changes from `base` to `mine` in `theirs`. Where both changed one
 * value, or a list whose items have no key, `mine` wins.
 */
export function reapply(
  base: unknown,
  mine: unknown,
  theirs: unknown,
  field = '',
): Reapplied {
  if (isSame(base, mine)) return { value: theirs, clashes: [] };
  if (isSame(base, theirs) || isSame(mine, theirs))
    return { value: mine, clashes: [] };
  // These go with their last entry, which is not a wish to have none.
  const none = /\.(labels|annotations)$/.test(field) ? {} : undefined;
  const maps = [theirs ?? none, mine ?? none];
  if (maps.every(isMap)) {
    const { value, clashes } = reapplyEach(
      [...new Set(maps.flatMap(Object.keys))],
      key =>
        reapply(
          getAt(base, [key]),
          getAt(mine, [key]),
          getAt(theirs, [key]),
          field ? `${field}.${key}` : key,
        ),
    );
    return { value: Object.fromEntries(value), clashes };
  }
  // A form leaves out a list that has no items.
  const lists = [base, mine, theirs].map(list => list ?? []);
  return (
    (lists.every(Array.isArray) && reapplyItems(lists, field)) || {
      value: mine,
      clashes: [field],
    }
  );
}

export function reapplyEach<Key>(
  keys: Key[],
  merge: (key: Key) => Reapplied,
): Reapplied<[Key, unknown][]> {
  const parts = keys.map(key => ({ key, ...merge(key) }));
  return {
    value: parts
      .filter(({ value }) => value !== undefined)
      .map(({ key, value }) => [key, value]),
    clashes: parts.flatMap(({ clashes }) => clashes),
  };
}

type Items = Map<unknown, unknown>;

/** `lists` are the base, mine and theirs. `undefined` unless their items have a key. */
export function reapplyItems(
  lists: unknown[][],
  field: string,
  mergeItem = reapply,
): Reapplied | undefined {
  const indexed = ITEM_KEYS.map(key =>
    lists.map(list => new Map(list.map(item => [getAt(item, [key]), item]))),
  ).find(maps =>
    maps.every(
      (items, at) =>
        items.size === lists[at].length &&
        [...items.keys()].every(key => typeof key === 'string'),
    ),
  );
  if (!indexed) return undefined;
  const [base, mine, theirs] = indexed;
  const isReordered = !isInOrderOf(base, mine);
  const { value, clashes } = reapplyEach(
    isReordered ? interleave(mine, theirs) : interleave(theirs, mine),
    key =>
      mergeItem(
        base.get(key),
        mine.get(key),
        theirs.get(key),
        `${field}[${key}]`,
      ),
  );
  if (isReordered && !isInOrderOf(base, theirs) && !isInOrderOf(mine, theirs))
    clashes.push(`the order of ${field}`);
  return { value: value.map(([, item]) => item), clashes };
}

function isInOrderOf(a: Items, b: Items): boolean {
  return isSame(
    [...a.keys()].filter(key => b.has(key)),
    [...b.keys()].filter(key => a.has(key)),
  );
}

/** The keys of `first` in their order. Each that only `second` has stays ahead of what followed it there. */
function interleave(first: Items, second: Items): unknown[] {
  const ahead = new Map<unknown, unknown[]>();
  let waiting: unknown[] = [];
  for (const key of second.keys()) {
    if (first.has(key)) {
      ahead.set(key, waiting);
      waiting = [];
    } else waiting.push(key);
  }
  return [...first.keys()]
    .flatMap(key => [...(ahead.get(key) ?? []), key])
    .concat(waiting);
}
