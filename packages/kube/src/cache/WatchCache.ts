import { ConnectionError, hasStatus } from '../client/errors';
import type { KubeClient } from '../client/KubeClient';
import { messageOf, type Logger } from '../Logger';
import type { KubeObject, Live } from '../objects/types';
import { sharedAbortController } from '../timing/sharedAbortController';
import { Mirror, type Informer } from './Informer';
import { Reflector, type Scope, type WatchTiming } from './Reflector';

export interface WatchCacheOptions {
  client: KubeClient;
  logger: Logger;
  /**
   * `managedFields` often outweigh the rest of an object, so they are dropped,
   * except for this manager's: an `Applier` on this cache finds drift by them.
   */
  fieldManager?: string;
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

/** The informers of one cluster. Each starts on first use and is shared from then on. */
export class WatchCache {
  readonly fieldManager: string;
  /** By kind, then by the rest of the scope. */
  private readonly mirrors = new Map<string, Map<string, Mirror<KubeObject>>>();
  private readonly running: Promise<void>[] = [];
  private readonly stopped = sharedAbortController();

  constructor(private readonly options: WatchCacheOptions) {
    this.fieldManager = options.fieldManager ?? 'berth';
  }

  informer<T extends KubeObject = KubeObject>(scope: Scope): Informer<T> {
    const { apiVersion, kind, namespace, labelSelector } = scope;
    const ofKind =
      this.mirrors.get(`${apiVersion} ${kind}`) ??
      new Map<string, Mirror<KubeObject>>();
    this.mirrors.set(`${apiVersion} ${kind}`, ofKind);
    const key = `${namespace ?? ''}/${labelSelector ?? ''}`;
    if (!ofKind.has(key))
      ofKind.set(
        key,
        this.start({ apiVersion, kind, namespace, labelSelector }),
      );
    return ofKind.get(key) as Informer as Informer<T>;
  }

  /** The informers that have been started. */
  informers(): Informer[] {
    return [...this.mirrors.values()].flatMap(ofKind => [...ofKind.values()]);
  }

  /** Pass the reply to a write here, and reads see it without waiting for the watch. */
  record(object: Live): void {
    for (const mirror of this.mirrors
      .get(`${object.apiVersion} ${object.kind}`)
      ?.values() ?? []) {
      mirror.record(object);
    }
  }

  async stop(): Promise<void> {
    this.stopped.abort(new ConnectionError('The cache is stopped'));
    await Promise.all(this.running);
  }

  private start(scope: Scope): Mirror<KubeObject> {
    const { client, logger, timing } = this.options;
    const { signal } = this.stopped;
    const mirror = new Mirror<KubeObject>(
      scope,
      object => this.trim(object),
      logger,
    );
    mirror.onStatus(({ error }) => {
      // An expired version is routine, and the next list mends it.
      if (error && !signal.aborted && !hasStatus(error, 410)) {
        logger.warn(
          `Cannot follow ${scope.kind}, and will keep trying: ${messageOf(error)}`,
        );
      }
    });
    const reflector = new Reflector(client, scope, mirror, {
      ...TIMING,
      ...timing,
    });
    this.running.push(
      reflector.run(signal).then(() => mirror.fail(signal.reason)),
    );
    return mirror;
  }

  private trim(object: Live): Live {
    const { managedFields, ...metadata } = object.metadata;
    const own = managedFields?.filter(
      entry =>
        entry.manager === this.fieldManager && entry.operation === 'Apply',
    );
    return {
      ...object,
      metadata: own?.length ? { ...metadata, managedFields: own } : metadata,
    };
  }
}
