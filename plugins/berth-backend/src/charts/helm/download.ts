import { messageOf } from '@berth/kube';

const MAX_BYTES = 64 * 1024 * 1024;
const TIMEOUT_MS = 30_000;

/** The headers that ask for a file only if it has changed. */
export type Validators = {
  'If-None-Match'?: string;
  'If-Modified-Since'?: string;
};

/**
 * Gives no file if the `known` one is still current. A user and password in
 * the URL are sent as basic authentication, and reach no error.
 */
export async function download(
  url: URL,
  known?: Validators,
): Promise<{ file?: Buffer; validators: Validators }> {
  if (!/^https?:$/.test(url.protocol))
    throw new Error('only http and https are supported');
  const login = decodeURIComponent(`${url.username}:${url.password}`);
  const response = await fetch(withoutCredentials(url.href), {
    headers: {
      ...known,
      ...(url.username && {
        Authorization: `Basic ${Buffer.from(login).toString('base64')}`,
      }),
    },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(error => {
    throw new Error(messageOf(error.cause ?? error));
  });
  if (known && response.status === 304) return { validators: known };
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status}`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ??
    []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error('it is larger than 64 MiB');
    chunks.push(chunk);
  }
  return { file: Buffer.concat(chunks), validators: validatorsOf(response) };
}

function validatorsOf({ headers }: Response): Validators {
  const [tag, modified, date] = ['ETag', 'Last-Modified', 'Date'].map(name =>
    headers.get(name),
  );
  if (tag) return { 'If-None-Match': tag };
  // A time has whole seconds, so a file from this very second can change again unnoticed.
  return modified && modified !== date ? { 'If-Modified-Since': modified } : {};
}

export function withoutCredentials(url: string): string {
  return url.replace(/(?<=\/\/)[^/]*@/, '');
}
