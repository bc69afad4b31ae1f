import type { IncomingHttpHeaders } from 'node:http';
import { Agent, interceptors, request } from 'undici';

const MAX_BYTES = 64 * 1024 * 1024;
const TIMEOUT_MS = 30_000;

/** A redirect to another origin loses the credentials. */
const dispatcher = new Agent().compose(
  interceptors.redirect({ maxRedirections: 10 }),
);

export class RefusedDownload extends Error {
  constructor(
    readonly status: number,
    readonly headers: IncomingHttpHeaders,
  ) {
    super(`the server answered ${status}`);
  }
}

/**
 * Gives the bytes as they were sent, which `fetch` cannot: many servers label a `.tgz` with
 * `Content-Encoding: gzip`. A user and password in the URL are sent as basic authentication,
 * and reach no error.
 */
export async function download(
  url: URL,
  headers: Record<string, string> = {},
): Promise<{ file: Buffer; headers: IncomingHttpHeaders }> {
  if (!/^https?:$/.test(url.protocol))
    throw new Error('only http, https and oci are supported');
  const login = decodeURIComponent(`${url.username}:${url.password}`);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await request(url.origin + url.pathname + url.search, {
      dispatcher,
      signal,
      headers: {
        'user-agent': 'Berth',
        ...(url.username && {
          authorization: `Basic ${Buffer.from(login).toString('base64')}`,
        }),
        ...headers,
      },
    });
    if (response.statusCode !== 200) {
      await response.body.dump();
      throw new RefusedDownload(response.statusCode, response.headers);
    }
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error('it is larger than 64 MiB');
      chunks.push(chunk);
    }
    return { file: Buffer.concat(chunks), headers: response.headers };
  } catch (error) {
    throw signal.aborted ? new Error('the server took over 30 s') : error;
  }
}

/** As Helm does, it passes the repository's query on to a relative address, and its password to its own origin. */
export function addressIn(repository: string, reference: string): URL {
  const [address, base] = [new URL(reference, repository), new URL(repository)];
  if (!URL.canParse(reference) && base.search) address.search = base.search;
  if (address.host === base.host && address.protocol === base.protocol)
    Object.assign(address, {
      username: base.username,
      password: base.password,
    });
  return address;
}

export function withoutCredentials(url: string): string {
  return url.replace(/(?<=\/\/)[^/]*@/, '').replace(/[?#].*/s, '');
}
