import { hasStatus, type ApiResource, type Kind, type Live } from '@berth/kube';
import { LRUCache } from 'lru-cache';
import { berthMay } from '../../platform/access/berthMay';
import { namespacesAllowing } from '../../platform/access/namespacesAllowing';
import type { Cluster } from '../../platform/clusters';
import type { Visit } from '../../platform/http/Visit';
import { IDLE_MS } from '../olm/watched';

/** A new operator's roles reach Berth some moments after its CRD, so a refusal is soon asked about again. */
const REVIEW_MS = { allowed: 60_000, refused: 4_000 };

/** By what discovery says of a kind, which belongs to one cluster. */
const ownRights = new LRUCache<ApiResource, boolean, Cluster>({
  max: 10_000,
  ttl: REVIEW_MS.allowed,
  ignoreFetchAbort: true,
  async fetchMethod({ apiVersion, kind }, _stale, { context, options }) {
    const right = { apiVersion, kind, verb: 'list' };
    const allowed = Boolean(await berthMay(context.client, right));
    options.ttl = allowed ? REVIEW_MS.allowed : REVIEW_MS.refused;
    return allowed;
  },
});

export function berthMayWatch(
  cluster: Cluster,
  resource: ApiResource,
): Promise<boolean> {
  return ownRights.forceFetch(resource, { context: cluster });
}

/**
 * Those that the caller may list, in one namespace or in all. Viewers share a watch where Berth's
 * role covers the kind. Any other kind is listed as the caller, so that role can stay small.
 */
export async function listObjects(
  visit: Visit,
  kind: Kind,
  namespace?: string,
): Promise<Live[]> {
  const { caller, cluster } = visit;
  const resource = await cluster.client.discovery.find(kind);
  if (!resource) return [];
  const type = { apiVersion: resource.apiVersion, kind: resource.kind };
  const informer =
    (await berthMayWatch(cluster, resource)) &&
    cluster.cache.informer(type, { idleMs: IDLE_MS });
  if (!informer || hasStatus((await informer.settled()).error, 403))
    return listAsCaller(visit, kind, namespace);
  const objects = (await informer.synced()).list({
    namespace: resource.namespaced ? namespace : undefined,
  });
  return caller.visibleAmong(cluster, objects);
}

export async function listAsCaller(
  visit: Visit,
  { apiVersion, kind }: Kind,
  only?: string,
): Promise<Live[]> {
  const { caller, cluster } = visit;
  const resource = await cluster.client.discovery.find({ apiVersion, kind });
  if (!resource || !caller.findNames(cluster)) return [];
  const right = { apiVersion, kind, verb: 'list' };
  const namespace = resource.namespaced ? only : undefined;
  if (await caller.may(cluster, { ...right, namespace }))
    return (await visit.client.list(resource, { namespace })).items;
  if (namespace || !resource.namespaced) return [];
  const lists: Live[][] = [];
  for (const each of await namespacesAllowing(visit, right))
    lists.push((await visit.client.list(resource, { namespace: each })).items);
  return lists.flat();
}
