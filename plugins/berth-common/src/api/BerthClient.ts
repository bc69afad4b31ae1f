import type { PullRequest } from '../delivery/schemas';
import { routes, type RouteId, type RouteTypes } from '../routes';
import { BerthError } from './BerthError';
import type { Route } from './Route';

/** @ignore */
type Part<Key extends string, T> = [T] extends [undefined]
  ? {}
  : {} extends T
    ? { [_ in Key]?: T }
    : { [_ in Key]: T };

/** The parameters of a route's path, beside its `query` and `body`. @public */
export type RouteInput<Id extends RouteId> = RouteTypes<Id>['params'] &
  Part<'query', RouteTypes<Id>['query']> &
  Part<'body', RouteTypes<Id>['body']>;

/** @public */
export interface CallOptions {
  /** Takes the place of the timeout. */
  signal?: AbortSignal;
  headers?: Record<string, string>;
}

/** Calls Berth's routes by their operation ids. Every failure is a {@link BerthError}. @public */
export class BerthClient {
  constructor(
    private readonly options: {
      discovery: { getBaseUrl(pluginId: string): Promise<string> };
      /** In a browser, the portal's own, which adds the user's token. */
      fetch?: typeof fetch;
      /** In a backend, gives the token for each call. */
      auth?(): Promise<{ token: string }>;
      /** 30 s by default. */
      timeoutMs?: number;
    },
  ) {}

  async call<Id extends RouteId>(
    id: Id,
    input: RouteInput<Id>,
    options?: CallOptions,
  ): Promise<RouteTypes<Id>['reply']> {
    const response = await this.open(id, input, options);
    return response.status === 204 ? undefined! : response.json();
  }

  /** Has a write checked, and nothing stored. */
  async dryRun<Id extends RouteId>(
    id: Id,
    input: RouteInput<Id>,
    options?: CallOptions,
  ): Promise<RouteTypes<Id>['dryRunReply']> {
    const query = { ...(input as { query?: object }).query, dryRun: true };
    return (await this.open(id, { ...input, query }, options)).json();
  }

  /** Has a write go to Git in place of the cluster. `joining` is the id of an open pull request to add it to. */
  async propose<Id extends RouteId>(
    id: Id,
    input: RouteInput<Id>,
    { joining, ...options }: CallOptions & { joining?: string } = {},
  ): Promise<PullRequest> {
    const query = {
      ...(input as { query?: object }).query,
      pullRequest: joining ?? true,
    };
    return (await this.open(id, { ...input, query }, options)).json();
  }

  /** For a reply that is streamed. */
  async open<Id extends RouteId>(
    id: Id,
    input: RouteInput<Id>,
    { signal, headers }: CallOptions = {},
  ): Promise<Response> {
    const { discovery, auth, timeoutMs = 30_000 } = this.options;
    const send = this.options.fetch ?? fetch;
    const route: Route = routes[id];
    const { body = {} } = input as { body?: unknown };
    const base = await discovery.getBaseUrl('kubernetes');
    const response = await send(base + addressOf(route, input), {
      method: route.method.toUpperCase(),
      headers: {
        ...(route.body && { 'Content-Type': 'application/json' }),
        ...(auth && { Authorization: `Bearer ${(await auth()).token}` }),
        ...headers,
      },
      body: route.body && JSON.stringify(body),
      signal: signal ?? AbortSignal.timeout(timeoutMs),
    }).catch(cause => {
      const message = 'The portal did not answer; check your connection';
      throw Object.assign(new BerthError(message), { cause });
    });
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({}));
    throw new BerthError(
      error?.message ?? `The portal answered ${response.status}`,
      response.status,
      error,
    );
  }
}

function addressOf({ path }: Route, input: Record<string, unknown>): string {
  const filled = path.replace(/:(\w+)/g, (_, key) => {
    const value = `${input[key]}`;
    // No encoding keeps these from leading to another route.
    if (/^\.{0,2}$/.test(value))
      throw new BerthError(`${JSON.stringify(value)} is no valid ${key}`, 400);
    return encodeURIComponent(value);
  });
  const query = new URLSearchParams(
    Object.entries(input.query ?? {}).filter(
      ([, value]) => value !== undefined,
    ),
  ).toString();
  return query ? `${filled}?${query}` : filled;
}
