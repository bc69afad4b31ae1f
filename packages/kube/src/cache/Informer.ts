import { KubeError } from '../client/errors';
import type { WatchEvent } from '../client/options';
import { messageOf, type Logger } from '../Logger';
import { isLaterVersion, keyOf } from '../objects/identity';
import { LabelSelector } from '../objects/LabelSelector';
import type { KubeObject, Live } from '../objects/types';
import { sleep } from '../timing/sleep';
import type { Scope, Sink } from './Reflector';
import { Store, type Query } from './Store';

export interface SyncStatus {
  /**
   * - `starting`: no answer yet.
   * - `synced`: following the server.
   * - `absent`: the cluster does not serve the kind, so it has no such objects.
   * - `failing`: out of touch; what is held may be old.
   */
  state: 'starting' | 'synced' | 'absent' | 'failing';
  /** `synced` or `absent`: what is held can be relied on. */
  inSync: boolean;
  /** Time since the server last vouched for the contents; undefined until it has. */
  ageMs?: number;
  error?: Error;
}

/** `before` is absent for a new object, and `after` for a deleted one. */
export interface ObjectChange<T extends KubeObject> {
  before?: Live<T>;
  after?: Live<T>;
}

/** The cache cannot tell what the cluster holds. */
export class NotSyncedError extends KubeError {
  override readonly name = 'NotSyncedError';
  /** The one to wait for, unless a direct read failed. */
  informer?: Informer;
}

/** The cached objects of one scope. They are shared between readers: never change one. */
export interface Informer<T extends KubeObject = KubeObject> {
  readonly scope: Scope;
  /** Counts changes, so that a result computed from the contents can be reused until it moves. */
  readonly revision: number;
  status(): SyncStatus;
  /** Waits for the first answer or failure, for `timeoutMs` at most. Never rejects. */
  settled(timeoutMs?: number): Promise<SyncStatus>;
  /** Like `settled`, but throws a `NotSyncedError` unless the contents can be relied on. */
  synced(timeoutMs?: number): Promise<this>;
  /** Throws a `NotSyncedError` until the first list, so that "unknown" is never read as "absent". */
  get(name: string, namespace?: string): Live<T> | undefined;
  /** Throws like `get`. */
  list(query?: Query): Live<T>[];
  /** Each returns the function that ends the subscription. */
  onChange(listener: (change: ObjectChange<T>) => void): () => void;
  onStatus(listener: (status: SyncStatus) => void): () => void;
}

const SETTLE_MS = 10_000;

const oldestFirst = ({ metadata: a }: Live, { metadata: b }: Live) =>
  isLaterVersion(a.resourceVersion, b.resourceVersion) ? 1 : -1;

/** An informer as the cache sees it: also the sink of its reflector. */
export class Mirror<T extends KubeObject> implements Informer<T>, Sink<T> {
  revision = 0;
  private readonly store = new Store<T>();
  private readonly selector: LabelSelector;
  private readonly changeListeners = new Set<
    (change: ObjectChange<T>) => void
  >();
  private readonly statusListeners = new Set<(status: SyncStatus) => void>();
  /** Own writes that the watch has not delivered yet. */
  private readonly ahead = new Set<string>();
  private state: SyncStatus['state'] = 'starting';
  private position = '';
  private confirmedAt?: number;
  private error?: Error;

  constructor(
    readonly scope: Scope,
    readonly trim: (object: Live<T>) => Live<T>,
    private readonly logger: Logger,
    private readonly perNamespace?: number,
  ) {
    this.selector = LabelSelector.parse(scope.labelSelector ?? '');
  }

  status(): SyncStatus {
    return {
      state: this.state,
      inSync: this.state === 'synced' || this.state === 'absent',
      ageMs:
        this.confirmedAt === undefined
          ? undefined
          : performance.now() - this.confirmedAt,
      error: this.error,
    };
  }

  async settled(timeoutMs = SETTLE_MS): Promise<SyncStatus> {
    if (this.state === 'starting') {
      const answered = new AbortController();
      const unsubscribe = this.onStatus(() => answered.abort());
      await sleep(timeoutMs, answered.signal);
      unsubscribe();
    }
    return this.status();
  }

  async synced(timeoutMs?: number): Promise<this> {
    if (!(await this.settled(timeoutMs)).inSync) throw this.notSynced();
    return this;
  }

  get(name: string, namespace?: string): Live<T> | undefined {
    return this.loaded().get(keyOf({ name, namespace }));
  }

  list(query?: Query): Live<T>[] {
    return this.loaded().list(query);
  }

  onChange(listener: (change: ObjectChange<T>) => void): () => void {
    this.changeListeners.add(listener);
    return () => this.changeListeners.delete(listener);
  }

  onStatus(listener: (status: SyncStatus) => void): () => void {
    this.statusListeners.add(listener);
    return () => this.statusListeners.delete(listener);
  }

  thin(objects: Live<T>[]): Live<T>[] {
    const { perNamespace } = this;
    if (!perNamespace) return objects;
    const groups = Map.groupBy(objects, ({ metadata }) => metadata.namespace);
    return [...groups.values()].flatMap(group =>
      group.length > perNamespace
        ? group.sort(oldestFirst).slice(-perNamespace)
        : group,
    );
  }

  replace(objects: Live<T>[], resourceVersion: string): void {
    const listed = new Map(
      objects.map(object => [keyOf(object.metadata), object]),
    );
    const keys = new Set([
      ...this.store.list().map(object => keyOf(object.metadata)),
      ...listed.keys(),
    ]);
    // A position that went back means a restored etcd, which has lost the own writes too.
    if (isLaterVersion(this.position, resourceVersion)) this.ahead.clear();
    this.position = resourceVersion;
    this.confirmedAt = performance.now();
    const changes = [...keys].map(key =>
      this.isAhead(key) ? undefined : this.put(key, listed.get(key)),
    );
    // Listeners run only now, so that none sees half of a list.
    for (const change of changes)
      if (change) this.notify(this.changeListeners, change);
  }

  change({ type, object }: WatchEvent<T>): void {
    this.position = object.metadata.resourceVersion;
    if (this.state === 'synced') this.confirmedAt = performance.now();
    const key = keyOf(object.metadata);
    if (type === 'BOOKMARK' || this.isAhead(key)) return;
    const change = this.put(key, type === 'DELETED' ? undefined : object);
    if (this.perNamespace) {
      const { namespace } = object.metadata;
      const held = this.store.list({ namespace });
      // The store lists in the order of writing.
      if (held.length > this.perNamespace)
        this.store.delete(keyOf(held[0].metadata));
    }
    if (change) this.notify(this.changeListeners, change);
  }

  /** Takes the reply to a write, so that the writer's next read sees it. */
  record(object: Live<T>): void {
    const { namespace, labels, resourceVersion } = object.metadata;
    const key = keyOf(object.metadata);
    const inScope =
      !this.scope.fieldSelector &&
      (this.scope.namespace ?? namespace) === namespace &&
      this.selector.matches(labels);
    const known = this.isAhead(key)
      ? this.store.get(key)!.metadata.resourceVersion
      : this.position;
    if (!inScope || !isLaterVersion(resourceVersion, known)) return;
    this.ahead.add(key);
    const change = this.put(key, this.trim(object));
    if (change) this.notify(this.changeListeners, change);
  }

  confirm(state: 'synced' | 'absent'): void {
    this.confirmedAt = performance.now();
    this.enter(state, undefined);
  }

  fail(error: Error): void {
    this.enter('failing', error);
  }

  private isAhead(key: string): boolean {
    if (!this.ahead.has(key)) return false;
    if (
      isLaterVersion(
        this.store.get(key)!.metadata.resourceVersion,
        this.position,
      )
    )
      return true;
    this.ahead.delete(key);
    return false;
  }

  private put(
    key: string,
    after: Live<T> | undefined,
  ): ObjectChange<T> | undefined {
    const before = this.store.get(key);
    const version = after?.metadata.resourceVersion;
    const same =
      before?.metadata.uid === after?.metadata.uid &&
      before?.metadata.resourceVersion === version;
    // Some aggregated APIs, such as metrics, give their objects no version.
    if (same && (version || !after)) return undefined;
    if (after) this.store.set(after);
    else this.store.delete(key);
    this.revision++;
    return { before, after };
  }

  private enter(state: SyncStatus['state'], error: Error | undefined): void {
    this.error = error;
    if (state === this.state) return;
    this.state = state;
    this.notify(this.statusListeners, this.status());
  }

  private notify<Value>(
    listeners: Set<(value: Value) => void>,
    value: Value,
  ): void {
    for (const listener of listeners) {
      try {
        listener(value);
      } catch (error) {
        this.logger.warn(
          `A listener for ${this.scope.kind} failed: ${messageOf(error)}`,
        );
      }
    }
  }

  private loaded(): Store<T> {
    if (this.confirmedAt === undefined) throw this.notSynced();
    return this.store;
  }

  private notSynced(): NotSyncedError {
    const cause = this.error
      ? messageOf(this.error)
      : 'the first list has not finished';
    const error = new NotSyncedError(
      `The cache of ${this.scope.kind} is not in sync: ${cause}`,
      { cause: this.error },
    );
    error.informer = this;
    return error;
  }
}
