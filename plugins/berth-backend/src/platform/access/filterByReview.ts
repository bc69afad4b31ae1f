import { inBatches } from '@berth/kube';

/** Reviews in flight for one request. */
const BATCH = 16;

/** The items of which `ask` says yes. It asks about a few at a time. */
export async function filterByReview<T>(
  items: T[],
  ask: (item: T) => Promise<boolean>,
): Promise<T[]> {
  const answers = await inBatches(items, BATCH, ask);
  return items.filter((_, at) => answers[at]);
}
