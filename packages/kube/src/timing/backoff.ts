export interface BackoffOptions {
  /** The longest wait after the first failure. */
  initialMs: number;
  /** No wait is longer than this. */
  maxMs: number;
}

/**
 * The wait after `failures` failures in a row. It doubles each time, and is
 * drawn from the upper half of its range so that clients that failed together
 * do not return together.
 */
export function backoffMs(
  failures: number,
  options: BackoffOptions,
  random: () => number = Math.random,
): number {
  const ceiling = Math.min(
    options.maxMs,
    options.initialMs * 2 ** (failures - 1),
  );
  return ceiling * (0.5 + random() / 2);
}
