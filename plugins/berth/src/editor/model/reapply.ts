import { getAt, isMap, isSame } from './values';

/**
 * Makes the changes from `base` to `mine` in `theirs`. Where both changed one
 * value or list, `mine` wins, and `clashes` names the field.
 */
export function reapply(
  base: unknown,
  mine: unknown,
  theirs: unknown,
  field = '',
): { value: unknown; clashes: string[] } {
  if (isSame(base, mine)) return { value: theirs, clashes: [] };
  if (isSame(base, theirs) || isSame(mine, theirs))
    return { value: mine, clashes: [] };
  if (!isMap(mine) || !isMap(theirs)) return { value: mine, clashes: [field] };
  const parts = Object.keys({ ...theirs, ...mine }).map(key => ({
    key,
    ...reapply(
      getAt(base, [key]),
      getAt(mine, [key]),
      getAt(theirs, [key]),
      field ? `${field}.${key}` : key,
    ),
  }));
  return {
    value: Object.fromEntries(
      parts
        .filter(({ value }) => value !== undefined)
        .map(({ key, value }) => [key, value]),
    ),
    clashes: parts.flatMap(({ clashes }) => clashes),
  };
}
