import type { Informer, ObjectChange } from '../cache/Informer';
import type { Scope } from '../cache/Reflector';
import {
  controllerOf,
  describeRef,
  keyOf,
  sameKind,
  splitKey,
} from '../objects/identity';
import { intentOf } from '../objects/intentOf';
import type { KubeObject, Live, ObjectRef } from '../objects/types';
import { conditionsOf } from './conditions';
import type { ControllerDefinition } from './ControllerDefinition';
import { Loop, type LoopOptions } from './Loop';
import { Reconciler } from './Reconciler';
import { WriteStreaks } from './WriteStreaks';

/** Decides when a resource needs a pass, and runs it. */
export class Controller<T extends KubeObject, Facts> extends Loop {
  private readonly reconciler: Reconciler<T, Facts>;
  private readonly streaks = new WriteStreaks();

  constructor(
    private readonly definition: ControllerDefinition<T, Facts>,
    options: LoopOptions,
  ) {
    super(definition.kind.kind, options, {
      concurrency: 8,
      tenantOf: key => splitKey(key).namespace ?? key,
    });
    this.reconciler = new Reconciler(definition, {
      ...options,
      plan: options.mode === 'observe',
      signal: this.stopped.signal,
      wake: key => this.queue.add(key),
    });
  }

  start(): void {
    const { definition, options } = this;
    this.follow(definition.kind, change => this.resourceChanged(change));
    for (const scope of definition.objects?.scopes ?? []) {
      this.followRelated(scope, object => this.ownerKeys(object));
    }
    for (const { scope, affected, names } of definition.watches ?? []) {
      if (names) this.followNamed(scope, names);
      if (affected)
        this.followRelated(scope, (object, other) =>
          affected(object, options.cache, other),
        );
      else this.follow(scope, () => this.addAll());
    }
    this.addAll();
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
    keysOf: (object: Live, other?: Live) => string[],
  ): void {
    this.follow(scope, ({ before, after }) => {
      // Until the resources are known there is nothing to wake, and all get a pass then.
      if (!this.resources.status().inSync) return;
      for (const [object, other] of [
        [before, after],
        [after, before],
      ]) {
        for (const key of object ? keysOf(object, other) : [])
          this.queue.add(key);
      }
    });
  }

  private followNamed(scope: Scope, names: (object: Live) => ObjectRef): void {
    const namers = this.options.cache.informer(scope);
    const followed = new Set<string>();
    const followNew = () => {
      for (const ref of namers.status().inSync
        ? namers.list().map(names)
        : []) {
        if (followed.has(describeRef(ref))) continue;
        followed.add(describeRef(ref));
        this.follow(ref, ({ before, after }) => {
          if ((after ?? before)!.metadata.name === ref.name) this.addAll();
        });
      }
    };
    this.subscriptions.push(
      namers.onChange(followNew),
      namers.onStatus(followNew),
    );
    followNew();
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
      conditionsOf(after).length > 0
    )
      return;
    const edited =
      before !== undefined &&
      (before.metadata.generation !== after?.metadata.generation ||
        before.metadata.uid !== after?.metadata.uid);
    this.queue.add(keyOf((after ?? before)!.metadata), { urgent: edited });
  }

  private ownerKeys(object: Live): string[] {
    const controller = controllerOf(object);
    if (!controller) {
      const key = this.definition.objects?.ownerKey?.(
        object.metadata.labels ?? {},
        object.metadata.namespace,
      );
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

  protected async pass(key: string): Promise<{ requeueAfterMs?: number }> {
    const { name, namespace } = splitKey(key);
    const resource = (await this.resources.synced()).get(name, namespace);
    if (
      !resource ||
      this.options.selector?.matches(resource.metadata.labels) === false ||
      this.definition.resources?.selects?.(resource, this.options.cache) ===
        false
    ) {
      this.log.plans.delete(key);
      return {};
    }
    const { error, requeueAfterMs, ...outcome } =
      await this.reconciler.reconcile(resource);
    this.log.passed(key, outcome);
    const restMs =
      this.options.mode === 'active' &&
      this.streaks.restAfter(key, resource, outcome.changes);
    if (restMs) this.queue.rest(key, restMs);
    if (error) throw error;
    return { requeueAfterMs };
  }
}
