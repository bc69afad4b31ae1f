import type { Identity, KubeObject } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import { TermIndex } from '../caching/TermIndex';
import type { Cluster } from '../clusters';
import { remembered } from '../remembered';

type RoleBinding = KubeObject & {
  subjects?: { kind: string; name: string }[];
  roleRef: { kind: string; name: string };
};

const bindingsBySubject = new TermIndex<RoleBinding>(({ subjects }) =>
  (subjects ?? []).map(({ kind, name }) => `${kind} ${name}`),
);

/**
 * The namespaces that have a RoleBinding for the identity. Each has a text for its
 * roles, which is equal only where RBAC gives the identity the same rights.
 * `undefined` if Berth does not know the cluster's bindings.
 */
export async function boundNamespaces(
  cluster: Cluster,
  { user, groups = [] }: Identity,
): Promise<Map<string, string> | undefined> {
  // Only self-service brings the right to watch them.
  if (!cluster.settings.selfService) return undefined;
  const informer = cluster.cache.informer<RoleBinding>(KINDS.roleBinding);
  const { inSync, ageMs } = await informer.settled();
  if (ageMs === undefined) return undefined;

  const roles = new Map<string, Set<string>>();
  for (const subject of [
    `User ${user}`,
    ...[...groups, 'system:authenticated'].map(group => `Group ${group}`),
  ]) {
    for (const binding of bindingsBySubject.find(informer, subject)) {
      const { roleRef, metadata } = binding;
      const { namespace = '' } = metadata;
      // A Role's rules are its namespace's own, and old bindings tell only where to ask.
      const isShared = inSync && roleRef.kind === 'ClusterRole';
      remembered(roles, namespace, () => new Set()).add(
        isShared ? roleRef.name : `/${namespace}`,
      );
    }
  }
  return new Map(
    Array.from(roles, ([namespace, names]) => [
      namespace,
      JSON.stringify([...names].sort()),
    ]),
  );
}
