import {
  ApiError,
  hasStatus,
  NotServedError,
  ConnectionError,
  TimeoutError,
} from '../client/errors';
import type { KubeClient } from '../client/KubeClient';
import type { WatchEvent } from '../client/options';
import type { Kind, KubeObject, Live } from '../objects/types';
import { backoffMs, type BackoffOptions } from '../timing/backoff';
import { sleep } from '../timing/sleep';

/** Which objects to follow. */
export interface Scope extends Kind {
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
}

export interface WatchTiming {
  /** How long the server is asked to keep each watch open. */
  watchSeconds: number;
  /** A watch still open this long after it should have ended has stalled. */
  graceMs: number;
  /** How often to look for a kind that is not served, or to list one that cannot be watched. */
  pollMs: number;
  backoff: BackoffOptions;
}

/** Where a reflector puts what it learns. */
export interface Sink<T extends KubeObject> {
  /** Applied to each object as it arrives, so that a large list is never held untrimmed. */
  trim(object: Live<T>): Live<T>;
  /** Those worth keeping. Applied after each page of a list. */
  thin(objects: Live<T>[]): Live<T>[];
  replace(objects: Live<T>[], resourceVersion: string): void;
  change(event: WatchEvent<T>): void;
  /** The server has just confirmed that the sink is up to date. */
  confirm(state: 'synced' | 'absent'): void;
  fail(error: Error): void;
}

/** A watch that ends sooner than this is not reopened at once. */
const SHORT_WATCH_MS = 900;
/** Annotations come along, at up to 256 KiB for each object, and a page is parsed in one go. */
const METADATA_LIST = { metadataOnly: true, pageSize: 100 };

/** Keeps a sink in step with the API server: list, watch, and recover from anything. */
export class Reflector<T extends KubeObject> {
  private resourceVersion?: string;
  private setbacks = 0;

  constructor(
    private readonly client: KubeClient,
    private readonly scope: Scope,
    private readonly sink: Sink<T>,
    private readonly timing: WatchTiming,
    private readonly metadataOnly = false,
  ) {}

  /** Runs until `signal` aborts, and never rejects. */
  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const waitMs = await this.step(signal).catch(error =>
        signal.aborted ? 0 : this.recover(error),
      );
      if (waitMs > 0) await sleep(waitMs, signal);
    }
  }

  /** Resolves with the time to wait before the next step. */
  private async step(signal: AbortSignal): Promise<number> {
    const resourceVersion = this.resourceVersion ?? (await this.list(signal));
    const { verbs } = await this.client.discovery.require(this.scope);
    if (!verbs.includes('watch')) return this.poll();
    const startedAt = performance.now();
    try {
      await this.watch(resourceVersion, signal);
    } catch (error) {
      // Without the right to watch, lists still serve. If `list` is gone too, the next one fails.
      if (!hasStatus(error, 403, 405)) throw error;
      return this.poll();
    }
    if (performance.now() - startedAt >= SHORT_WATCH_MS) {
      this.setbacks = 0;
      this.sink.confirm('synced');
      return 0;
    }
    if (this.setbacks >= 2)
      throw new ConnectionError('The server ends every watch at once');
    return backoffMs(++this.setbacks, this.timing.backoff);
  }

  private poll(): number {
    this.resourceVersion = undefined;
    this.setbacks = 0;
    return this.timing.pollMs;
  }

  private async list(signal: AbortSignal): Promise<string> {
    const { namespace, labelSelector, fieldSelector } = this.scope;
    let objects: Live<T>[] = [];
    let resourceVersion = '';
    for await (const page of this.client.pages<T>(this.scope, {
      namespace,
      labelSelector,
      fieldSelector,
      signal,
      ...(this.metadataOnly && METADATA_LIST),
    })) {
      for (const item of page.items) objects.push(this.sink.trim(item));
      objects = this.sink.thin(objects);
      resourceVersion = page.resourceVersion;
    }
    this.resourceVersion = resourceVersion;
    this.sink.replace(objects, resourceVersion);
    this.sink.confirm('synced');
    return resourceVersion;
  }

  private async watch(
    resourceVersion: string,
    signal: AbortSignal,
  ): Promise<void> {
    const { namespace, labelSelector, fieldSelector } = this.scope;
    const { watchSeconds: timeoutSeconds, graceMs } = this.timing;
    // An accepted watch can still be refused in its first event, and must deliver what was missed.
    let settling: NodeJS.Timeout | undefined;
    const onOpen = () => {
      settling = setTimeout(() => this.sink.confirm('synced'), SHORT_WATCH_MS);
    };
    const options = {
      namespace,
      labelSelector,
      fieldSelector,
      resourceVersion,
      timeoutSeconds,
      graceMs,
      signal,
      onOpen,
      metadataOnly: this.metadataOnly,
    };
    try {
      for await (const { type, object } of this.client.watch<T>(
        this.scope,
        options,
      )) {
        this.resourceVersion = object.metadata.resourceVersion;
        this.sink.change({ type, object: this.sink.trim(object) });
      }
    } finally {
      clearTimeout(settling);
    }
  }

  private recover(error: Error): number {
    if (error instanceof NotServedError) {
      this.sink.replace([], '');
      this.sink.confirm('absent');
      return this.poll();
    }
    if (hasStatus(error, 404))
      this.client.discovery.forget(this.scope.apiVersion);
    if (needsList(error)) this.resourceVersion = undefined;
    this.sink.fail(error);
    return backoffMs(++this.setbacks, this.timing.backoff);
  }
}

/** The version has expired, belongs to a CRD that is gone, or is ahead of a restored etcd. */
function needsList(error: Error): boolean {
  // After a stall, the next watch may be just as silent, and only a list proves anything.
  if (error instanceof TimeoutError) return true;
  return (
    error instanceof ApiError &&
    ([404, 410].includes(error.statusCode) ||
      error.causes.some(cause => cause.reason === 'ResourceVersionTooLarge'))
  );
}
