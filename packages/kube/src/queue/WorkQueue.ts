import { backoffMs, type BackoffOptions } from '../timing/backoff';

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

export interface WorkQueueOptions {
  /** Resolve with `requeueAfterMs` to be called again then. Reject to be retried. */
  work(key: string): Promise<{ requeueAfterMs?: number } | void>;
  /** Told of every failure. `retryInMs` is absent for a terminal one. */
  onError(key: string, error: unknown, retryInMs?: number): void;
  concurrency?: number;
  backoff?: BackoffOptions;
}

const BACKOFF = { initialMs: 200, maxMs: 60_000 };

/**
 * Works on keys. A key that is added many times while it waits runs once. A key
 * that is added while it runs, runs again afterwards, and never twice at once.
 */
export class WorkQueue {
  private readonly urgent = new Set<string>();
  private readonly normal = new Set<string>();
  private readonly active = new Map<string, Promise<void>>();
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
    while (this.active.size < (this.options.concurrency ?? 4)) {
      // The lanes take turns, so neither can starve the other.
      const urgentTurn =
        this.urgent.size > 0 && (!this.lastWasUrgent || this.normal.size === 0);
      const lane = urgentTurn ? this.urgent : this.normal;
      const [key] = lane;
      if (key === undefined) return;
      lane.delete(key);
      this.lastWasUrgent = urgentTurn;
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
    try {
      return (await this.options.work(key))?.requeueAfterMs;
    } catch (error) {
      const retryInMs =
        error instanceof TerminalError
          ? undefined
          : backoffMs(failures, this.options.backoff ?? BACKOFF);
      if (retryInMs !== undefined) this.failures.set(key, failures);
      if (!this.stopped) this.options.onError(key, error, retryInMs);
      return retryInMs;
    }
  }

  private finish(key: string, waitMs: number | undefined): void {
    const urgent = this.again.get(key);
    this.again.delete(key);
    this.active.delete(key);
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
