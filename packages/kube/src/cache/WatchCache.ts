import { ConnectionError, hasStatus } from '../client/errors';
import type { KubeClient } from '../client/KubeClient';
import { inBatches } from '../inBatches';
import { messageOf, type Logger } from '../Logger';
import { describeRef, refOf } from '../objects/identity';
import type { KindOf, KubeObject, Live, ObjectOf } from '../objects/types';
import type { ContentCache } from './ContentCache';
import { Mirror, NotSyncedError, type Informer } from './Informer';
import { Reflector, type Scope, type WatchTiming } from './Reflector';
import type { Query } from './Store';

export interface WatchCacheOptions {
  client: KubeClient;
  logger: Logger;
  /**
   * `managedFields` often outweigh the rest of an object, so they are dropped,
   * except for this manager's: an `Applier` on this cache finds drift by them.
   */
  fieldManager?: string;
  /** Of these managers' entries the name is kept, which tells that they wrote the object. */
  notedManagers?: string[];
  /** Informers of its kinds hold only metadata. `find` and `whole` give the rest. */
  contents?: ContentCache;
  timing?: Partial<WatchTiming>;
}

// Older etcd sends an idle watch no bookmark for minutes. Ending each watch
// after 30 s is what tells a quiet kind from a dead connection.
const TIMING: WatchTiming = {
  watchSeconds: 30,
  graceMs: 5_000,
  pollMs: 5_000,
  backoff: { initialMs: 200, maxMs: 10_000 },
};

/** How one reader wants an informer kept. */
export interface InformerOptions {
  /** Stops it once nobody has asked for it for this long. By default, it runs until the cache stops. */
  idleMs?: number;
  /** Replaces the cache's, if this call is the one that starts it. */
  pollMs?: number;
  /**
   * For a kind that anyone can flood, and of which a sample will do: holds only the latest
   * `perNamespace` objects, each as `shrink` leaves it. The call that starts it decides.
   */
  sample?: { perNamespace: number; shrink(object: Live): Live };
}

/** A field manager, and when it last changed the object, in milliseconds since 1970. */
export interface FieldWriter {
  manager: string;
  time: number;
}

interface Entry {
  mirror: Mirror<KubeObject>;
  /** The latest time that any reader asked it to be kept until. */
  keepUntil: number;
  stop(): Promise<void>;
}

const SWEEP_MS = 1_000;
const READS_AT_ONCE = 8;

/** The informers of one cluster. Each starts on first use and is shared from then on. */
export class WatchCache {
  readonly fieldManager: string;
  /** By kind, then by the rest of the scope. */
  private readonly entries = new Map<string, Map<string, Entry>>();
  private readonly writers = new WeakMap<Live, FieldWriter[]>();
  private sweeper?: NodeJS.Timeout;
  private stopped = false;

  constructor(private readonly options: WatchCacheOptions) {
    this.fieldManager = options.fieldManager ?? 'berth';
  }

  informer<T>(
    scope: Scope & KindOf<T>,
    options: InformerOptions = {},
  ): Informer<KubeObject & T> {
    const { apiVersion, kind, namespace, labelSelector, fieldSelector } = scope;
    let ofKind = this.entries.get(`${apiVersion} ${kind}`);
    if (!ofKind) {
      ofKind = new Map();
      this.entries.set(`${apiVersion} ${kind}`, ofKind);
    }
    const key = JSON.stringify([
      namespace,
      labelSelector || undefined,
      fieldSelector,
    ]);
    let entry = ofKind.get(key);
    if (!entry) {
      entry = this.start(
        { apiVersion, kind, namespace, labelSelector, fieldSelector },
        options,
      );
      ofKind.set(key, entry);
    }
    entry.keepUntil = Math.max(
      entry.keepUntil,
      performance.now() + (options.idleMs ?? Infinity),
    );
    return entry.mirror as Informer as Informer<KubeObject & T>;
  }

  /** Waits for the scope's informer, and throws unless it is in sync. So do `find` and `synced`. */
  async list<T>(
    scope: Scope & KindOf<T>,
    query?: Query,
  ): Promise<Live<KubeObject & T>[]> {
    return (await this.informer<T>(scope).synced()).list(query);
  }

  async find<T>(
    scope: Scope & KindOf<T>,
    name: string,
    namespace?: string,
  ): Promise<Live<KubeObject & T> | undefined> {
    const found = (await this.informer<T>(scope).synced()).get(name, namespace);
    return found && (await this.whole([found]))[0];
  }

  /**
   * These objects of an informer with their content, at their version or a later one.
   * One that has just been deleted is left out. Throws a `NotSyncedError` if one cannot be read.
   */
  async whole<T extends KubeObject>(objects: Live<T>[]): Promise<Live<T>[]> {
    const wholes = await inBatches(
      objects,
      READS_AT_ONCE,
      object =>
        this.held(object) ??
        this.options.contents!.read(object, () => this.fetch(object)),
    );
    return wholes.filter(Boolean) as Live<T>[];
  }

  /** What `whole` would give for the object, if that takes no call. */
  held<T extends KubeObject>(object: Live<T>): Live<T> | undefined {
    const { contents } = this.options;
    return contents ? (contents.held(object) as Live<T> | undefined) : object;
  }

  /** Who holds more of an informer's object than its metadata and status, the latest first. */
  writersOf(object: Live): FieldWriter[] {
    return this.writers.get(object) ?? [];
  }

  synced<Scopes extends Scope[]>(...scopes: Scopes) {
    const informers = scopes.map(scope => this.informer(scope).synced());
    return Promise.all(informers) as Promise<{
      [At in keyof Scopes]: Informer<ObjectOf<Scopes[At]>>;
    }>;
  }

  /** The informers that are running. */
  informers(): Informer[] {
    return this.all().map(({ mirror }) => mirror);
  }

  /** Pass the reply to a write here, and reads see it without waiting for the watch. */
  record(object: Live): void {
    for (const { mirror } of this.entries
      .get(`${object.apiVersion} ${object.kind}`)
      ?.values() ?? []) {
      mirror.record(object);
    }
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.sweeper);
    await Promise.all(this.all().map(entry => entry.stop()));
  }

  private all(): Entry[] {
    return [...this.entries.values()].flatMap(ofKind => [...ofKind.values()]);
  }

  private start(scope: Scope, { pollMs, sample }: InformerOptions): Entry {
    const { client, logger, timing } = this.options;
    const stopping = new AbortController();
    const { signal } = stopping;
    const abort = () =>
      stopping.abort(new ConnectionError('The cache is stopped'));
    if (this.stopped) abort();
    else this.sweeper ??= setInterval(() => this.sweep(), SWEEP_MS).unref();

    const contents = this.options.contents?.covers(scope)
      ? this.options.contents
      : undefined;
    const trim = (object: Live) => {
      const trimmed = this.trim(object);
      const held = contents ? contents.outline(trimmed) : trimmed;
      // Pods are most of a cache, and nobody asks who wrote one.
      if (scope.kind !== 'Pod') this.writers.set(held, writersIn(object));
      return held;
    };
    const mirror = new Mirror<KubeObject>(
      scope,
      sample?.shrink ?? trim,
      logger,
      sample?.perNamespace,
    );
    mirror.onStatus(({ error }) => {
      // An expired version is routine, and the next list mends it.
      if (error && !signal.aborted && !hasStatus(error, 410)) {
        logger.warn(
          `Cannot follow ${scope.kind}, and will keep trying: ${messageOf(error)}`,
        );
      }
    });
    contents?.follow(mirror, signal);
    const pace = { ...TIMING, ...timing, ...(pollMs && { pollMs }) };
    const reflector = new Reflector(client, scope, mirror, pace, !!contents);
    const running = reflector
      .run(signal)
      .then(() => mirror.fail(signal.reason));
    return {
      mirror,
      keepUntil: 0,
      stop() {
        abort();
        return running;
      },
    };
  }

  private sweep(): void {
    for (const ofKind of this.entries.values()) {
      for (const [key, entry] of ofKind) {
        if (entry.keepUntil > performance.now()) continue;
        ofKind.delete(key);
        void entry.stop();
      }
    }
  }

  /** By a list of one name, which needs no right that the informer lacks. */
  private async fetch(outline: Live): Promise<Live | undefined> {
    const ref = refOf(outline);
    try {
      const { items } = await this.options.client.list(ref, {
        namespace: ref.namespace,
        fieldSelector: `metadata.name=${ref.name}`,
      });
      return items[0] && this.trim(items[0]);
    } catch (cause) {
      throw new NotSyncedError(
        `Cannot read ${describeRef(ref)}: ${messageOf(cause)}`,
        { cause },
      );
    }
  }

  private trim(object: Live): Live {
    const { managedFields, ...metadata } = object.metadata;
    const kept = managedFields?.flatMap(entry => {
      const { manager = '', operation } = entry;
      if (manager === this.fieldManager && operation === 'Apply') return entry;
      return this.options.notedManagers?.includes(manager) ? { manager } : [];
    });
    return {
      ...object,
      metadata: kept?.length ? { ...metadata, managedFields: kept } : metadata,
    };
  }
}

function writersIn({ metadata }: Live): FieldWriter[] {
  return (metadata.managedFields ?? [])
    .filter(({ fieldsV1 = {} }) =>
      Object.keys(fieldsV1).some(
        key => !['f:metadata', 'f:status'].includes(key),
      ),
    )
    .map(({ manager = '', time = '' }) => ({
      manager,
      time: Date.parse(time) || 0,
    }))
    .sort((a, b) => b.time - a.time);
}
