import { ServiceUnavailableError } from '@backstage/errors';
import { remembered } from '../remembered';
import type { Order } from './serveTasks';
import { WorkerProcess } from './WorkerProcess';
import type { WorkerTask } from './WorkerTask';

const LIMITS = {
  workers: 2,
  heapMiB: 512,
  taskMs: 60_000,
  /** Of one user's tasks that wait or run. */
  share: 8,
  /** Of all users' together. */
  shares: 64,
};

/** Whose task it is. */
export interface Turn {
  /** A user's key, or for a controller the cluster and namespace. */
  tenant: string;
  /** Drops the task if it has not started. */
  signal?: AbortSignal;
}

interface Job extends Order {
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

/** A tenant's place in the pool, and the way to run its tasks. */
export type InWorker = <Input, Output>(
  task: WorkerTask<Input, Output>,
  input: Input,
) => Promise<Output>;

/**
 * The one pool for work that grows with a tenant's input. Tenants take turns, and
 * each has one worker at a time, so no single tenant makes another wait.
 */
export class Workers {
  private readonly limits: typeof LIMITS;
  private readonly all: WorkerProcess[];
  private readonly idle: WorkerProcess[];
  /** In the order of the tenants' turns. */
  private readonly waiting = new Map<string, Set<Job>>();
  private readonly served = new Set<string>();
  /** The tenant of each task that a request waits for. */
  private readonly requested: string[] = [];
  private stopped = false;

  constructor(limits: Partial<typeof LIMITS> = {}) {
    this.limits = { ...LIMITS, ...limits };
    this.all = Array.from(
      { length: this.limits.workers },
      () => new WorkerProcess(this.limits),
    );
    this.idle = [...this.all];
  }

  /** For work whose amount something else bounds, as a controller's queue does. It is never refused. */
  run<Input, Output>(
    { file, name }: WorkerTask<Input, Output>,
    input: Input,
    { tenant, signal }: Turn,
  ): Promise<Output> {
    let drop: () => void;
    return new Promise<Output>((resolve, reject) => {
      signal?.throwIfAborted();
      const job: Job = { task: { file, name }, input, resolve, reject };
      const jobs = remembered(this.waiting, tenant, () => new Set());
      drop = () => {
        if (!jobs.delete(job)) return;
        if (jobs.size === 0) this.waiting.delete(tenant);
        reject(signal!.reason);
      };
      signal?.addEventListener('abort', drop);
      jobs.add(job);
      this.dispatch();
    }).finally(() => signal?.removeEventListener('abort', drop));
  }

  /** For a request. Throws a 429 when the user's share is full. */
  async runWithinShare<Input, Output>(
    task: WorkerTask<Input, Output>,
    input: Input,
    turn: Turn,
  ): Promise<Output> {
    const { requested, limits } = this;
    if (requested.filter(it => it === turn.tenant).length >= limits.share)
      throw Object.assign(
        new Error(
          `You have ${limits.share} large jobs under way, which is the limit; try again when they have ended`,
        ),
        { statusCode: 429 },
      );
    if (requested.length >= limits.shares)
      throw new ServiceUnavailableError(
        `Berth has ${limits.shares} large jobs under way, which is the limit; try again shortly`,
      );
    requested.push(turn.tenant);
    try {
      return await this.run(task, input, turn);
    } finally {
      requested.splice(requested.indexOf(turn.tenant), 1);
    }
  }

  /** Fails every task, now and later. */
  stop(): void {
    this.stopped = true;
    for (const worker of this.all) worker.end('ended, since Berth is stopping');
    this.dispatch();
  }

  private dispatch(): void {
    for (const [tenant, jobs] of this.waiting) {
      if (this.served.has(tenant)) continue;
      const worker = this.idle.pop();
      if (!worker) return;
      const [job] = jobs;
      jobs.delete(job);
      if (jobs.size === 0) this.waiting.delete(tenant);
      void this.serve(tenant, job, worker);
    }
  }

  private async serve(
    tenant: string,
    { task, input, resolve, reject }: Job,
    worker: WorkerProcess,
  ): Promise<void> {
    this.served.add(tenant);
    await (
      this.stopped
        ? Promise.reject(new ServiceUnavailableError('Berth is stopping'))
        : worker.run({ task, input })
    ).then(resolve, reject);
    this.served.delete(tenant);
    // The worker that has just run is taken first, so a quiet backend starts only one.
    this.idle.push(worker);
    // The tenant's next task goes behind those of the others.
    const rest = this.waiting.get(tenant);
    if (this.waiting.delete(tenant)) this.waiting.set(tenant, rest!);
    this.dispatch();
  }
}
