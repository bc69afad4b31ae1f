import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resolvePackagePath } from '@backstage/backend-plugin-api';

export const ROOT = resolvePackagePath('@berth/benchmarks', '../..');

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'berth-bench-'));
  return {
    path: (name: string) => join(folder, name),
    /** Returns the file's path. */
    write(name: string, text: string): string {
      writeFileSync(join(folder, name), text, { mode: 0o600 });
      return join(folder, name);
    },
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

/** In milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export const range = (count: number) => [...Array(count).keys()];

/** Works on the items in order, `workers` at a time. */
export async function inWorkers<T>(
  items: T[],
  work: (item: T) => Promise<unknown>,
  workers = 16,
): Promise<void> {
  const waiting = items.values();
  const worker = async () => {
    for (const item of waiting) await work(item);
  };
  await Promise.all(Array.from({ length: workers }, worker));
}
