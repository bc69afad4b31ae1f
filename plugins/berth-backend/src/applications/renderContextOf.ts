import {
  LabelSelector,
  messageOf,
  owns,
  TerminalError,
  type Informer,
  type Kind,
  type KubeObject,
  type Live,
  type ObjectOf,
  type WatchCache,
} from '@berth/kube';
import {
  APPLICATION,
  hostKey,
  hostKeysOf,
  KINDS,
  oncePer,
  readSkiperatorConfig,
  ROUTING,
  siteOf,
  SKIPERATOR_NAMESPACE,
  type ClusterView,
  type Hosted,
  type RenderContext,
  type SiteSettings,
} from '@berth/manifests';
import type { Cluster } from '../platform/clusters';
import { TermIndex } from '../platform/caching/TermIndex';

type ConfigMap = ObjectOf<typeof KINDS.configMap>;

export const SKIPERATOR_CONFIG_MAPS = {
  ...KINDS.configMap,
  namespace: SKIPERATOR_NAMESPACE,
};

/** The kinds that a cluster may lack. */
export const OPTIONAL_KINDS: Kind[] = [
  KINDS.authorizationPolicy,
  KINDS.certificate,
  KINDS.clusterQuota,
  KINDS.httpRoute,
  KINDS.idportenClient,
  KINDS.istioGateway,
  KINDS.listenerSet,
  KINDS.maskinportenClient,
  KINDS.peerAuthentication,
  KINDS.podMonitor,
  KINDS.requestAuthentication,
  KINDS.serviceEntry,
  KINDS.serviceMonitor,
  KINDS.sidecar,
  KINDS.telemetry,
  KINDS.virtualService,
];

/** A cluster's context, and what it has of Skiperator's own settings. */
export interface SiteContext extends RenderContext {
  skiperator?: {
    /** The data of `namespace-exclusions`, if there is one. */
    exclusions?: Record<string, string>;
  };
}

/**
 * What an Application, SKIPJob or Routing would be rendered with on the
 * cluster. It reads with Berth's own rights, so check first that the caller may
 * create the resource in its namespace.
 */
export async function renderContextOf(
  cluster: Cluster,
  resource: KubeObject,
): Promise<RenderContext> {
  const { cache, client, settings } = cluster;
  // Discovery needs no rights, which matters where the controllers are off.
  const found = await Promise.all(
    OPTIONAL_KINDS.map(kind => client.discovery.find(kind)),
  );
  const { site, cluster: view } = await readSiteContext(
    cache,
    settings.applications,
    OPTIONAL_KINDS.filter((_, index) => !found[index]),
  );
  const { name, namespace } = resource.metadata;
  const stored =
    resource.kind === APPLICATION.kind &&
    (await cache.find(APPLICATION, name, namespace));
  if (!stored) return { site, cluster: view };
  const stateful = stored.spec.stateful?.enabled;
  const kind = stateful ? KINDS.statefulSet : KINDS.deployment;
  return { site, cluster: view, live: await liveWorkload(cache, kind, stored) };
}

/** The object of this kind that has the resource's name, if the resource owns it. */
export async function liveWorkload<T extends KubeObject>(
  cache: WatchCache,
  kind: Kind,
  resource: Live,
  labels: Record<string, string> = {},
): Promise<Live<T> | undefined> {
  const { name, namespace } = resource.metadata;
  const live = await cache.find<T>(kind, name, namespace);
  return live && owns({ resource, labels }, live) ? live : undefined;
}

export async function namespaceLabelsIn(cache: WatchCache, name: string) {
  return (await cache.find(KINDS.namespace, name))?.metadata.labels ?? {};
}

export function skiperatorConfigMap(
  cache: WatchCache,
  name = 'skiperator-config',
) {
  return cache.find(SKIPERATOR_CONFIG_MAPS, name, SKIPERATOR_NAMESPACE);
}

const byHost = new TermIndex<Hosted>(hostKeysOf);

const configIn = oncePer((configMap: ConfigMap) => {
  try {
    return readSkiperatorConfig(configMap.data?.['config.json']);
  } catch (error) {
    throw new TerminalError(messageOf(error), 'InvalidClusterConfig');
  }
});

/** Throws a `TerminalError` if the cluster's `skiperator-config` cannot be read. */
export async function readSiteContext(
  cache: WatchCache,
  settings: SiteSettings = {},
  unserved: Kind[],
): Promise<SiteContext> {
  const [[namespaces, services, applications, routings], config, exclusions] =
    await Promise.all([
      cache.synced(KINDS.namespace, KINDS.service, APPLICATION, ROUTING),
      skiperatorConfigMap(cache),
      skiperatorConfigMap(cache, 'namespace-exclusions'),
    ]);
  const cluster: ClusterView = {
    serves: ({ apiVersion, kind }) =>
      !unserved.some(one => one.kind === kind && one.apiVersion === apiVersion),
    namespaceLabels: name => namespaces.get(name)?.metadata.labels ?? {},
    namespacesWith: labels =>
      namespaces
        .list({ selector: LabelSelector.fromLabels(labels) })
        .map(({ metadata }) => metadata.name),
    service: (name, namespace) => services.get(name, namespace)?.spec,
    application: (name, namespace) => applications.get(name, namespace),
    withHostname: (host, namespace) =>
      [applications as Informer<Hosted>, routings].flatMap(informer =>
        byHost.find(informer, hostKey(host, namespace)),
      ),
  };
  if (!config && !exclusions)
    return { cluster, site: siteOf(settings, cluster.serves) };
  return {
    cluster,
    site: siteOf(
      settings,
      cluster.serves,
      config ? configIn(config) : {},
      Boolean(config),
    ),
    skiperator: { exclusions: exclusions && { ...exclusions.data } },
  };
}
