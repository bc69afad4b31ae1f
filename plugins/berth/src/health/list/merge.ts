import { rankOf } from '@berth/health';
import type { HealthItem } from '@berth/plugin-berth-common';

/**
 * The first `count` items of several ordered lists. Each list keeps its own
 * order, so the result needs only the first `count` of each.
 */
export function merge<T>(
  lists: T[][],
  compare: (a: T, b: T) => number,
  count = Infinity,
): T[] {
  const cursors = lists.map(list => ({ list, at: 0 }));
  const merged: T[] = [];
  while (merged.length < count) {
    const [next] = cursors
      .filter(({ list, at }) => at < list.length)
      .sort((a, b) => compare(a.list[a.at], b.list[b.at]));
    if (!next) break;
    merged.push(next.list[next.at++]);
  }
  return merged;
}

/** The order of `listHealth`. */
export function worstFirst(a: HealthItem, b: HealthItem): number {
  const [first, second] = [a, b].map(
    ({ object: { namespace = '', name } }) => `${namespace} ${name}`,
  );
  return (
    rankOf(a) - rankOf(b) || (first < second ? -1 : Number(first > second))
  );
}
