import { hash } from 'node:crypto';
import { download, RefusedDownload } from './download';

const MANIFEST = 'application/vnd.oci.image.manifest.v1+json';
const CHART_LAYERS = [
  'application/vnd.cncf.helm.chart.content.v1.tar+gzip',
  'application/tar+gzip',
];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const MAX_PAGES = 100;

type Reply = Awaited<ReturnType<typeof download>>;

interface Manifest {
  layers?: { mediaType?: string; digest?: string }[];
}

/** One chart in an OCI registry. A version is a tag, with `_` in place of `+`. */
export class OciRepository {
  private readonly base: URL;
  private token?: string;

  /** `oci://` means HTTPS, and HTTP on loopback. The URL's user and password sign in. */
  constructor({ href, hostname }: URL) {
    const scheme = LOOPBACK.test(hostname) ? 'http:' : 'https:';
    this.base = new URL(href.replace(/^oci:/, scheme));
    this.base.pathname = `/v2${this.base.pathname}/`;
  }

  /** None if the registry has no such chart. */
  async versions(): Promise<string[]> {
    const tags: string[] = [];
    let query: string | undefined = '';
    for (let page = 0; page < MAX_PAGES && query !== undefined; page++) {
      const reply: Reply | undefined = await this.get(
        `tags/list${query}`,
      ).catch(ifMissing);
      if (!reply) break;
      tags.push(...(jsonIn<{ tags?: string[] }>(reply).tags ?? []));
      query = /<[^>?]*(\?[^>]*)>; *rel="?next/.exec(
        String(reply.headers.link),
      )?.[1];
    }
    return tags.map(tag => tag.replaceAll('_', '+'));
  }

  /** `undefined` if there is no such tag. */
  async archive(version: string): Promise<Buffer | undefined> {
    const tag = version.replaceAll('+', '_');
    if (!/^\w[\w.-]*$/.test(tag)) return undefined;
    const reply = await this.get(`manifests/${tag}`, MANIFEST).catch(ifMissing);
    if (!reply) return undefined;
    const { digest = '' } =
      jsonIn<Manifest>(reply).layers?.find(({ mediaType = '' }) =>
        CHART_LAYERS.includes(mediaType),
      ) ?? {};
    if (!/^sha256:\w+$/.test(digest)) throw new Error('it is not a Helm chart');
    const { file } = await this.get(`blobs/${digest}`);
    if (`sha256:${hash('sha256', file)}` !== digest)
      throw new Error('it does not match the digest in its manifest');
    return file;
  }

  private async get(path: string, accept = '*/*') {
    const ask = () =>
      download(new URL(path, this.base), {
        accept,
        ...(this.token && { authorization: `Bearer ${this.token}` }),
      });
    try {
      return await ask();
    } catch (error) {
      const challenge =
        error instanceof RefusedDownload && error.headers['www-authenticate'];
      if (!/^Bearer /i.test(String(challenge))) throw error;
      this.token = await this.tokenFor(String(challenge));
      return ask();
    }
  }

  private async tokenFor(challenge: string): Promise<string | undefined> {
    const { realm, service } = Object.fromEntries(
      [...challenge.matchAll(/(\w+)="([^"]*)"/g)].map(match => match.slice(1)),
    );
    const { username, password, protocol, pathname } = this.base;
    const url = URL.parse(realm);
    if (!url || ![protocol, 'https:'].includes(url.protocol))
      throw new Error('it names no safe place to sign in');
    if (service) url.searchParams.set('service', service);
    url.searchParams.set('scope', `repository:${pathname.slice(4, -1)}:pull`);
    const reply = jsonIn<{ token?: string; access_token?: string }>(
      await download(Object.assign(url, { username, password })),
    );
    return reply.token ?? reply.access_token;
  }
}

function ifMissing(error: unknown): undefined {
  if (error instanceof RefusedDownload && error.status === 404)
    return undefined;
  throw error;
}

/** A parser's message could quote a token. */
function jsonIn<T>({ file }: Reply): T {
  try {
    return JSON.parse(file.toString()) ?? {};
  } catch {
    throw new Error('it does not answer as an OCI registry');
  }
}
