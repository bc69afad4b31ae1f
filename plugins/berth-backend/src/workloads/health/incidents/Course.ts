/**
 * What one look at a thing shows. `restarted` works, with a container that has been
 * restarted. `unsure` is on its way, or cannot be seen, and so decides nothing.
 */
export type Sign = 'degraded' | 'well' | 'restarted' | 'gone' | 'unsure';

/** A crash loop runs for a while between crashes, and the kubelet believes in its end after ten minutes. */
const AFTER_RESTARTS = 3;

/** How one thing has fared since it was first seen degraded. */
export class Course {
  private degradedAt?: number;
  private calm?: { since: number; isGone: boolean };

  constructor(private readonly delayMs: number) {}

  /** What the looks so far amount to, if anything. A short recovery does not start the wait anew. */
  after(
    sign: Sign,
    now: number,
  ): 'degraded' | 'recovered' | 'gone' | undefined {
    if (sign === 'degraded' || sign === 'unsure') {
      this.calm = undefined;
      if (sign === 'unsure') return undefined;
      this.degradedAt ??= now;
      return now - this.degradedAt >= this.delayMs ? 'degraded' : undefined;
    }
    const isGone = sign === 'gone';
    if (this.calm?.isGone !== isGone) this.calm = { since: now, isGone };
    const waitMs = this.delayMs * (sign === 'restarted' ? AFTER_RESTARTS : 1);
    if (now - this.calm.since < waitMs) return undefined;
    return isGone ? 'gone' : 'recovered';
  }
}
