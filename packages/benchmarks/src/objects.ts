import { KINDS } from '@berth/manifests';

export const LEASE = {
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  name: 'berth',
  namespace: 'berth-system',
};

/** Where a PaasConfig finds its keys. */
export const KEYS = { name: 'keys', namespace: 'berth-system' };

export const namespaceNamed = (name: string) => ({
  ...KINDS.namespace,
  metadata: { name },
});

/** Gives a user, or a group, a ClusterRole: in one namespace, or else everywhere. */
export function binding(
  name: string,
  role: string,
  { namespace, kind = 'User' }: { namespace?: string; kind?: string } = {},
) {
  const apiGroup = 'rbac.authorization.k8s.io';
  return {
    ...(namespace ? KINDS.roleBinding : KINDS.clusterRoleBinding),
    metadata: { name, namespace },
    roleRef: { apiGroup, kind: 'ClusterRole', name: role },
    subjects: [{ apiGroup, kind, name }],
  };
}
