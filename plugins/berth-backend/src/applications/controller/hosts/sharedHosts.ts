import {
  Applier,
  LabelSelector,
  ownedIn,
  PAUSE_ANNOTATION,
  type ChangeSet,
  type KubeObject,
  type Live,
  type ObjectChange,
  type TaskContext,
  type TaskDefinition,
} from '@berth/kube';
import {
  hashOf,
  KINDS,
  mechanismOf,
  renderSharedHost,
  ROUTING,
  routingLabels,
  SHARED_HOST_LABEL,
  sharedHostLabels,
  type Routing,
  type SiteSettings,
} from '@berth/manifests';
import { SKIPERATOR_CONFIG_MAPS } from '../../renderContextOf';
import {
  dependents,
  hostsOf,
  isShared,
  TERMS,
  type Managed,
} from '../resources';
import { isIgnored, readSite, scopeOf } from '../scopes';
import { hostnamesIn, type HttpRoute } from './gatewayObjects';

const SCOPES = [
  KINDS.configMap,
  KINDS.certificate,
  KINDS.listenerSet,
  KINDS.httpRoute,
].map(scopeOf);

/** Keeps what the shared Routings of each hostname have in common. A key is the hash of a hostname. */
export function sharedHostsTask(settings?: SiteSettings): TaskDefinition {
  const either =
    (keysOf: (object: Live) => string[]) =>
    ({ before, after }: ObjectChange<KubeObject>) =>
      [before, after].flatMap(object => (object ? keysOf(object) : []));
  return {
    name: 'shared-routing',
    watches: [
      { scope: SKIPERATOR_CONFIG_MAPS },
      { scope: ROUTING, affected: either(keysOfRouting) },
      ...SCOPES.map(scope => ({ scope, affected: either(keysOfObject) })),
    ],
    async keys(cache) {
      const [routings, ...others] = await cache.synced(ROUTING, ...SCOPES);
      return [
        ...routings.list().flatMap(keysOfRouting),
        ...others.flatMap(informer => informer.list().flatMap(keysOfObject)),
      ];
    },
    run: (hash, context) => syncSharedHost(hash, settings, context),
  };
}

export function keysOfRouting(routing: Live): string[] {
  const resource = routing as Managed;
  return isShared(resource) ? [hashOf(hostsOf(resource)[0].name)] : [];
}

function keysOfObject(object: Live): string[] {
  const hash = object.metadata.labels?.[SHARED_HOST_LABEL];
  if (hash) return [hash];
  return isContribution(object as HttpRoute)
    ? hostnamesIn(object).map(hashOf)
    : [];
}

/** Only a shared Routing's route is attached to a ListenerSet in another namespace. */
function isContribution({ spec }: HttpRoute): boolean {
  return Boolean(
    spec?.parentRefs?.some(one => one.kind === 'ListenerSet' && one.namespace),
  );
}

export async function syncSharedHost(
  hash: string,
  settings: SiteSettings | undefined,
  {
    client,
    cache,
    mode,
    selector,
  }: Pick<TaskContext, 'client' | 'cache' | 'mode' | 'selector'>,
): Promise<ChangeSet> {
  const context = await readSite(cache, settings);
  const { namespace } = context.site.ingress;
  const [routings, routes, configMaps, namespaces] = await Promise.all([
    cache.informer(ROUTING).synced(),
    cache.informer<HttpRoute>(scopeOf(KINDS.httpRoute)).synced(),
    cache.informer<KubeObject & { data?: object }>(SCOPES[0]).synced(),
    cache.informer(KINDS.namespace).synced(),
  ]);
  const labels = sharedHostLabels(hash);
  const query = { namespace, selector: LabelSelector.fromLabels(labels) };
  const [register] = await cache.whole(configMaps.list(query));
  const candidates = dependents.find(routings, TERMS.sharedHost(hash));
  // While another operator has one of the Routings, it keeps what they share.
  if (candidates.some(one => selector?.matches(one.metadata.labels) === false))
    return [];
  const listens = mechanismOf(true, context.site) === 'listenerSets';
  const members = (listens ? (candidates as Live<Routing>[]) : []).filter(
    routing =>
      !isLeaving(routing) &&
      routing.status?.hostnames?.length !== 0 &&
      (memberKey(routing) in (register?.data ?? {}) ||
        ownedIn(routes, { resource: routing, labels: routingLabels(routing) })
          .map(route => route as HttpRoute)
          .some(isContribution)),
  );
  const objects = members.slice(0, 1).flatMap(first =>
    renderSharedHost(
      {
        host: hostsOf(first)[0].name,
        members: members.map(memberKey).sort(),
        redirect:
          routes.list(query).length > 0 ||
          members.some(({ spec }) => spec.redirectToHTTPS ?? true),
      },
      context,
    ),
  );
  const resource = namespaces.get(namespace);
  if (!resource && objects.length === 0) return [];
  if (!resource)
    throw new Error(`the gateways' namespace ${namespace} does not exist`);
  return new Applier(client, cache).apply({
    owner: { resource, labels },
    objects: objects.map(object => ({
      ...object,
      metadata: { ...object.metadata, ownerReferences: [] },
    })),
    scopes: SCOPES,
    ignore: live => isIgnored(live) || live.metadata.namespace !== namespace,
    inherits: () => true,
    plan: mode === 'observe',
  });
}

function memberKey({ metadata }: Routing): string {
  return `${metadata.namespace}.${metadata.name}`;
}

function isLeaving({ metadata }: Routing): boolean {
  const paused = metadata.annotations?.[PAUSE_ANNOTATION] === 'true';
  return Boolean(metadata.deletionTimestamp) && !paused;
}
