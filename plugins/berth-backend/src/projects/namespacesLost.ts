import type { Live, WatchCache } from '@berth/kube';
import { PAAS_NS, type Paas } from '@berth/manifests';

export const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace' };

/** The namespaces that the Paas has now, nested ones included. */
export async function namespacesOwned(
  cache: WatchCache,
  paas: Live<Paas>,
): Promise<Live[]> {
  return (await cache.informer(NAMESPACE).synced())
    .list({ ownerUid: paas.metadata.uid })
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
}

/** The namespaces that go if `stored` becomes `wanted`, or else is deleted. */
export async function namespacesLost(
  cache: WatchCache,
  stored: Live<Paas>,
  wanted?: Paas,
): Promise<Live[]> {
  const nested = await cache.informer(PAAS_NS).synced();
  const nameOf = (key: string) => `${stored.metadata.name}-${key}`;
  const kept = new Set(
    Object.keys({
      ...wanted?.spec.namespaces,
      ...wanted?.spec.capabilities,
    }).map(nameOf),
  );
  for (const namespace of kept)
    for (const { metadata } of nested.list({ namespace }))
      kept.add(nameOf(metadata.name));
  return (await namespacesOwned(cache, stored)).filter(
    ({ metadata }) => !kept.has(metadata.name),
  );
}
