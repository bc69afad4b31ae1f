/**
 * Aborts when its time is up or one of its parents aborts. Unlike
 * `AbortSignal.any`, it leaves nothing behind on a long-lived parent.
 */
export class Deadline {
  private readonly controller = new AbortController();
  private readonly timer: NodeJS.Timeout;
  private readonly endsAt: number;
  private readonly parents: AbortSignal[];

  constructor(
    ms: number,
    timeoutError: () => Error,
    parents: (AbortSignal | undefined)[] = [],
  ) {
    this.endsAt = performance.now() + ms;
    this.timer = setTimeout(() => this.controller.abort(timeoutError()), ms);
    this.parents = parents.filter(parent => parent !== undefined);
    for (const parent of this.parents)
      parent.addEventListener('abort', this.follow);
    this.follow();
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  get remainingMs(): number {
    return this.endsAt - performance.now();
  }

  /** Settles as `work` does, unless the deadline aborts first. */
  race<T>(work: Promise<T>): Promise<T> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      const giveUp = () => reject(signal.reason);
      if (signal.aborted) giveUp();
      signal.addEventListener('abort', giveUp);
      work
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', giveUp));
    });
  }

  release(): void {
    clearTimeout(this.timer);
    for (const parent of this.parents)
      parent.removeEventListener('abort', this.follow);
  }

  private readonly follow = () => {
    const aborted = this.parents.find(parent => parent.aborted);
    if (aborted) this.controller.abort(aborted.reason);
  };
}
