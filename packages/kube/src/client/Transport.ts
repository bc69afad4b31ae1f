import http, {
  type ClientRequest,
  type IncomingMessage,
  type OutgoingHttpHeaders,
} from 'node:http';
import https from 'node:https';
import { text as textOf } from 'node:stream/consumers';
import { urlToHttpOptions } from 'node:url';
import { messageOf } from '../Logger';
import { backoffMs } from '../timing/backoff';
import { Deadline } from '../timing/Deadline';
import { sharedAbortController } from '../timing/sharedAbortController';
import { sleep } from '../timing/sleep';
import {
  Credentials,
  type Endpoint,
  type KubeConfigSource,
} from './Credentials';
import {
  ApiError,
  ConnectionError,
  KubeError,
  TimeoutError,
  type Status,
} from './errors';

export interface Request {
  method: string;
  /** Already escaped. */
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  headers?: OutgoingHttpHeaders;
  body?: unknown;
  /** Covers credentials, retries and the whole reply. */
  timeoutMs: number;
  signals?: (AbortSignal | undefined)[];
  /** Runs just before each attempt, and stops the call by throwing. */
  beforeSend?: () => void;
}

const THROTTLE_BACKOFF = { initialMs: 250, maxMs: 4_000 };

/** HTTP to one API server: deadlines, retries that are always safe, and typed errors. */
export class Transport {
  private readonly credentials: Credentials;
  private readonly closed = sharedAbortController();

  constructor(source: KubeConfigSource, reloadMs?: number) {
    this.credentials = new Credentials(source, reloadMs);
  }

  async json<T>(request: Request): Promise<T> {
    const deadline = this.deadlineFor(request);
    try {
      return parse<T>(
        await textOf(await this.open(request, deadline)),
        request,
      );
    } catch (error) {
      throw explain(error, request, deadline);
    } finally {
      deadline.release();
    }
  }

  /** Yields each line of the reply as it comes. Ends quietly only if the server closed cleanly. */
  async *lines(request: Request, onOpen?: () => void): AsyncGenerator<string> {
    const deadline = this.deadlineFor(request);
    try {
      const response = await this.open(request, deadline);
      onOpen?.();
      let partial = '';
      for await (const chunk of response.setEncoding('utf8')) {
        const lines = (chunk as string).split('\n');
        lines[0] = partial + lines[0];
        partial = lines.pop()!;
        yield* lines;
      }
      if (partial) yield partial;
    } catch (error) {
      throw explain(error, request, deadline);
    } finally {
      deadline.release();
    }
  }

  /** A request that is not sent yet. Only getting the credential has a deadline. */
  async raw(request: Request): Promise<ClientRequest> {
    const deadline = this.deadlineFor(request);
    const endpoint = await deadline
      .race(this.credentials.endpoint())
      .finally(() => deadline.release());
    request.beforeSend?.();
    return createRequest(endpoint, request, request.headers).on(
      'response',
      ({ statusCode }) => statusCode === 401 && this.credentials.refused(),
    );
  }

  close(): void {
    this.closed.abort(new ConnectionError('The client is closed'));
    this.credentials.close();
  }

  private deadlineFor(request: Request): Deadline {
    return new Deadline(
      request.timeoutMs,
      () =>
        new TimeoutError(
          `${request.method} ${request.path}: no answer within ${request.timeoutMs} ms`,
        ),
      [this.closed.signal, ...(request.signals ?? [])],
    );
  }

  /** Resolves with a 2xx response. 401 and 429 are retried for any method, since nothing was done. */
  private async open(
    request: Request,
    deadline: Deadline,
  ): Promise<IncomingMessage> {
    let reauthenticated = false;
    for (let attempt = 1; ; attempt++) {
      const endpoint = await deadline.race(this.credentials.endpoint());
      const response = await send(endpoint, request, deadline.signal);
      if (response.statusCode! < 300) return response;

      const refusal = refusalOf(response.statusCode!, await textOf(response));
      if (refusal.statusCode === 401 && !reauthenticated) {
        reauthenticated = true;
        this.credentials.refused();
        continue;
      }
      if (refusal.statusCode !== 429) throw refusal;
      const waitMs =
        retryAfterMs(response) + backoffMs(attempt, THROTTLE_BACKOFF);
      if (waitMs >= deadline.remainingMs) throw refusal;
      await sleep(waitMs, deadline.signal);
    }
  }
}

function send(
  endpoint: Endpoint,
  request: Request,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  signal.throwIfAborted();
  request.beforeSend?.();
  const body =
    request.body === undefined
      ? undefined
      : Buffer.from(JSON.stringify(request.body));
  return new Promise((resolve, reject) => {
    let answered = false;
    const headers = {
      Accept: 'application/json, */*',
      ...(body && {
        'Content-Type': 'application/json',
        'Content-Length': body.length,
      }),
      ...request.headers,
    };
    const outgoing = createRequest(endpoint, request, headers, signal);
    outgoing.on('response', response => {
      answered = true;
      resolve(response);
    });
    outgoing.on('error', (error: NodeJS.ErrnoException) => {
      // A pooled connection can die unnoticed. Only a read is safe to send twice.
      const stale =
        outgoing.reusedSocket && error.code === 'ECONNRESET' && !answered;
      if (stale && request.method === 'GET' && !signal.aborted)
        resolve(send(endpoint, request, signal));
      else reject(error);
    });
    outgoing.end(body);
  });
}

function createRequest(
  { url, options }: Endpoint,
  request: Request,
  headers?: OutgoingHttpHeaders,
  signal?: AbortSignal,
): ClientRequest {
  const { hostname, port } = urlToHttpOptions(url);
  return (url.protocol === 'http:' ? http : https).request({
    ...options,
    hostname,
    port,
    signal,
    method: request.method,
    path:
      url.pathname.replace(/\/$/, '') +
      request.path +
      queryString(request.query),
    headers: {
      'User-Agent': 'berth',
      ...(options.headers as OutgoingHttpHeaders),
      ...headers,
    },
  });
}

function queryString(query: Request['query'] = {}): string {
  const pairs = Object.entries(query)
    .filter(([, value]) => value !== undefined && value !== '')
    .map(([key, value]) => [key, String(value)]);
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
}

/** The parser's own error is dropped: it quotes the reply, which may hold a Secret. */
export function parse<T>(
  text: string,
  request: Pick<Request, 'method' | 'path'>,
): T {
  try {
    return JSON.parse(text);
  } catch {
    throw new ConnectionError(
      `${request.method} ${request.path}: the reply is not JSON; is this an API server?`,
    );
  }
}

function refusalOf(code: number, text: string): ApiError {
  try {
    const status: Status = JSON.parse(text);
    if (typeof status.message === 'string')
      return new ApiError({ ...status, code });
  } catch {
    // A proxy in front of the API server answers in its own words.
  }
  return new ApiError({
    code,
    message: `The server answered ${code}: ${text.trim().slice(0, 200)}`,
  });
}

function retryAfterMs(response: IncomingMessage): number {
  const header = response.headers['retry-after'] ?? '';
  const ms = /^\d+$/.test(header)
    ? Number(header) * 1000
    : Date.parse(header) - Date.now();
  return ms > 0 ? ms : 0;
}

function explain(
  error: unknown,
  request: Request,
  deadline: Deadline,
): unknown {
  if (deadline.signal.aborted) return deadline.signal.reason;
  if (error instanceof KubeError) return error;
  return new ConnectionError(
    `${request.method} ${request.path}: ${messageOf(error)}`,
    { cause: error },
  );
}
