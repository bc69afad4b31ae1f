import { PAAS, PAAS_CONFIG, PAAS_NS } from '@berth/manifests';

const RBAC = 'rbac.authorization.k8s.io/v1';
export const KIND = {
  ...Object.fromEntries(
    ['Namespace', 'Secret', 'Pod', 'ResourceQuota'].map(kind => [
      kind,
      { apiVersion: 'v1', kind },
    ]),
  ),
  RoleBinding: { apiVersion: RBAC, kind: 'RoleBinding' },
  ClusterRoleBinding: { apiVersion: RBAC, kind: 'ClusterRoleBinding' },
  Deployment: { apiVersion: 'apps/v1', kind: 'Deployment' },
};
export const PAAS_ONLY = {
  clusters: { local: { controllers: { paas: { mode: 'active' } } } },
};

export const paas = (name, spec, metadata) => ({
  ...PAAS,
  metadata: { name, ...metadata },
  spec: {
    quota: { 'limits.cpu': '2' },
    namespaces: { dev: {} },
    groups: { team: { query: `${name}-team` } },
    ...spec,
  },
});

export const paasNs = (namespace, name, spec, labels) => ({
  ...PAAS_NS,
  metadata: { namespace, name, labels },
  spec,
});

export const paasConfig = spec => ({
  ...PAAS_CONFIG,
  metadata: { name: 'paas-config' },
  spec: {
    decryptKeySecret: { name: 'paas-keys', namespace: 'berth-system' },
    rolemappings: { default: ['admin'], view: ['view'] },
    ...spec,
  },
});

export const editPaas = (client, name, spec, metadata) =>
  client.patch({ ...PAAS, name }, { type: 'merge', body: { spec, metadata } });

export async function isGoing(client, name) {
  const namespace = await client.find({ ...KIND.Namespace, name });
  return !namespace || Boolean(namespace.metadata.deletionTimestamp);
}

export async function namesOf(client, kind, namespace) {
  return (await client.list(kind, { namespace })).items.map(
    ({ metadata }) => metadata.name,
  );
}
