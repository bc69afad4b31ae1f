import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { Response } from 'express';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../config/settings';
import { TooManyRequestsError } from './TooManyRequestsError';

const DEFAULTS = {
  logs: 50,
  terminals: 20,
  streams: 100,
  proxyCalls: 200,
  previews: 20,
  writesPerMinute: 600,
  stalledSeconds: 30,
};

/** What a call counts as. */
export type Allowance = Exclude<keyof typeof DEFAULTS, 'stalledSeconds'>;

const WORDING: Record<Allowance, [what: string, remedy: string]> = {
  logs: ['logs open', 'close some'],
  terminals: ['terminals and port forwards open', 'close some'],
  streams: ['live views open', 'close some tabs'],
  proxyCalls: ['calls open through the proxy', 'end some'],
  previews: ['previews under way', 'try again when they have ended'],
  writesPerMinute: ['changes in one minute', 'try again when it has passed'],
};

const MINUTE_MS = 60_000;

/** Keeps one user, or one service, from taking what the others need. Each replica counts for itself. */
export class UserLimits {
  private readonly limits: typeof DEFAULTS;
  /** Calls under way, by allowance and caller. */
  private readonly open = new Map<string, number>();
  /** A caller's minute starts with their first write. */
  private readonly writes = new LRUCache<string, number>({
    ttl: MINUTE_MS,
    ttlAutopurge: true,
    noUpdateTTL: true,
  });

  constructor({ limits }: Settings) {
    this.limits = { ...DEFAULTS, ...limits };
  }

  /** Counts a call, or throws a 429. Call the result once, when the call has ended. */
  take(
    allowance: Allowance,
    { principal }: BackstageCredentials,
    response: Response,
  ): () => void {
    // A template that acts for a user has that user's limits.
    const { userEntityRef, subject } = principal as Record<string, string>;
    const key = `${allowance} ${userEntityRef ?? subject}`;
    const isRate = allowance === 'writesPerMinute';
    const counts = isRate ? this.writes : this.open;
    const count = counts.get(key) ?? 0;
    if (count >= this.limits[allowance]) {
      const [what, remedy] = WORDING[allowance];
      const waitMs = isRate ? this.writes.getRemainingTTL(key) : 1_000;
      response.setHeader('Retry-After', Math.ceil(waitMs / 1_000));
      throw new TooManyRequestsError(
        `You are at the limit of ${count} ${what}; ${remedy}, or have an administrator raise berth.limits.${allowance}`,
      );
    }
    counts.set(key, count + 1);
    return () => {
      if (isRate) return;
      const left = this.open.get(key)! - 1;
      if (left > 0) this.open.set(key, left);
      else this.open.delete(key);
    };
  }

  /** Cuts the connection if the caller stops reading what waits for them. A quiet stream stays. */
  dropIfStalled(response: Response): void {
    response.setTimeout(this.limits.stalledSeconds * 1_000, () => {
      if (response.socket?.writableLength) response.destroy();
    });
  }
}
