import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { LRUCache } from 'lru-cache';
import { shared } from '../remembered';

/** A stream checks every second, so a withdrawn right holds for 5 s at most. */
export const REUSE_MS = 4_000;

/** Shares an answer, from when it was asked for until it is too old. A failure is not kept. */
export class Recent<T> {
  private readonly answers: LRUCache<string, Promise<T>>;

  constructor(ttl = REUSE_MS) {
    this.answers = new LRUCache({
      maxSize: 20_000,
      sizeCalculation: () => 1,
      ttl,
    });
  }

  get(key: string, ask: () => Promise<T>): Promise<T> {
    return shared(this.answers, key, ask);
  }
}

/** Equal only for callers who get the same answers. */
export function callerKey({ principal }: BackstageCredentials): string {
  return JSON.stringify(principal);
}
