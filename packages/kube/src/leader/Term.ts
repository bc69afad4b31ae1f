import { KubeError } from '../client/errors';
import type { Fence } from '../client/options';
import { sharedAbortController } from '../timing/sharedAbortController';

/** A write was stopped because this process no longer leads. */
export class NotLeaderError extends KubeError {
  override readonly name = 'NotLeaderError';
}

/** One unbroken spell of leadership. Once over, it stays over. */
export class Term implements Fence {
  private readonly controller = sharedAbortController();
  private timer?: NodeJS.Timeout;

  constructor(private endsAt: number) {
    this.extend(endsAt);
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  /** Reads the clock, because after a pause of the process a write can run before the timer does. */
  get active(): boolean {
    if (performance.now() >= this.endsAt) this.end();
    return !this.signal.aborted;
  }

  check(): void {
    if (!this.active) throw this.signal.reason;
  }

  extend(endsAt: number): void {
    this.endsAt = endsAt;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.end(), endsAt - performance.now());
  }

  end(): void {
    clearTimeout(this.timer);
    if (!this.signal.aborted)
      this.controller.abort(
        new NotLeaderError('This process no longer holds the lease'),
      );
  }
}
