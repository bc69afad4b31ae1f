import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { ServiceUnavailableError } from '@backstage/errors';
import { hasStatus, LabelSelector, messageOf } from '@berth/kube';
import {
  KINDS,
  PACKAGE_MANIFEST,
  type CatalogSource,
  type PackageManifest,
} from '@berth/manifests';
import type {
  OperatorPackageRef,
  OperatorPackageSummary,
} from '@berth/plugin-berth-common';
import { LRUCache } from 'lru-cache';
import rawBody from 'raw-body';
import type { Cluster } from '../../platform/clusters';
import { within } from '../../platform/caching/within';
import type { Visit } from '../../platform/http/Visit';
import { iconUrl, MAX_ICON_BYTES } from '../icon';
import { defaultChannelOf, summaryOf } from './describePackage';
import { noSuchPackage, requireSource } from './visibleCatalogs';

export interface Package {
  manifest: PackageManifest;
  summary: OperatorPackageSummary;
  /** What a search looks in. */
  text: string;
}

interface Listing {
  cluster: Cluster;
  source: CatalogSource;
}

const FRESH_MS = 60_000;
/** The package server learns of a catalog some time after it is ready. */
const EMPTY_MS = 1_000;
const ICON_TIMEOUT_MS = 10_000;

/** PackageManifests cannot be watched, so each catalog's are listed once a minute while someone looks. */
export class Packages {
  private readonly lists = new LRUCache<string, Map<string, Package>, Listing>({
    max: 500,
    ttl: FRESH_MS,
    allowStale: true,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { context: { cluster, source }, options }) {
      const manifests = await list(cluster, source.metadata);
      options.ttl = manifests.length > 0 ? FRESH_MS : EMPTY_MS;
      return new Map(
        manifests.map(each => [each.status.packageName, packageOf(each)]),
      );
    },
  });
  private readonly listedAs = new LRUCache<string, string>({ max: 500 });
  private readonly icons = new LRUCache<string, { url?: string }>({
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: ({ url = '' }) => url.length + 1_000,
    ttl: 10 * FRESH_MS,
  });

  /** By name. */
  async of(
    cluster: Cluster,
    source: CatalogSource,
  ): Promise<Map<string, Package>> {
    const { uid, generation } = source.metadata;
    const key = `${cluster.name} ${uid}`;
    const state = `${generation} ${source.status?.connectionState?.lastObservedState}`;
    if (this.listedAs.get(key) !== state) this.lists.delete(key);
    this.listedAs.set(key, state);
    return this.lists.forceFetch(key, { context: { cluster, source } });
  }

  async iconOf(
    cluster: Cluster,
    { name, catalogNamespace }: OperatorPackageRef,
  ) {
    const path = `/apis/${PACKAGE_MANIFEST.apiVersion}/namespaces/${encodeURIComponent(catalogNamespace)}/packagemanifests/${encodeURIComponent(name)}/icon`;
    const key = `${cluster.name} ${path}`;
    const icon = this.icons.get(key) ?? {
      url: await download(cluster, path).catch(() => undefined),
    };
    // A missing icon may be a passing fault.
    if (!this.icons.has(key))
      this.icons.set(key, icon, icon.url ? {} : { ttl: FRESH_MS });
    return icon;
  }
}

/** Asked afresh. Throws unless the caller may see its catalog. */
export async function readPackage(
  visit: Visit,
  ref: OperatorPackageRef,
): Promise<PackageManifest> {
  const { metadata } = await requireSource(visit, ref);
  const selector = `metadata.name=${ref.name.replace(/[\\,=]/g, '\\$&')}`;
  const found = await list(visit.cluster, metadata, selector);
  const manifest = found.find(({ status }) => status.packageName === ref.name);
  if (!manifest) throw noSuchPackage(ref);
  return manifest;
}

async function list(
  { client }: Cluster,
  { name, namespace }: { name: string; namespace: string },
  fieldSelector?: string,
): Promise<PackageManifest[]> {
  // A catalog's name may be longer than a label's value.
  const labels = {
    'catalog-namespace': namespace,
    ...(name.length < 64 && { catalog: name }),
  };
  const { items } = await client
    .list<PackageManifest>(PACKAGE_MANIFEST, {
      namespace,
      labelSelector: LabelSelector.fromLabels(labels).toString(),
      fieldSelector,
      timeoutMs: 30_000,
    })
    .catch(async error => {
      if (hasStatus(error, 400, 401, 403, 429)) throw error;
      // This throws if it is the cluster that does not answer.
      await client.find({ ...KINDS.namespace, name: namespace });
      throw new ServiceUnavailableError(
        `OLM's package server is down, though the cluster is up (${messageOf(error)}); installed operators keep running, and an administrator can look at the packageserver pods`,
      );
    });
  return items.filter(
    ({ status }) =>
      status?.catalogSource === name &&
      status.catalogSourceNamespace === namespace,
  );
}

function packageOf(manifest: PackageManifest): Package {
  const summary = summaryOf(manifest);
  const { keywords = [] } = defaultChannelOf(manifest)?.currentCSVDesc ?? {};
  const { name, title, provider, categories } = summary;
  const text = [name, title, summary.summary, provider, categories, keywords]
    .flat()
    .join(' ');
  return { manifest, summary, text };
}

async function download(
  { client }: Cluster,
  path: string,
): Promise<string | undefined> {
  const request = await client.raw({ method: 'GET', path, headers: {} });
  const read = async () => {
    // The body reports a fault that comes after the head.
    request.on('error', () => {}).end();
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    const body = await rawBody(response, { limit: MAX_ICON_BYTES });
    if (response.statusCode !== 200) return undefined;
    return iconUrl(response.headers['content-type'], body.toString('base64'));
  };
  return within(ICON_TIMEOUT_MS, 'The icon', read()).finally(() =>
    request.destroy(),
  );
}
