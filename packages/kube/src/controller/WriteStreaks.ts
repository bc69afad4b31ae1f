import { isWrite, type ChangeSet } from '../apply/changeSet';
import type { KubeObject } from '../objects/types';
import { backoffMs } from '../timing/backoff';

const FREE_WRITES = 10;
const BACKOFF = { initialMs: 200, maxMs: 30_000 };
/** A streak is over if the next write does not follow within this long. */
const CALM_MS = 2_000;

/** Notices a resource whose objects are written again and again, as when another controller undoes each write. */
export class WriteStreaks {
  private readonly streaks = new Map<
    string,
    { generation?: number; count: number; endsAt: number }
  >();

  /** How long the key should rest after this pass. */
  restAfter(
    key: string,
    { metadata: { generation } }: KubeObject,
    changes: ChangeSet,
  ): number {
    if (!changes.some(isWrite)) return 0;
    const now = performance.now();
    for (const [oldest, { endsAt }] of this.streaks) {
      if (endsAt > now) break;
      this.streaks.delete(oldest);
    }
    const last = this.streaks.get(key);
    const count =
      last && last.generation === generation && last.endsAt > now
        ? last.count + 1
        : 1;
    const restMs =
      count > FREE_WRITES ? backoffMs(count - FREE_WRITES, BACKOFF) : 0;
    this.streaks.delete(key);
    this.streaks.set(key, {
      generation,
      count,
      endsAt: now + restMs + CALM_MS,
    });
    return restMs;
  }
}
