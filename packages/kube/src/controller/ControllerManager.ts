import { once } from 'node:events';
import type { WatchCache } from '../cache/WatchCache';
import type { KubeClient } from '../client/KubeClient';
import type { Fence } from '../client/options';
import { LeaderElector, type LeaseTiming } from '../leader/LeaderElector';
import type { Logger } from '../Logger';
import type { KubeObject } from '../objects/types';
import type { Attempt } from '../queue/WorkQueue';
import { Controller } from './Controller';
import type {
  Brakes,
  ControllerDefinition,
  Outcome,
} from './ControllerDefinition';
import type { Loop, LoopOptions } from './Loop';
import { Task } from './Task';
import type { TaskDefinition } from './TaskDefinition';
import { reading, usesOf, type Use } from './usesOf';

export interface ControllerManagerOptions {
  client: KubeClient;
  cache: WatchCache;
  logger: Logger;
  lease: { name: string; namespace: string };
  leaseTiming?: LeaseTiming;
}

/** One controller, as this process runs it. */
export interface ControllerReport {
  name: string;
  mode: Brakes['mode'];
  /** Keys that are being worked on or are ready to be. */
  depth: number;
  uses: Use[];
}

interface Entry extends Omit<ControllerReport, 'depth'> {
  create(client: KubeClient): Loop;
  running?: Loop;
}

/**
 * Runs the controllers of one cluster. Active ones run while this process holds
 * the lease. Observing ones always run, and never take it.
 */
export class ControllerManager {
  /** Told of each pass of each controller. */
  onAttempt?: (controller: string, attempt: Attempt) => void;
  private readonly entries: Entry[] = [];
  private readonly elector: LeaderElector;

  constructor(private readonly options: ControllerManagerOptions) {
    const { client, logger, lease, leaseTiming: timing } = options;
    this.elector = new LeaderElector({
      client,
      logger,
      lease,
      timing,
      lead: term => this.lead(term),
    });
  }

  get isLeader(): boolean {
    return this.elector.isLeader;
  }

  get lease(): ControllerManagerOptions['lease'] {
    return this.options.lease;
  }

  /** Call before `start`. */
  add<T extends KubeObject, Facts>(
    definition: ControllerDefinition<T, Facts>,
    brakes: Brakes,
  ): void {
    this.register(
      definition.name,
      brakes,
      usesOf(definition, brakes),
      options => new Controller(definition, options),
    );
  }

  /** Call before `start`. */
  addTask(definition: TaskDefinition, brakes: Brakes): void {
    this.register(
      definition.name,
      brakes,
      definition.watches.map(({ scope }) => reading(scope)),
      options => new Task(definition, options),
    );
  }

  /** What each observing controller would do, by its name and then by resource key. */
  plans(): Map<string, ReadonlyMap<string, Outcome>> {
    return new Map(
      this.inMode('observe').map(({ name, running }) => [
        name,
        running!.log.plans,
      ]),
    );
  }

  reports(): ControllerReport[] {
    return this.entries.map(({ name, mode, uses, running }) => ({
      name,
      mode,
      uses,
      depth: running?.queue.depth ?? 0,
    }));
  }

  start(): void {
    for (const { running } of this.inMode('observe')) running!.start();
    if (this.inMode('active').length > 0) this.elector.start();
  }

  async stop(): Promise<void> {
    await Promise.all([
      this.elector.stop(),
      ...this.inMode('observe').map(({ running }) => running!.stop()),
    ]);
  }

  private inMode(wanted: Brakes['mode']): Entry[] {
    return this.entries.filter(({ mode }) => mode === wanted);
  }

  private register(
    name: string,
    brakes: Brakes,
    uses: Use[],
    make: (options: LoopOptions) => Loop,
  ): void {
    const { cache, logger } = this.options;
    const { mode } = brakes;
    const onAttempt = (attempt: Attempt) => this.onAttempt?.(name, attempt);
    const create = (client: KubeClient) =>
      make({ ...brakes, client, cache, logger, onAttempt });
    const running =
      mode === 'observe' ? create(this.options.client) : undefined;
    this.entries.push({ name, mode, uses, create, running });
  }

  private async lead(term: Fence): Promise<void> {
    const client = this.options.client.fenced(term);
    const entries = this.inMode('active');
    try {
      for (const entry of entries) {
        entry.running = entry.create(client);
        entry.running.start();
      }
      if (!term.signal.aborted) await once(term.signal, 'abort');
    } finally {
      await Promise.all(entries.map(({ running }) => running?.stop()));
      for (const entry of entries) entry.running = undefined;
    }
  }
}
