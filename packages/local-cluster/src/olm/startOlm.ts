import https from 'node:https';
import {
  hasStatus,
  messageOf,
  WatchCache,
  WorkQueue,
  type KubeClient,
  type KubeObject,
  type Logger,
} from '@berth/kube';
import { answering, registerApi } from '../aggregatedApi';
import type { Authority } from '../control-plane/pki';
import { install } from '../install';
import { listenOnLoopback } from '../loopback';
import { FIRST_OBJECTS } from './firstObjects';
import {
  CATALOG_SOURCE,
  COPIED_FROM,
  CSV,
  DEPLOYMENT,
  GLOBAL_NAMESPACE,
  INSTALL_PLAN,
  NAMESPACE,
  OPERATOR_GROUP,
  SUBSCRIPTION,
  type CatalogImages,
  type CatalogSource,
  type Csv,
} from './kinds';
import { SAMPLE_IMAGES } from './sampleCatalog';
import { SampleOperators } from './SampleOperators';
import { PACKAGES_VERSION, servePackages } from './servePackages';
import { syncNamespace } from './syncNamespace';

export interface OlmOptions {
  /** Catalog images beside the samples. */
  images?: CatalogImages;
}

/** A stand-in for the Operator Lifecycle Manager. It pulls no image and runs no operator. */
export async function startOlm(
  client: KubeClient,
  authority: Authority,
  logger: Logger,
  options: OlmOptions,
): Promise<{ stop(): Promise<void> }> {
  const images = new Map(
    Object.entries({ ...SAMPLE_IMAGES, ...options.images }),
  );
  const cache = new WatchCache({ client, logger });
  const namespaces = cache.informer(NAMESPACE);
  const sources = cache.informer<CatalogSource>(CATALOG_SOURCE);
  const subscriptions = cache.informer(SUBSCRIPTION);
  const csvs = cache.informer<Csv>({
    ...CSV,
    labelSelector: `!${COPIED_FROM}`,
  });
  const catalogs = () =>
    sources.list().map(source => ({
      source,
      packages: images.get(source.spec?.image ?? ''),
    }));

  const queue = new WorkQueue({
    concurrency: 4,
    async work(namespace) {
      await Promise.all([namespaces.synced(), sources.synced()]);
      const synced = await syncNamespace(client, namespace, {
        catalogs: catalogs(),
        namespaces: namespaces.list(),
      });
      // An install that times out changes no object.
      const waits = synced.some(({ status }) => status?.phase === 'Installing');
      return { requeueAfterMs: waits ? 2_000 : undefined };
    },
    onError: (namespace, error) => {
      if (!hasStatus(error, 404, 409))
        logger.warn(
          `OLM stand-in, namespace ${namespace}: ${messageOf(error)}`,
        );
    },
  });
  const add = ({ metadata }: KubeObject) => queue.add(metadata.namespace!);
  for (const informer of [
    sources,
    subscriptions,
    csvs,
    cache.informer(INSTALL_PLAN),
    cache.informer(OPERATOR_GROUP),
    cache.informer({ ...DEPLOYMENT, labelSelector: 'olm.owner' }),
  ]) {
    informer.onChange(({ before, after }) => add((after ?? before)!));
  }
  namespaces.onChange(() => csvs.status().inSync && csvs.list().forEach(add));
  sources.onChange(
    () => subscriptions.status().inSync && subscriptions.list().forEach(add),
  );
  const operators = new SampleOperators(client, cache, csvs, logger);

  const server = https.createServer(
    {
      ...(await authority.issue('package-server')),
      ca: authority.cert,
      requestCert: true,
    },
    answering(servePackages(catalogs)),
  );
  const stop = async () => {
    server.close().closeAllConnections();
    await Promise.all([queue.stop(), operators.stop(), cache.stop()]);
  };
  try {
    await sources.synced();
    const port = await listenOnLoopback(server);
    await registerApi(client, PACKAGES_VERSION, 'simulated-packages', port);
    if (!(await client.find({ ...NAMESPACE, name: GLOBAL_NAMESPACE })))
      await install(client, FIRST_OBJECTS);
  } catch (error) {
    await stop();
    throw error;
  }
  return { stop };
}
