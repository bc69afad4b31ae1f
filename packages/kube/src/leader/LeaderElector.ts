import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { hasStatus } from '../client/errors';
import type { KubeClient } from '../client/KubeClient';
import type { Fence } from '../client/options';
import { messageOf, type Logger } from '../Logger';
import { keyOf } from '../objects/identity';
import type { KubeObject, Live } from '../objects/types';
import { sleep } from '../timing/sleep';
import { Term } from './Term';

export interface LeaseTiming {
  /** How long others wait for a lease that is no longer renewed. */
  durationMs: number;
  /** How long a leader goes on without a renewal. The gap to `durationMs` lets its last writes land. */
  renewDeadlineMs: number;
  retryMs: number;
}

export interface LeaderElectorOptions {
  client: KubeClient;
  logger: Logger;
  lease: { name: string; namespace: string };
  /**
   * Called on each election. Write through `client.fenced(term)`, and resolve
   * once the work has stopped after `term.signal` aborts.
   */
  lead(term: Fence): Promise<void>;
  timing?: LeaseTiming;
}

interface Lease extends KubeObject {
  spec?: {
    holderIdentity?: string;
    leaseDurationSeconds?: number;
    acquireTime?: string;
    renewTime?: string;
    leaseTransitions?: number;
  };
}

const LEASE = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' };
const TIMING = { durationMs: 15_000, renewDeadlineMs: 10_000, retryMs: 2_000 };

/** Elects one of several processes through a Lease. It compares no clocks, only time that passed here. */
export class LeaderElector {
  readonly identity = `${hostname()}_${randomUUID()}`;
  private readonly timing: LeaseTiming;
  private readonly stopped = new AbortController();
  private seen?: { lease: Live<Lease>; since: number };
  private term?: Term;
  private leading?: Promise<void>;
  private running?: Promise<void>;
  private lastComplaint?: string;

  constructor(private readonly options: LeaderElectorOptions) {
    this.timing = options.timing ?? TIMING;
  }

  get isLeader(): boolean {
    return this.term?.active ?? false;
  }

  start(): void {
    this.running ??= this.run();
  }

  /** Ends the term, waits for its work, and frees the lease so that a successor need not wait. */
  async stop(): Promise<void> {
    this.stopped.abort();
    this.term?.end();
    await this.running;
  }

  /** Leaves time for a second try after a call that hangs. */
  private get call() {
    return { timeoutMs: this.timing.renewDeadlineMs / 2 };
  }

  private async run(): Promise<void> {
    const { signal } = this.stopped;
    while (!signal.aborted) {
      // A slow attempt uses up the pause, and not the term.
      const pause = sleep(
        this.timing.retryMs * (1 - Math.random() / 5),
        signal,
      );
      await this.campaign().catch(error => this.complain(error));
      await pause;
    }
    await this.leading;
    await this.release().catch(error => this.complain(error));
  }

  private async campaign(): Promise<void> {
    // The term counts from before the request: others may have seen the renewal any time since.
    const endsAt = performance.now() + this.timing.renewDeadlineMs;
    const held = await this.acquire();
    this.lastComplaint = undefined;
    if (!held || this.stopped.signal.aborted) {
      this.term?.end();
    } else if (this.term?.active) {
      this.term.extend(endsAt);
    } else {
      await this.leading;
      if (!this.stopped.signal.aborted) this.begin(new Term(endsAt));
    }
  }

  private begin(term: Term): void {
    const { lead, lease, logger } = this.options;
    this.term = term;
    logger.info(`Leading, by Lease ${keyOf(lease)}`);
    this.leading = lead(term)
      .catch(error =>
        logger.warn(`The leader's work failed: ${messageOf(error)}`),
      )
      .finally(() => {
        term.end();
        logger.info(`No longer leading by Lease ${keyOf(lease)}`);
      });
  }

  /** Takes or renews the lease, and resolves with whether it is held. */
  private async acquire(): Promise<boolean> {
    const { client, lease: metadata } = this.options;
    // One call renews it, unless someone else has touched it. A busy API server would cost the term otherwise.
    if (this.term?.active && (await this.claim(this.seen?.lease))) return true;
    const lease = await client.find<Lease>(
      { ...LEASE, ...metadata },
      this.call,
    );
    if (lease) this.see(lease);

    // A deleted Lease frees nothing: its holder may not have noticed yet.
    const last = this.seen?.lease.spec ?? {};
    const quietMs = performance.now() - (this.seen?.since ?? 0);
    const isTaken =
      last.holderIdentity &&
      last.holderIdentity !== this.identity &&
      quietMs < (last.leaseDurationSeconds ?? 0) * 1000;
    return !isTaken && this.claim(lease);
  }

  /** Resolves with `false` if the Lease is no longer as given. */
  private async claim(lease: Live<Lease> | undefined): Promise<boolean> {
    const { client, lease: metadata } = this.options;
    const last = this.seen?.lease.spec ?? {};
    const mine = last.holderIdentity === this.identity;
    const now = new Date().toISOString().replace('Z', '000Z');
    const spec = {
      holderIdentity: this.identity,
      leaseDurationSeconds: Math.ceil(this.timing.durationMs / 1000),
      acquireTime: mine ? last.acquireTime : now,
      renewTime: now,
      leaseTransitions: (last.leaseTransitions ?? 0) + (lease && !mine ? 1 : 0),
    };
    try {
      this.see(
        lease
          ? await client.update<Lease>({ ...lease, spec }, this.call)
          : await client.create({ ...LEASE, metadata, spec }, this.call),
      );
      return true;
    } catch (error) {
      if (hasStatus(error, 409) || (lease && hasStatus(error, 404)))
        return false;
      throw error;
    }
  }

  private see(lease: Live<Lease>): void {
    if (
      lease.metadata.resourceVersion ===
      this.seen?.lease.metadata.resourceVersion
    )
      return;
    this.seen = { lease, since: performance.now() };
  }

  private async release(): Promise<void> {
    const lease = this.seen?.lease;
    if (lease?.spec?.holderIdentity !== this.identity) return;
    await this.options.client.update<Lease>(
      { ...lease, spec: { ...lease.spec, holderIdentity: '' } },
      { timeoutMs: this.timing.retryMs },
    );
  }

  private complain(error: unknown): void {
    const complaint = `Cannot use Lease ${keyOf(this.options.lease)}: ${messageOf(error)}`;
    if (complaint !== this.lastComplaint) this.options.logger.warn(complaint);
    this.lastComplaint = complaint;
  }
}
