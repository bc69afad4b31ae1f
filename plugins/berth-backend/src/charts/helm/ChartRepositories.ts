import { hash } from 'node:crypto';
import { keyOf, messageOf } from '@berth/kube';
import type { Catalog } from '@berth/manifests';
import { LRUCache } from 'lru-cache';
import { AppError } from '../controller/AppError';
import type { ChartIndexes } from './ChartIndexes';
import { download, withoutCredentials } from './download';
import { chartIn, type ChartIndex, type ChartVersion } from './readIndex';

/** Reads the Helm repositories of Catalogs. Their addresses are an administrator's; an App only picks from an index. */
export class ChartRepositories {
  /** Apps that want the same archive share one download. */
  private readonly archives = new LRUCache<
    string,
    Buffer,
    () => Promise<Buffer>
  >({
    maxSize: 32 * 2 ** 20,
    sizeCalculation: archive => archive.length + 1_024,
    ttl: 60_000,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: fetch }) => fetch(),
  });

  constructor(private readonly indexes: ChartIndexes) {}

  index(catalog: Catalog): Promise<ChartIndex> {
    return fromAnyMirror(catalog, url => this.indexes.get(url));
  }

  /** The chart's archive. Throws an `AppError`. */
  pull({
    catalog,
    chart,
    version,
  }: {
    catalog: Catalog;
    chart: string;
    version: string;
  }): Promise<Uint8Array> {
    const name = `Catalog ${keyOf(catalog.metadata)}`;
    const find = (index: ChartIndex) =>
      chartIn(index, chart)?.versions.find(it => it.version === version);
    return fromAnyMirror(catalog, async url => {
      let index = await this.indexes.get(url);
      const entry =
        find(index) ??
        find((index = await this.indexes.getAgain(url, `${chart} ${version}`)));
      if (entry)
        return this.archives.forceFetch(`${url} ${entry.url} ${entry.digest}`, {
          context: () => archiveOf(entry, url),
        });
      if (index.size === 0)
        throw new AppError(
          'catalog-empty',
          `${name} has no charts; tell its administrator`,
        );
      const versions = chartIn(index, chart)
        ?.versions.slice(0, 5)
        .map(it => it.version);
      throw versions
        ? new AppError(
            'app-version-not-found',
            `${name} has no version ${version} of ${chart}; its latest are ${versions.join(', ')}`,
          )
        : new AppError(
            'app-not-found',
            `${name} has no chart ${JSON.stringify(chart)}; correct spec.name`,
          );
    });
  }
}

/** If all fail, a mirror that answered has the better reason. */
async function fromAnyMirror<T>(
  { metadata, spec }: Catalog,
  read: (url: string) => Promise<T>,
): Promise<T> {
  const urls = [
    ...(spec.repositories ?? []),
    ...(spec.storage ? [spec.storage] : []),
  ]
    .filter(({ type, URL }) => type === 'helm' && /^https?:\/\//.test(URL))
    .map(({ URL }) => URL.replace(/\/?$/, '/'));
  const errors: AppError[] = [];
  for (const url of new Set(urls)) {
    try {
      return await read(url);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      errors.push(error);
    }
  }
  throw (
    errors.find(({ status }) => status !== 'index-not-found') ??
    errors[0] ??
    new AppError(
      'index-not-found',
      `Catalog ${keyOf(metadata)} has no repository of type helm with an http or https URL; have an administrator add one`,
    )
  );
}

async function archiveOf(
  { url, digest }: ChartVersion,
  repository: string,
): Promise<Buffer> {
  try {
    const [address, base] = [new URL(url, repository), new URL(repository)];
    if (address.origin === base.origin)
      Object.assign(address, {
        username: base.username,
        password: base.password,
      });
    const archive = (await download(address)).file!;
    if (digest && hash('sha256', archive) !== digest.replace(/^sha256:/, ''))
      throw new Error('it does not match the digest in the index');
    return archive;
  } catch (error) {
    throw new AppError(
      'chart-pull-failed',
      `Cannot pull ${withoutCredentials(url)}: ${messageOf(error)}`,
    );
  }
}
