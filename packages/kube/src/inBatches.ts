/** The results of `work` in the order of `items`, with at most `size` under way at once. */
export async function inBatches<T, Result>(
  items: T[],
  size: number,
  work: (item: T) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += size)
    results.push(
      ...(await Promise.all(items.slice(start, start + size).map(work))),
    );
  return results;
}
