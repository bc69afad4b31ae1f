import type { KubeObject } from '@berth/kube';
import {
  CATALOG_SOURCE,
  CSV,
  CSV_COPIED_FROM,
  INSTALL_PLAN,
  KINDS,
  OPERATOR_GROUP,
  SUBSCRIPTION,
  type CatalogSource,
  type Csv,
} from '@berth/manifests';
import { registerApi } from '../aggregatedApi';
import { install } from '../install';
import type { StandIn } from '../StandIn';
import { FIRST_OBJECTS } from './firstObjects';
import { GLOBAL_NAMESPACE, type CatalogImages } from './bundles';
import { playSampleOperators } from './playSampleOperators';
import { SAMPLE_IMAGES } from './sampleCatalog';
import { PACKAGES_VERSION, servePackages } from './servePackages';
import { syncNamespace } from './syncNamespace';

export interface OlmOptions {
  /** Catalog images beside the samples. */
  images?: CatalogImages;
}

/** A stand-in for the Operator Lifecycle Manager. It pulls no image and runs no operator. */
export async function startOlm(
  standIn: StandIn,
  options: OlmOptions,
): Promise<void> {
  const { client, cache } = standIn;
  const images = new Map(
    Object.entries({ ...SAMPLE_IMAGES, ...options.images }),
  );

  const namespaces = cache.informer(KINDS.namespace);
  const sources = cache.informer<CatalogSource>(CATALOG_SOURCE);
  const subscriptions = cache.informer(SUBSCRIPTION);
  const csvs = cache.informer<Csv>({
    ...CSV,
    labelSelector: `!${CSV_COPIED_FROM}`,
  });
  const catalogs = () =>
    sources.list().map(source => ({
      source,
      packages: images.get(source.spec?.image ?? ''),
    }));

  const queue = standIn.queue('OLM stand-in, namespace', 4, async namespace => {
    await Promise.all([namespaces.synced(), sources.synced()]);
    const synced = await syncNamespace(client, namespace, {
      catalogs: catalogs(),
      namespaces: namespaces.list(),
    });
    // An install that times out changes no object.
    const waits = synced.some(({ status }) => status?.phase === 'Installing');
    return { requeueAfterMs: waits ? 2_000 : undefined };
  });
  const add = ({ metadata }: KubeObject) => queue.add(metadata.namespace!);
  for (const informer of [
    sources,
    subscriptions,
    csvs,
    cache.informer(INSTALL_PLAN),
    cache.informer(OPERATOR_GROUP),
    cache.informer({ ...KINDS.deployment, labelSelector: 'olm.owner' }),
  ]) {
    informer.onChange(({ before, after }) => add((after ?? before)!));
  }
  namespaces.onChange(() => csvs.status().inSync && csvs.list().forEach(add));
  sources.onChange(
    () => subscriptions.status().inSync && subscriptions.list().forEach(add),
  );
  playSampleOperators(standIn, csvs);

  await sources.synced();
  const port = await standIn.serve('package-server', servePackages(catalogs));
  await registerApi(client, PACKAGES_VERSION, 'simulated-packages', port);
  if (!(await client.find({ ...KINDS.namespace, name: GLOBAL_NAMESPACE })))
    await install(client, FIRST_OBJECTS);
}
