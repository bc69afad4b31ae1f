import { groupOf, hasStatus, messageOf, type Kind } from '@berth/kube';
import type { InventorySource } from '../../platform/clusters/contributions';
import type { Visit } from '../../platform/http/Visit';

/** Longer than any sensible time between the catalog's readings. */
const IDLE_MS = 10 * 60_000;

/** The Helm apps and operator apps that the caller may list. A kind that cannot be read costs the others nothing. */
export async function otherAppsOf(
  { caller, cluster }: Visit,
  sources: InventorySource[],
) {
  const unread: string[] = [];
  const noteOn = (what: string) => (error: Error) => {
    // What Berth may not read is not missing for now, but left out for good.
    if (!hasStatus(error.cause, 403))
      unread.push(`${what}: ${messageOf(error)}`);
    return [];
  };
  const read = async ({ type, isApp }: InventorySource, of: Kind) => {
    const resource = await cluster.client.discovery.find(of);
    if (!resource?.namespaced) return [];
    const { apiVersion, kind, plural } = resource;
    const informer = cluster.cache.informer(
      { apiVersion, kind },
      { idleMs: IDLE_MS },
    );
    const apps = (await informer.synced()).list().filter(isApp);
    const crd = `${plural}.${groupOf(apiVersion)}`;
    return (await caller.visibleAmong(cluster, apps)).map(
      ({ metadata: { name, namespace = '', creationTimestamp } }) => ({
        type,
        apiVersion,
        kind,
        name,
        namespace,
        crd,
        createdAt: creationTimestamp!,
      }),
    );
  };
  const lists = await Promise.all(
    sources.map(async source => {
      const kinds = await source.kindsIn(cluster).catch(noteOn(source.type));
      return Promise.all(
        kinds.map(kind => read(source, kind).catch(noteOn(kind.kind))),
      );
    }),
  );
  return { apps: lists.flat(2), unread };
}
