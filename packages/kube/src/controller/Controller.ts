import { describeChanges, isProblem, isWrite } from '../apply/changeSet';
import {
  NotSyncedError,
  type Informer,
  type ObjectChange,
} from '../cache/Informer';
import type { Scope } from '../cache/Reflector';
import type { WatchCache } from '../cache/WatchCache';
import { hasStatus } from '../client/errors';
import type { KubeClient } from '../client/KubeClient';
import { messageOf, type Logger } from '../Logger';
import { canonicalJson } from '../objects/canonicalJson';
import { controllerOf, keyOf, sameKind, splitKey } from '../objects/identity';
import { intentOf } from '../objects/intentOf';
import type { KubeObject, Live } from '../objects/types';
import { WorkQueue } from '../queue/WorkQueue';
import type {
  Brakes,
  ControllerDefinition,
  Outcome,
} from './ControllerDefinition';
import { Reconciler } from './Reconciler';
import { WriteStreaks } from './WriteStreaks';

export interface ControllerOptions extends Brakes {
  client: KubeClient;
  cache: WatchCache;
  logger: Logger;
  concurrency?: number;
}

/** Decides when a resource needs a pass, and runs it. It can be started once. */
export class Controller<T extends KubeObject, Facts> {
  private readonly queue: WorkQueue;
  private readonly reconciler: Reconciler<T, Facts>;
  private readonly streaks = new WriteStreaks();
  private readonly subscriptions: (() => void)[] = [];
  private readonly pending = new Map<string, Outcome>();

  constructor(
    private readonly definition: ControllerDefinition<T, Facts>,
    private readonly options: ControllerOptions,
  ) {
    this.reconciler = new Reconciler(definition, {
      ...options,
      plan: options.mode === 'observe',
    });
    this.queue = new WorkQueue({
      concurrency: options.concurrency ?? 8,
      work: key => this.pass(key),
      onError: (key, error) => {
        // A cache logs its own trouble, and a lost race is mended by the retry.
        if (error instanceof NotSyncedError || hasStatus(error, 404, 409))
          return;
        options.logger.warn(
          `${definition.kind.kind} ${key}: ${messageOf(error)}`,
        );
      },
    });
  }

  /** In `observe` mode: by key, what would be done to each resource that is not as wanted. */
  get plans(): ReadonlyMap<string, Outcome> {
    return this.pending;
  }

  start(): void {
    const { definition, options } = this;
    this.follow(definition.kind, change => this.resourceChanged(change));
    for (const scope of definition.owns) {
      this.followRelated(scope, object => this.ownerKeys(object));
    }
    for (const { scope, affected } of definition.watches ?? []) {
      if (affected)
        this.followRelated(scope, object => affected(object, options.cache));
      else this.follow(scope, () => this.addAll());
    }
    this.addAll();
  }

  async stop(): Promise<void> {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    await this.queue.stop();
  }

  private get resources(): Informer<T> {
    return this.options.cache.informer<T>(this.definition.kind);
  }

  private follow(
    scope: Scope,
    listener: (change: ObjectChange<KubeObject>) => void,
  ): void {
    const informer = this.options.cache.informer(scope);
    this.subscriptions.push(
      informer.onChange(listener),
      // Passes that waited for this cache, or for this kind to be served, can go ahead.
      informer.onStatus(({ inSync }) => inSync && this.addAll()),
    );
  }

  private followRelated(
    scope: Scope,
    keysOf: (object: Live) => string[],
  ): void {
    this.follow(scope, ({ before, after }) => {
      // Until the resources are known there is nothing to wake, and all get a pass then.
      if (!this.resources.status().inSync) return;
      for (const object of [before, after]) {
        for (const key of object ? keysOf(object) : []) this.queue.add(key);
      }
    });
  }

  private addAll(): void {
    if (!this.resources.status().inSync) return;
    for (const resource of this.resources.list())
      this.queue.add(keyOf(resource.metadata));
  }

  private resourceChanged({ before, after }: ObjectChange<KubeObject>): void {
    // The controller's own status writes must not start another pass.
    if (
      before &&
      after &&
      intentOf(before) === intentOf(after) &&
      hasConditions(after)
    )
      return;
    const edited =
      before !== undefined &&
      before.metadata.generation !== after?.metadata.generation;
    this.queue.add(keyOf((after ?? before)!.metadata), { urgent: edited });
  }

  private ownerKeys(object: Live): string[] {
    const controller = controllerOf(object);
    if (!controller) {
      const key = this.definition.ownerKey?.(object.metadata.labels ?? {});
      return key === undefined ? [] : [key];
    }
    if (!sameKind(controller, this.definition.kind)) return [];
    // A reference does not say whether the owner is in the object's namespace or in none.
    const { name } = controller;
    return [
      this.resources.get(name)
        ? name
        : keyOf({ name, namespace: object.metadata.namespace }),
    ];
  }

  private async pass(key: string): Promise<void> {
    const { name, namespace } = splitKey(key);
    const resource = (await this.resources.synced()).get(name, namespace);
    if (
      !resource ||
      this.options.selector?.matches(resource.metadata.labels) === false
    ) {
      this.pending.delete(key);
      return;
    }
    const { error, ...outcome } = await this.reconciler.reconcile(resource);
    if (this.options.mode === 'observe') this.reportPlan(key, outcome);
    else this.reportWrites(key, outcome);
    const restMs =
      this.options.mode === 'active' &&
      this.streaks.restAfter(key, resource, outcome.changes);
    if (restMs) this.queue.rest(key, restMs);
    if (error) throw error;
  }

  private reportWrites(key: string, { changes }: Outcome): void {
    const writes = changes.filter(isWrite);
    if (writes.length > 0)
      this.options.logger.info(
        `${this.definition.kind.kind} ${key}: ${describeChanges(writes)}`,
      );
  }

  private reportPlan(key: string, outcome: Outcome): void {
    const plan = {
      ...outcome,
      changes: outcome.changes.filter(
        change => isWrite(change) || isProblem(change),
      ),
    };
    if (plan.changes.length === 0 && !plan.failure) {
      this.pending.delete(key);
    } else if (canonicalJson(plan) !== canonicalJson(this.pending.get(key))) {
      this.pending.set(key, plan);
      const summary = describeChanges(plan.changes) || plan.failure?.message;
      this.options.logger.info(
        `${this.definition.kind.kind} ${key}, observed only: ${summary}`,
      );
    }
  }
}

function hasConditions({ status }: KubeObject): boolean {
  return Boolean(
    (status as { conditions?: unknown[] } | undefined)?.conditions?.length,
  );
}
