import { sleep } from '@berth/kube';

/** Runs `check` until it stops throwing, and resolves with its result. After `timeoutMs`, its error stands. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  timeoutMs = 30_000,
): Promise<T> {
  const startedAt = performance.now();
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() - startedAt > timeoutMs) throw error;
    }
    await sleep(50);
  }
}
