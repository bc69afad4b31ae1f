import { NotSyncedError, type Informer } from '../cache/Informer';
import type { WatchCache } from '../cache/WatchCache';
import type { KubeClient } from '../client/KubeClient';
import type { Logger } from '../Logger';
import {
  WorkQueue,
  type Attempt,
  type WorkQueueOptions,
} from '../queue/WorkQueue';
import { sharedAbortController } from '../timing/sharedAbortController';
import type { Brakes } from './ControllerDefinition';
import { PassLog } from './PassLog';

export interface LoopOptions extends Brakes {
  client: KubeClient;
  cache: WatchCache;
  logger: Logger;
  onAttempt?(attempt: Attempt): void;
}

/** Watches that fill a queue, and a pass for each key in it. It can be started once. */
export abstract class Loop {
  readonly queue: WorkQueue;
  readonly log: PassLog;
  protected readonly subscriptions: (() => void)[] = [];
  protected readonly stopped = sharedAbortController();
  private readonly waiting = new Map<Informer, Set<string>>();

  constructor(
    subject: string,
    protected readonly options: LoopOptions,
    turns: Pick<WorkQueueOptions, 'concurrency' | 'tenantOf'>,
  ) {
    this.log = new PassLog(subject, options);
    this.queue = new WorkQueue({
      ...turns,
      work: key => this.pass(key),
      onAttempt: options.onAttempt,
      onError: (key, error) => {
        this.log.failed(key, error);
        if (error instanceof NotSyncedError && error.informer)
          this.waitFor(error.informer).add(key);
      },
    });
  }

  abstract start(): void;

  async stop(): Promise<void> {
    this.stopped.abort();
    await this.queue.stop();
    // A pass may have added one.
    for (const unsubscribe of this.subscriptions) unsubscribe();
  }

  protected abstract pass(key: string): Promise<{ requeueAfterMs?: number }>;

  /** The keys to run when `informer` is in sync again. After an outage, their own back-off could hold them for another minute. */
  private waitFor(informer: Informer): Set<string> {
    const known = this.waiting.get(informer);
    if (known) return known;
    const keys = new Set<string>();
    this.waiting.set(informer, keys);
    this.subscriptions.push(
      informer.onStatus(({ inSync }) => {
        if (!inSync) return;
        for (const key of keys) this.queue.add(key);
        keys.clear();
      }),
    );
    return keys;
  }
}
