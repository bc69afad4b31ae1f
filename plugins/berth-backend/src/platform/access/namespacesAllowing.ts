import type { Kind, KubeObject } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import type { Visit } from '../http/Visit';
import type { Right } from './AccessReviews';
import { actingAs } from './actingAs';

type RoleBinding = KubeObject & { subjects?: { kind: string; name: string }[] };

/** The namespaces in which the caller has the right, by name. Those being deleted are left out. */
export async function namespacesAllowing(
  { caller, cluster }: Pick<Visit, 'caller' | 'cluster'>,
  right: Right,
): Promise<string[]> {
  const live = (await cluster.cache.list(KINDS.namespace))
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .map(({ metadata }) => metadata.name)
    .sort();
  if (await caller.may(cluster, right)) return live;

  // Only a namespace with a binding that names the caller is worth a review.
  const own = caller.findNames(cluster);
  if (!own) return [];
  const { identity } = await actingAs(cluster, own);
  const names = {
    User: [identity.user],
    Group: [...(identity.groups ?? []), 'system:authenticated'],
  } as Record<string, string[] | undefined>;
  const candidates = (await cluster.cache.list<RoleBinding>(KINDS.roleBinding))
    .filter(({ subjects }) =>
      subjects?.some(({ kind, name }) => names[kind]?.includes(name)),
    )
    .map(({ metadata }) => metadata.namespace);
  const allowed = await caller.namespacesWith(cluster, right, candidates);
  return live.filter(name => allowed.has(name));
}

/** The namespaces in which the caller may create this kind. Throws for a service that is nobody in the cluster. */
export async function writableNamespaces(
  visit: Visit,
  type: Kind,
): Promise<string[]> {
  visit.caller.namesIn(visit.cluster);
  return namespacesAllowing(visit, { ...type, verb: 'create' });
}
