import {
  getAt,
  isMap,
  isSame,
  reapplyEach,
  reapplyItems,
  type Reapplied,
} from '@berth/manifests';

/**
 * Makes the changes from `seen` to `wanted`, which are states in the cluster, in `filed`, which
 * is what Git has. The cluster fills in defaults, so a field that Git lacks is no clash, and
 * stays out unless it was changed. A clash is a changed field of which Git has another value.
 */
export function carry(
  seen: unknown,
  wanted: unknown,
  filed: unknown,
  field = '',
): Reapplied {
  if (isSame(seen, wanted) || isSame(wanted, filed))
    return { value: filed, clashes: [] };
  // Labels go with their last entry, and Git may have some that the cluster's manifest hides.
  const kept = wanted ?? (/^metadata\.\w+$/.test(field) ? {} : undefined);
  if (isMap(kept) && [seen, filed].every(each => isMap(each ?? {}))) {
    const keys = [filed, kept, seen].flatMap(each => Object.keys(each ?? {}));
    const { value, clashes } = reapplyEach([...new Set(keys)], key =>
      carry(
        getAt(seen, [key]),
        getAt(kept, [key]),
        getAt(filed, [key]),
        field ? `${field}.${key}` : key,
      ),
    );
    const isLeftOut = value.length === 0 && (!wanted || (seen && !filed));
    return {
      value: isLeftOut ? undefined : Object.fromEntries(value),
      clashes,
    };
  }
  const lists = [seen, wanted, filed].map(each => each ?? []);
  const byKey =
    lists.every(Array.isArray) && reapplyItems(lists, field, carryItem);
  if (byKey)
    return {
      ...byKey,
      value: !wanted && isSame(byKey.value, []) ? undefined : byKey.value,
    };
  if (!isWithin(filed, seen)) return { value: wanted, clashes: [field] };
  return {
    value: [seen, wanted, filed].every(Array.isArray)
      ? carryByPlace(lists as unknown[][])
      : wanted,
    clashes: [],
  };
}

/** An item that Git lacks goes there whole, or it would lack its key. */
function carryItem(
  seen: unknown,
  wanted: unknown,
  filed: unknown,
  field = '',
): Reapplied {
  return filed === undefined && !isSame(seen, wanted)
    ? { value: wanted, clashes: [] }
    : carry(seen, wanted, filed, field);
}

/** `filed` has the items of `seen`, less their defaults. */
function carryByPlace([seen, wanted, filed]: unknown[][]): unknown[] {
  return wanted.map((item, at) => {
    const old = seen.findIndex(each => isSame(each, item));
    if (old >= 0) return filed[old];
    return seen.length === wanted.length
      ? carry(seen[at], item, filed[at]).value
      : item;
  });
}

/** Whether `whole` is `part` with more fields. */
export function isWithin(part: unknown, whole: unknown): boolean {
  if (part === undefined || part === null) return true;
  if (typeof part !== 'object') return part === whole;
  if (
    Array.isArray(part) &&
    part.length !== ((whole ?? []) as unknown[]).length
  )
    return false;
  return Object.entries(part).every(([key, value]) =>
    isWithin(value, getAt(whole, [key])),
  );
}
