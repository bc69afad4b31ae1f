import { backoffMs, type BackoffOptions } from '../timing/backoff';
import { Lane } from './Lane';

/** A failure that trying again cannot mend. The key waits until it is added again. */
export class TerminalError extends Error {
  override readonly name = 'TerminalError';

  constructor(
    message: string,
    /** One word in CamelCase, for conditions and events. */
    readonly reason: string,
  ) {
    super(message);
  }
}

/** One run of `work`. */
export interface Attempt {
  result: 'ok' | 'terminal' | 'error';
  durationMs: number;
}

export interface WorkQueueOptions {
  /** Resolve with `requeueAfterMs` to be called again then. Reject to be retried. */
  work(key: string): Promise<{ requeueAfterMs?: number } | void>;
  /** Told of every failure. `retryInMs` is absent for a terminal one. */
  onError(key: string, error: unknown, retryInMs?: number): void;
  onAttempt?(attempt: Attempt): void;
  /** Tenants take turns, so that one with many keys, or slow ones, does not hold up another. */
  tenantOf?(key: string): string;
  concurrency?: number;
  backoff?: BackoffOptions;
}

const BACKOFF = { initialMs: 200, maxMs: 60_000 };
/** Work that has run this long counts only against its own tenant's concurrency. */
const SLOW_MS = 1_000;
/** Bounds all work when the server is slow for everyone, as a multiple of the concurrency. */
const MAX_SLOW_FACTOR = 4;

/**
 * Works on keys. A key that is added many times while it waits runs once. A key
 * that is added while it runs, runs again afterwards, and never twice at once.
 */
export class WorkQueue {
  private readonly tenantOf = (key: string) =>
    this.options.tenantOf?.(key) ?? '';
  private readonly urgent = new Lane(this.tenantOf);
  private readonly normal = new Lane(this.tenantOf);
  private readonly active = new Map<string, Promise<void>>();
  private readonly slow = new Set<string>();
  /** Keys added while active, and whether urgently. */
  private readonly again = new Map<string, boolean>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly resting = new Map<string, NodeJS.Timeout>();
  private readonly failures = new Map<string, number>();
  private lastWasUrgent = false;
  private stopped = false;

  constructor(private readonly options: WorkQueueOptions) {}

  /** The number of keys that are running or ready to run. */
  get depth(): number {
    return this.urgent.size + this.normal.size + this.active.size;
  }

  /** For this long, only an urgent `add` runs the key. Any other waits for the end of it. */
  rest(key: string, ms: number): void {
    clearTimeout(this.resting.get(key));
    if (this.stopped) return;
    this.resting.set(
      key,
      setTimeout(() => {
        this.resting.delete(key);
        this.add(key);
      }, ms),
    );
  }

  /** Says that the key changed, which also ends its back-off. An `urgent` key skips the backlog. */
  add(key: string, { urgent = false } = {}): void {
    if (this.stopped || (this.resting.has(key) && !urgent)) return;
    clearTimeout(this.timers.get(key));
    this.timers.delete(key);
    if (this.active.has(key)) {
      this.again.set(key, urgent || this.again.get(key) === true);
      return;
    }
    if (urgent) {
      this.normal.delete(key);
      this.urgent.add(key);
    } else if (!this.urgent.has(key)) {
      this.normal.add(key);
    }
    // Deferred, so that a burst of changes costs one run.
    queueMicrotask(() => this.dispatch());
  }

  /** Drops what waits, and resolves when what runs has ended. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.urgent.clear();
    this.normal.clear();
    for (const timer of [...this.timers.values(), ...this.resting.values()])
      clearTimeout(timer);
    await Promise.all(this.active.values());
  }

  private dispatch(): void {
    const { concurrency = 4 } = this.options;
    const hasRoom = (tenant: string) =>
      [...this.active.keys()].filter(key => this.tenantOf(key) === tenant)
        .length < concurrency;
    while (
      this.active.size - this.slow.size < concurrency &&
      this.active.size < concurrency * MAX_SLOW_FACTOR
    ) {
      // The lanes take turns, so neither can starve the other.
      const lanes = this.lastWasUrgent
        ? [this.normal, this.urgent]
        : [this.urgent, this.normal];
      const first = lanes[0].take(hasRoom);
      const key = first ?? lanes[1].take(hasRoom);
      if (key === undefined) return;
      if (first !== undefined) this.lastWasUrgent = !this.lastWasUrgent;
      this.active.set(
        key,
        Promise.resolve()
          .then(() => this.attempt(key))
          .then(waitMs => this.finish(key, waitMs)),
      );
    }
  }

  /** Resolves with the time until the key should run again, if it should. */
  private async attempt(key: string): Promise<number | undefined> {
    const failures = (this.failures.get(key) ?? 0) + 1;
    this.failures.delete(key);
    const startedAt = performance.now();
    const slowing = setTimeout(() => {
      this.slow.add(key);
      this.dispatch();
    }, SLOW_MS);
    let result: Attempt['result'] = 'ok';
    try {
      return (await this.options.work(key))?.requeueAfterMs;
    } catch (error) {
      result = error instanceof TerminalError ? 'terminal' : 'error';
      const retryInMs =
        result === 'terminal'
          ? undefined
          : backoffMs(failures, this.options.backoff ?? BACKOFF);
      if (retryInMs !== undefined) this.failures.set(key, failures);
      if (!this.stopped) this.options.onError(key, error, retryInMs);
      return retryInMs;
    } finally {
      clearTimeout(slowing);
      if (!this.stopped)
        this.options.onAttempt?.({
          result,
          durationMs: performance.now() - startedAt,
        });
    }
  }

  private finish(key: string, waitMs: number | undefined): void {
    const urgent = this.again.get(key);
    this.again.delete(key);
    this.active.delete(key);
    this.slow.delete(key);
    if (urgent !== undefined) {
      this.add(key, { urgent });
    } else if (waitMs !== undefined && !this.stopped) {
      this.timers.set(
        key,
        setTimeout(() => this.add(key), waitMs),
      );
    }
    this.dispatch();
  }
}
