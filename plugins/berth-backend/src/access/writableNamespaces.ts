import type { Kind, KubeObject } from '@berth/kube';
import type { Cluster } from '../clusters';
import type { Caller } from './Caller';

type RoleBinding = KubeObject & { subjects?: { kind: string; name: string }[] };

/** The namespaces in which the caller may create this kind. */
export async function writableNamespaces(
  caller: Caller,
  cluster: Cluster,
  type: Kind,
): Promise<string[]> {
  const right = { ...type, verb: 'create' };
  const { user, groups = [] } = caller.identityIn(cluster);
  const [namespaces, bindings] = await Promise.all([
    cluster.cache.informer({ apiVersion: 'v1', kind: 'Namespace' }).synced(),
    cluster.cache
      .informer<RoleBinding>({
        apiVersion: 'rbac.authorization.k8s.io/v1',
        kind: 'RoleBinding',
      })
      .synced(),
  ]);
  const live = namespaces
    .list()
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .map(({ metadata }) => metadata.name)
    .sort();
  if (await caller.may(cluster, right)) return live;

  // Only a namespace with a binding that names the caller is worth a review.
  const names = {
    User: [user],
    Group: [...groups, 'system:authenticated'],
  } as Record<string, string[] | undefined>;
  const candidates = bindings
    .list()
    .filter(({ subjects }) =>
      subjects?.some(({ kind, name }) => names[kind]?.includes(name)),
    )
    .map(({ metadata }) => metadata.namespace);
  const allowed = await caller.namespacesWith(cluster, right, candidates);
  return live.filter(name => allowed.has(name));
}
