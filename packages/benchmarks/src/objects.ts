import {
  APPLICATION,
  KINDS,
  PAAS,
  PAAS_CONFIG,
  type Application,
  type Manifest,
  type Paas,
  type PaasConfig,
} from '@berth/manifests';

export const LEASE = {
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  name: 'berth',
  namespace: 'berth-system',
};

/** Where a PaasConfig finds its keys. */
const KEYS = { name: 'keys', namespace: 'berth-system' };
export const KEYS_SECRET: Manifest = { ...KINDS.secret, metadata: KEYS };

export const paasConfig = (spec?: Partial<PaasConfig['spec']>): PaasConfig => ({
  ...PAAS_CONFIG,
  metadata: { name: 'config' },
  spec: { decryptKeySecret: KEYS, ...spec },
});

/** Of the team with this number. `spec` is laid over that of a small project. */
export const paasOf = (
  name: string,
  team: number,
  spec?: Partial<Paas['spec']>,
): Paas => ({
  ...PAAS,
  metadata: { name },
  spec: {
    quota: { 'limits.cpu': '4' },
    namespaces: { dev: {}, prod: {} },
    groups: { team: { query: `team${team}` } },
    ...spec,
  },
});

export function applicationOf(
  metadata: Manifest['metadata'],
  image: string,
): Application {
  return { ...APPLICATION, metadata, spec: { image, port: 8080 } };
}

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
