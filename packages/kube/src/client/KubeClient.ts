import type { ClientRequest, OutgoingHttpHeaders } from 'node:http';
import { KubeConfig } from '@kubernetes/client-node';
import { refOf } from '../objects/identity';
import type {
  Kind,
  KindOf,
  KubeObject,
  Live,
  ObjectRef,
} from '../objects/types';
import type { KubeConfigSource } from './Credentials';
import { changesOf, pagesOf } from './collections';
import { Discovery } from './Discovery';
import { hasStatus, KubeError } from './errors';
import type {
  ApplyOptions,
  CallOptions,
  Fence,
  Identity,
  IdentitySource,
  ListOptions,
  ObjectList,
  Patch,
  WatchOptions,
  WriteOptions,
} from './options';
import { Requester, type Call, type Target } from './Requester';
import { Transport, type Request } from './Transport';

const DEFAULT_TIMEOUT_MS = 15_000;
const PATCH_TYPES = {
  merge: 'application/merge-patch+json',
  json: 'application/json-patch+json',
  strategic: 'application/strategic-merge-patch+json',
};

/**
 * A client for one cluster. Objects travel as plain JSON, because the typed
 * APIs of `@kubernetes/client-node` drop fields such as a NetworkPolicy's `from`.
 */
export class KubeClient {
  private constructor(private readonly requester: Requester) {}

  static create(options: {
    kubeConfig: KubeConfigSource;
    timeoutMs?: number;
    /** Calls `kubeConfig` again this often, for a credential that expires. */
    reloadMs?: number;
  }): KubeClient {
    const { kubeConfig, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    const transport = new Transport(kubeConfig, options.reloadMs);
    const discovery = new Discovery(path =>
      transport.json({ method: 'GET', path, timeoutMs }),
    );
    return new KubeClient(new Requester({ transport, discovery, timeoutMs }));
  }

  /** Uses the file's current context. */
  static fromFile(
    path: string,
    options: { timeoutMs?: number } = {},
  ): KubeClient {
    const kubeConfig = () => {
      const config = new KubeConfig();
      config.loadFromFile(path);
      return config;
    };
    return KubeClient.create({ ...options, kubeConfig });
  }

  get discovery(): Discovery {
    return this.requester.shared.discovery;
  }

  /** The same connections, acting as someone else. */
  as(source: IdentitySource): KubeClient {
    // The server ignores an empty header, and the call would run with the client's own rights.
    const named = (someone: Identity) => {
      if (someone.user.trim()) return someone;
      throw new KubeError('Impersonation needs a user name');
    };
    const identity =
      typeof source === 'function' ? () => source().then(named) : named(source);
    return new KubeClient(this.requester.with({ identity }));
  }

  /** The same connections, writing only while `fence` allows it. */
  fenced(fence: Fence): KubeClient {
    return new KubeClient(this.requester.with({ fence }));
  }

  get<T>(
    ref: ObjectRef & KindOf<T>,
    options: CallOptions = {},
  ): Promise<Live<KubeObject & T>> {
    return this.requester.call(ref, { method: 'GET' }, options);
  }

  /** Like `get`, but `undefined` when the API server says that the object does not exist. */
  async find<T>(
    ref: ObjectRef & KindOf<T>,
    options: CallOptions = {},
  ): Promise<Live<KubeObject & T> | undefined> {
    try {
      return await this.get<T>(ref, options);
    } catch (error) {
      if (isNotFound(error)) return undefined;
      throw error;
    }
  }

  /** One consistent snapshot, however many pages it takes. The deadline is per page. */
  async list<T>(
    kind: KindOf<T>,
    options: ListOptions = {},
  ): Promise<ObjectList<KubeObject & T>> {
    const items: Live<KubeObject & T>[] = [];
    let resourceVersion = '';
    for await (const page of this.pages<KubeObject & T>(kind, options)) {
      for (const item of page.items) items.push(item);
      resourceVersion = page.resourceVersion;
    }
    return { items, resourceVersion };
  }

  pages<T extends KubeObject>(kind: Kind, options: ListOptions = {}) {
    return pagesOf<T>(this.requester, kind, options);
  }

  watch<T extends KubeObject>(kind: Kind, options: WatchOptions) {
    return changesOf<T>(this.requester, kind, options);
  }

  /** Fails if the name is taken. Also serves kinds without names, such as access reviews. */
  create<
    T extends Kind & { metadata?: { namespace?: string } },
    Reply = Live<T & KubeObject>,
  >(object: T, options: WriteOptions = {}): Promise<Reply> {
    const { apiVersion, kind, metadata } = object;
    const target = { apiVersion, kind, namespace: metadata?.namespace };
    return this.write(target, { method: 'POST', body: object }, options);
  }

  /** Posts to a subresource that takes another kind, such as a ServiceAccount's `token` or a pod's `eviction`. */
  post<Reply>(
    ref: ObjectRef,
    body: object,
    options: WriteOptions & { subresource: string },
  ): Promise<Reply> {
    return this.write(ref, { method: 'POST', body }, options);
  }

  /** Replaces the object, if it still has the `resourceVersion` that `object` carries. */
  update<T extends KubeObject>(
    object: Live<T>,
    options: WriteOptions = {},
  ): Promise<Live<T>> {
    return this.write(refOf(object), { method: 'PUT', body: object }, options);
  }

  /** Server-side apply. A `uid` or `resourceVersion` in the object is a precondition. */
  apply<T extends KubeObject>(
    object: T,
    options: ApplyOptions,
  ): Promise<Live<T>> {
    const headers = { 'Content-Type': 'application/apply-patch+yaml' };
    const query = { force: options.force };
    return this.write(
      refOf(object),
      { method: 'PATCH', headers, query, body: object },
      options,
    );
  }

  patch<T extends KubeObject>(
    ref: ObjectRef,
    { type, body }: Patch,
    options: WriteOptions = {},
  ): Promise<Live<T>> {
    const headers = { 'Content-Type': PATCH_TYPES[type] };
    return this.write(ref, { method: 'PATCH', headers, body }, options);
  }

  /** Resolves with whether there was such an object. With `uid`, a namesake is a 409 and stays. */
  async delete(
    ref: ObjectRef,
    options: WriteOptions & {
      uid?: string;
      resourceVersion?: string;
      gracePeriodSeconds?: number;
    } = {},
  ): Promise<boolean> {
    const body = {
      propagationPolicy: 'Background',
      preconditions: {
        uid: options.uid,
        resourceVersion: options.resourceVersion,
      },
      gracePeriodSeconds: options.gracePeriodSeconds,
      // The server ignores the query of a DELETE that has a body.
      dryRun: options.dryRun ? ['All'] : undefined,
    };
    try {
      await this.requester.call(ref, { method: 'DELETE', body }, options);
      return true;
    } catch (error) {
      if (isNotFound(error)) return false;
      throw error;
    }
  }

  /** Reads a subresource that is text, such as a pod's `log`, line by line. */
  async *lines(
    ref: ObjectRef,
    options: CallOptions & {
      subresource: string;
      query?: Request['query'];
      onOpen?: () => void;
    },
  ): AsyncGenerator<string> {
    const {
      subresource,
      query,
      signal,
      timeoutMs = this.requester.shared.timeoutMs,
    } = options;
    const path = await this.requester.pathOf(ref, subresource);
    yield* this.requester.shared.transport.lines(
      await this.requester.authorize({
        method: 'GET',
        path,
        query,
        timeoutMs,
        signals: [signal],
      }),
      options.onOpen,
    );
  }

  /** Resolves with its version if the API server answers and accepts the credential. */
  async ping(
    options: Pick<CallOptions, 'timeoutMs'> = {},
  ): Promise<string | undefined> {
    const { gitVersion } = await this.requester.shared.transport.json<{
      gitVersion?: string;
    }>({
      method: 'GET',
      path: '/version',
      timeoutMs: options.timeoutMs ?? this.requester.shared.timeoutMs,
    });
    return gitVersion;
  }

  /** For a proxy: a request with this client's credential and identity, which the caller sends and times. */
  async raw(request: {
    method: string;
    path: string;
    headers: OutgoingHttpHeaders;
  }): Promise<ClientRequest> {
    return this.requester.shared.transport.raw(
      await this.requester.authorize({
        ...request,
        timeoutMs: this.requester.shared.timeoutMs,
      }),
    );
  }

  /** Ends all calls and connections, also those of the clients made by `as` and `fenced`. */
  close(): void {
    this.requester.shared.transport.close();
  }

  private write<T>(
    target: Target,
    call: Call,
    options: WriteOptions,
  ): Promise<T> {
    const query = {
      fieldManager: options.fieldManager,
      dryRun: options.dryRun ? 'All' : undefined,
      fieldValidation: options.strict ? 'Strict' : undefined,
      ...call.query,
    };
    return this.requester.call(target, { ...call, query }, options);
  }
}

/** A 404 that names no object is about the path, and says nothing of the object. */
function isNotFound(error: unknown): boolean {
  return hasStatus(error, 404) && error.objectName !== undefined;
}
