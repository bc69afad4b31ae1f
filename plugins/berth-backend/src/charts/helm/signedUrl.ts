import { keyOf, messageOf, type KubeClient } from '@berth/kube';
import { getAt, KINDS, type Catalog, type ChartMirror } from '@berth/manifests';
import { parseJson } from '../../platform/lenientJson';
import { AppError } from '../controller/AppError';
import type { LiveLayer } from '../kinds';

/** The mirror's URL, with a closing slash, and with the user and password of its Secret. Throws an `AppError`. */
export async function signedUrl(
  { metadata }: Catalog,
  { URL: address, secretRef }: ChartMirror,
  client: Pick<KubeClient, 'get'>,
): Promise<string> {
  const url = new URL(address);
  url.pathname = url.pathname.replace(/\/?$/, '/');
  if (!secretRef) return url.href;
  const place = { namespace: metadata.namespace, ...secretRef };
  try {
    const secret = await client.get<LiveLayer>({ ...KINDS.secret, ...place });
    [url.username, url.password] = loginIn(secret, url.host).map(
      encodeURIComponent,
    );
    return url.href;
  } catch (error) {
    throw new AppError(
      'index-not-found',
      `Catalog ${keyOf(metadata)} cannot sign in with Secret ${keyOf(place)}: ${messageOf(error)}`,
    );
  }
}

function loginIn({ data }: LiveLayer, host: string): string[] {
  const textOf = (base64 = '') => Buffer.from(base64, 'base64').toString();
  if (data?.username) return [textOf(data.username), textOf(data.password)];
  const [, { username, password = '', auth } = {}] =
    Object.entries(authsIn(textOf(data?.['.dockerconfigjson']))).find(
      ([server]) => server.replace(/^\w+:\/\/|\/.*/g, '') === host,
    ) ?? [];
  if (username) return [username, password];
  if (auth) return textOf(auth).split(/:(.*)/s, 2);
  throw new Error(
    `it has neither username and password, nor an entry for ${host} in .dockerconfigjson`,
  );
}

/** A parser's message would quote the Secret. */
function authsIn(
  json: string,
): Record<string, Partial<Record<string, string>>> {
  return (getAt(parseJson(json), ['auths']) ?? {}) as never;
}
