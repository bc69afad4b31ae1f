import { rankOf } from '@berth/health';
import type {
  HealthItem,
  HealthPage,
  HealthState,
  RouteTypes,
} from '@berth/plugin-berth-common';

const LAST_TO_NEED_ATTENTION = 2;

/** Rows of one rank and state. A list counts and pages these, so it need not look at each row. */
export interface Batch {
  rank: number;
  state: HealthState;
  items: HealthItem[];
}

export function batchesOf(items: HealthItem[]): Batch[] {
  return [
    ...Map.groupBy(items, item => `${rankOf(item)} ${item.state}`).values(),
  ].map(same => ({ rank: rankOf(same[0]), state: same[0].state, items: same }));
}

/** As few batches as keep the order within each rank. */
export function joined(groups: Batch[][]): Batch[] {
  const all: Batch[] = [];
  const lastOfRank: Batch[] = [];
  for (const batches of groups)
    for (const { rank, state, items } of batches) {
      if (lastOfRank[rank]?.state !== state)
        all.push((lastOfRank[rank] = { rank, state, items: [] }));
      for (const item of items) lastOfRank[rank].items.push(item);
    }
  return all;
}

/** The worst first. `counts` are of all, whatever `state` and `attention` pick. */
export function rankedPage(
  all: Batch[],
  query: RouteTypes<'listHealth'>['query'],
): Omit<HealthPage, 'unread'> {
  const { offset = 0, limit = Infinity, state, attention } = query;
  const counts = {
    healthy: 0,
    progressing: 0,
    degraded: 0,
    suspended: 0,
    unknown: 0,
  };
  const byRank: Batch[][] = [[], [], [], [], []];
  for (const batch of all) {
    counts[batch.state] += batch.items.length;
    if (
      (!state || batch.state === state) &&
      (!attention || batch.rank <= LAST_TO_NEED_ATTENTION)
    )
      byRank[batch.rank].push(batch);
  }
  const page: HealthItem[][] = [];
  let total = 0;
  for (const batches of byRank)
    for (const { items } of batches) {
      const [from, to] = [offset - total, offset + limit - total];
      if (to > 0 && from < items.length)
        page.push(items.slice(Math.max(0, from), to));
      total += items.length;
    }
  return { items: page.flat(), total, counts };
}
