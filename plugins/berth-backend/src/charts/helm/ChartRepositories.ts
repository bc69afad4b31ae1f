import { hash } from 'node:crypto';
import { keyOf, messageOf, type KubeClient } from '@berth/kube';
import { mirrorsOf, type Catalog } from '@berth/manifests';
import { LRUCache } from 'lru-cache';
import { Recent } from '../../platform/caching/Recent';
import { AppError } from '../controller/AppError';
import type { ChartIndexes } from './ChartIndexes';
import { addressIn, download, withoutCredentials } from './download';
import { OciRepository } from './OciRepository';
import { chartIn, type ChartIndex, type ChartVersion } from './readIndex';
import { signedUrl } from './signedUrl';
import { isRange, newestFirst, newestIn, withoutV } from './versions';
import type { ChartQuery } from './WantedRelease';

/** It has no slash, so an App cannot leave its Catalog's folder. */
const OCI_NAME = /^[a-z0-9]+([._-]+[a-z0-9]+)*$/;
const REUSE_MS = 60_000;

/** Apps that want the same archive share one download. A key holds the credentials with which it was pulled. */
const archives = new LRUCache<
  string,
  Buffer,
  () => Promise<Buffer | undefined>
>({
  maxSize: 32 * 2 ** 20,
  sizeCalculation: archive => archive.length + 1_024,
  ttl: REUSE_MS,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context: fetch }) => fetch(),
});

/** Reads the repositories and registries of one cluster's Catalogs. Their addresses are an administrator's. All throws an `AppError`. */
export class ChartRepositories {
  private readonly tags = new Recent<string[]>(REUSE_MS / 2);

  constructor(
    private readonly indexes: ChartIndexes,
    private readonly client: Pick<KubeClient, 'get'>,
  ) {}

  /** A registry lists no charts. */
  async index(catalog: Catalog): Promise<ChartIndex> {
    const mirrors = mirrorsOf(catalog);
    const listing = mirrors.filter(({ isOci }) => !isOci);
    if (listing.length === 0 && mirrors.length > 0) return new Map();
    return this.fromAny(catalog, url => this.indexes.get(url), listing);
  }

  /** The newest version within the query's range. */
  resolve(query: ChartQuery): Promise<string> {
    return this.fromAny(query.catalog, async (url, isOci) => {
      const versions = await this.versionsOf(query, url, isOci);
      return newestIn(query.version, versions) ?? notFound(query, versions);
    });
  }

  /** The chart's archive. */
  pull(query: ChartQuery): Promise<Uint8Array> {
    return this.fromAny(
      query.catalog,
      async (url, isOci) =>
        (await (isOci
          ? fromRegistry(query, url)
          : this.fromIndex(query, url))) ??
        notFound(query, await this.versionsOf(query, url, isOci)),
    );
  }

  async pullNewest(query: ChartQuery): Promise<Uint8Array> {
    return this.pull(
      isRange(query.version)
        ? { ...query, version: await this.resolve(query) }
        : query,
    );
  }

  private async fromIndex({ chart, version }: ChartQuery, url: string) {
    const find = (index: ChartIndex) =>
      chartIn(index, chart)?.versions.find(it => it.version === version);
    const entry =
      find(await this.indexes.get(url)) ??
      find(await this.indexes.getAgain(url, `${chart} ${version}`));
    return (
      entry &&
      shared(`${url} ${entry.url} ${entry.digest}`, entry.url, () =>
        archiveOf(entry, url),
      )
    );
  }

  /** The newest first. */
  private async versionsOf(
    { catalog, chart }: ChartQuery,
    url: string,
    isOci: boolean,
  ): Promise<string[]> {
    if (isOci) {
      if (!OCI_NAME.test(chart)) return [];
      const address = addressIn(url, chart);
      const tags = await this.tags.get(address.href, () =>
        new OciRepository(address).versions().catch(error => {
          throw new AppError(
            'index-not-found',
            `Cannot list the tags of ${withoutCredentials(address.href)}: ${messageOf(error)}`,
          );
        }),
      );
      return newestFirst(tags.map(withoutV));
    }
    const index = await this.indexes.get(url);
    if (index.size === 0)
      throw new AppError(
        'catalog-empty',
        `Catalog ${keyOf(catalog.metadata)} has no charts; tell its administrator`,
      );
    return chartIn(index, chart)?.versions.map(it => it.version) ?? [];
  }

  /** If all fail, a mirror that answered has the better reason. */
  private async fromAny<T>(
    catalog: Catalog,
    read: (url: string, isOci: boolean) => Promise<T>,
    mirrors = mirrorsOf(catalog),
  ): Promise<T> {
    const errors: AppError[] = [];
    for (const mirror of mirrors) {
      try {
        return await read(
          await signedUrl(catalog, mirror, this.client),
          mirror.isOci,
        );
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
        `Catalog ${keyOf(catalog.metadata)} has no repository of type helm or oci with an http, https or oci URL; have an administrator add one`,
      )
    );
  }
}

function notFound(
  { catalog, chart, version }: ChartQuery,
  versions: string[],
): never {
  const name = `Catalog ${keyOf(catalog.metadata)}`;
  throw versions.length > 0
    ? new AppError(
        'app-version-not-found',
        `${name} has no version ${version} of ${chart}; its latest are ${versions.slice(0, 5).join(', ')}`,
      )
    : new AppError(
        'app-not-found',
        `${name} has no chart ${JSON.stringify(chart)}; correct spec.name`,
      );
}

function shared(
  key: string,
  address: string,
  pull: () => Promise<Buffer | undefined>,
) {
  return archives.fetch(key, { context: pull }).catch(error => {
    throw new AppError(
      'chart-pull-failed',
      `Cannot pull ${withoutCredentials(address)}: ${messageOf(error)}`,
    );
  });
}

async function fromRegistry({ chart, version }: ChartQuery, url: string) {
  if (!OCI_NAME.test(chart)) return undefined;
  const address = addressIn(url, chart);
  const tagged = `${address.href}:${version}`;
  return shared(tagged, tagged, async () => {
    const repository = new OciRepository(address);
    return (
      (await repository.archive(version)) ?? repository.archive(`v${version}`)
    );
  });
}

/** An index may point into a registry, as `oci://host/charts/name:1.0.0`. */
async function archiveOf(
  { url, digest, version }: ChartVersion,
  repository: string,
): Promise<Buffer> {
  const address = addressIn(repository, url);
  if (address.protocol === 'oci:') {
    const [path, tag = version] = address.pathname.split(':');
    const archive = await new OciRepository(new URL(path, address)).archive(
      tag,
    );
    if (!archive) throw new Error('the registry has no such tag');
    return archive;
  }
  const { file } = await download(address);
  if (digest && hash('sha256', file) !== digest.replace(/^sha256:/, ''))
    throw new Error('it does not match the digest in the index');
  return file;
}
