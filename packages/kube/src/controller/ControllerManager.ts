import { once } from 'node:events';
import type { WatchCache } from '../cache/WatchCache';
import type { KubeClient } from '../client/KubeClient';
import type { Fence } from '../client/options';
import { LeaderElector, type LeaseTiming } from '../leader/LeaderElector';
import type { Logger } from '../Logger';
import type { KubeObject } from '../objects/types';
import { Controller, type ControllerOptions } from './Controller';
import type {
  Brakes,
  ControllerDefinition,
  Outcome,
} from './ControllerDefinition';
import { Task } from './Task';
import type { TaskDefinition } from './TaskDefinition';

export interface ControllerManagerOptions {
  client: KubeClient;
  cache: WatchCache;
  logger: Logger;
  lease: { name: string; namespace: string };
  leaseTiming?: LeaseTiming;
}

type AnyController = Pick<
  Controller<KubeObject, unknown>,
  'start' | 'stop' | 'plans'
>;

/**
 * Runs the controllers of one cluster. Active ones run while this process holds
 * the lease. Observing ones always run, and never take it.
 */
export class ControllerManager {
  private readonly factories: ((client: KubeClient) => AnyController)[] = [];
  private readonly observers = new Map<string, AnyController>();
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

  /** Call before `start`. */
  add<T extends KubeObject, Facts>(
    definition: ControllerDefinition<T, Facts>,
    brakes: Brakes,
  ): void {
    this.register(
      definition.name,
      brakes,
      options => new Controller(definition, options),
    );
  }

  /** Call before `start`. */
  addTask(definition: TaskDefinition, brakes: Brakes): void {
    this.register(
      definition.name,
      brakes,
      options => new Task(definition, options),
    );
  }

  /** What each observing controller would do, by its name and then by resource key. */
  plans(): Map<string, ReadonlyMap<string, Outcome>> {
    return new Map(
      [...this.observers].map(([name, controller]) => [name, controller.plans]),
    );
  }

  start(): void {
    for (const observer of this.observers.values()) observer.start();
    if (this.factories.length > 0) this.elector.start();
  }

  async stop(): Promise<void> {
    await Promise.all([
      this.elector.stop(),
      ...[...this.observers.values()].map(observer => observer.stop()),
    ]);
  }

  private register(
    name: string,
    brakes: Brakes,
    make: (options: ControllerOptions) => AnyController,
  ): void {
    const { cache, logger } = this.options;
    const create = (client: KubeClient) =>
      make({ ...brakes, client, cache, logger });
    if (brakes.mode === 'active') this.factories.push(create);
    else this.observers.set(name, create(this.options.client));
  }

  private async lead(term: Fence): Promise<void> {
    const client = this.options.client.fenced(term);
    const controllers = this.factories.map(create => create(client));
    try {
      for (const controller of controllers) controller.start();
      if (!term.signal.aborted) await once(term.signal, 'abort');
    } finally {
      await Promise.all(controllers.map(controller => controller.stop()));
    }
  }
}
