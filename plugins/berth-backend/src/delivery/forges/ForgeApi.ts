import { Readable } from 'node:stream';
import { ServiceUnavailableError } from '@backstage/errors';
import readBody from 'raw-body';

const TIMEOUT_MS = { call: 10_000, archive: 120_000 };
const MAX_ARCHIVE_MIB = 200;
const PAUSE_SECONDS = { usual: 60, most: 3_600 };

/** Even a refused token is a 503 to the user, whose own sign-in is fine. */
export class ForgeError extends ServiceUnavailableError {}

type Query = Record<string, string | number>;

interface Call {
  method?: string;
  query?: Query;
  body?: object;
  mode?: RequestInit['mode'];
  timeoutMs?: number;
}

export const encodePath = (path: string) =>
  path.split('/').map(encodeURIComponent).join('/');

/** The REST API of one repository. Once it is rate-limited, nothing is sent until the limit has passed. */
export class ForgeApi {
  private pausedUntil = 0;

  constructor(
    /** Such as `GitHub`. */
    private readonly name: string,
    private readonly url: string,
    private readonly credentials: () => Promise<
      Record<string, string> | undefined
    >,
  ) {}

  async call<T>(method: string, path: string, body?: object): Promise<T> {
    return this.json(await this.send(path, { method, body }));
  }

  /** `undefined` if there is none. */
  async find<T>(path: string, query?: Query): Promise<T | undefined> {
    const response = await this.send(path, { query });
    if (response.status !== 404) return this.json(response);
    await response.body?.cancel();
    return undefined;
  }

  async *pages<T, Item>(path: string, query: Query, read: (item: T) => Item) {
    for (let page = 1; ; page++) {
      const response = await this.send(path, { query: { ...query, page } });
      yield (await this.json<T[]>(response)).map(read);
      if (!response.headers.get('link')?.includes('rel="next"')) return;
    }
  }

  async download(path: string, call?: Call): Promise<Buffer> {
    const response = await this.send(path, {
      ...call,
      timeoutMs: TIMEOUT_MS.archive,
    });
    await this.checkStatus(response);
    const stream = Readable.fromWeb(response.body as never);
    return readBody(stream, { limit: MAX_ARCHIVE_MIB * 2 ** 20 }).catch(
      error => {
        stream.destroy();
        throw error.type === 'entity.too.large'
          ? new ForgeError(
              `The repository's archive is larger than ${MAX_ARCHIVE_MIB} MiB, which is the most that Berth reads`,
            )
          : this.unanswered(error);
      },
    );
  }

  private async send(
    path: string,
    { query = {}, body, timeoutMs = TIMEOUT_MS.call, ...init }: Call,
  ): Promise<Response> {
    if (Date.now() < this.pausedUntil) throw this.limited();
    const credentials = await this.credentials().catch(() => {
      throw new ForgeError(
        `${this.name} gives Berth no token; an administrator can check "integrations" in the config`,
      );
    });
    const search = `${new URLSearchParams(query as Record<string, string>)}`;
    const response = await fetch(
      `${this.url}${path}${search && `?${search}`}`,
      {
        ...init,
        headers: {
          ...credentials,
          ...(body && { 'Content-Type': 'application/json' }),
        },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(timeoutMs),
      },
    ).catch(error => {
      throw this.unanswered(error);
    });
    const seconds = pauseAskedBy(response);
    if (seconds === undefined) return response;
    await response.body?.cancel();
    this.pausedUntil =
      Date.now() + Math.min(Math.max(seconds, 1), PAUSE_SECONDS.most) * 1000;
    throw this.limited();
  }

  private async json<T>(response: Response): Promise<T> {
    await this.checkStatus(response);
    return (response.json() as Promise<T>).catch(error => {
      throw this.unanswered(error);
    });
  }

  private async checkStatus(response: Response): Promise<void> {
    const { ok, status } = response;
    if (ok) return;
    const { message } = (await response.json().catch(() => undefined)) ?? {};
    // The words about a token may quote it.
    if (status === 401)
      throw new ForgeError(
        `${this.name} refuses Berth's token; an administrator can replace it under "integrations" in the config`,
      );
    const words = message
      ? `: ${[message].flat().join('; ').slice(0, 300)}`
      : '';
    throw new ForgeError(
      [403, 404].includes(status)
        ? `${this.name} does not let Berth's token do this (${status}${words}); it needs the right to push branches and open pull requests in the repository`
        : `${this.name} answered ${status}${words}; try again`,
    );
  }

  private limited(): ForgeError {
    const time = new Date(this.pausedUntil + 59_999)
      .toISOString()
      .slice(11, 16);
    return new ForgeError(
      `${this.name} has rate-limited Berth; try again at ${time} UTC`,
    );
  }

  private unanswered({ name, cause }: Error): ForgeError {
    const why =
      name === 'SyntaxError'
        ? 'gives an answer that is not JSON'
        : `cannot be reached (${(cause as { code?: string } | undefined)?.code ?? 'no answer in time'})`;
    return new ForgeError(`${this.name} ${why}; try again`);
  }
}

/** In seconds. GitHub tells of a limit with a 403 too. */
function pauseAskedBy({ status, headers }: Response): number | undefined {
  const retryAfter = Number(headers.get('retry-after'));
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  if (status !== 429 && !(status === 403 && (retryAfter || isSpent)))
    return undefined;
  const reset = Number(
    headers.get(isSpent ? 'x-ratelimit-reset' : 'ratelimit-reset'),
  );
  return (
    retryAfter || (reset ? reset - Date.now() / 1000 : PAUSE_SECONDS.usual)
  );
}
