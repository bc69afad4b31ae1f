/** Reviews in flight for one request. */
const BATCH = 16;

/** The items of which `ask` says yes. It asks about a few at a time. */
export async function filterByReview<T>(
  items: T[],
  ask: (item: T) => Promise<boolean>,
): Promise<T[]> {
  const answers: boolean[] = [];
  for (let start = 0; start < items.length; start += BATCH)
    answers.push(
      ...(await Promise.all(items.slice(start, start + BATCH).map(ask))),
    );
  return items.filter((_, at) => answers[at]);
}
