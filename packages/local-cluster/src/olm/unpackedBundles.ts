import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { KubeClient, KubeObject } from '@berth/kube';
import { CSV, KINDS, type BundledCsv } from '@berth/manifests';
import { install } from '../install';
import type { Bundle } from './bundles';
import { referenceTo } from './referenceTo';
import type { Choice } from './resolve';

const RBAC_GROUP = 'rbac.authorization.k8s.io';
const RBAC = `${RBAC_GROUP}/v1`;

type ConfigMap = KubeObject & { binaryData: Record<string, string> };

const hashOf = (value: unknown) =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** Stores a bundle beside its catalog. Resolves with what each of its steps holds in place of a manifest. */
export async function unpack(
  client: KubeClient,
  { bundle, catalog }: Choice,
): Promise<string> {
  const { name: catalogSourceName, namespace } = catalog.metadata;
  const name = hashOf([catalogSourceName, bundle]).slice(0, 63);
  const files = [bundle.csv, ...bundle.objects].map(object => [
    `${object.metadata.name}.${object.kind.toLowerCase()}.yaml`,
    btoa(gzipSync(JSON.stringify(object)).toString('base64')),
  ]);
  const configMap: ConfigMap = {
    ...KINDS.configMap,
    metadata: {
      name,
      namespace,
      annotations: { 'olm.contentEncoding': 'gzip+base64' },
      labels: { 'olm.managed': 'true' },
      ownerReferences: [referenceTo(catalog)],
    },
    binaryData: Object.fromEntries(files),
  };
  await install(client, [configMap]);
  return JSON.stringify({
    kind: configMap.kind,
    name,
    namespace,
    catalogSourceName,
    catalogSourceNamespace: namespace,
  });
}

export async function readUnpacked(
  client: KubeClient,
  { name, namespace }: { name: string; namespace: string },
): Promise<Bundle> {
  const { binaryData } = await client.get<ConfigMap>({
    ...KINDS.configMap,
    name,
    namespace,
  });
  const objects: KubeObject[] = Object.values(binaryData).map(file =>
    JSON.parse(gunzipSync(Buffer.from(atob(file), 'base64')).toString()),
  );
  const csv = objects.find(({ kind }) => kind === CSV.kind) as BundledCsv;
  return { csv, objects: objects.filter(object => object !== csv) };
}

/** All that a bundle installs: what it holds, then the accounts and roles that its CSV asks for. */
export function objectsOf(
  { csv, objects }: Bundle,
  namespace: string,
): KubeObject[] {
  const { permissions = [], clusterPermissions = [] } =
    csv.spec.install?.spec ?? {};
  const accounts = [...permissions, ...clusterPermissions].map(
    ({ serviceAccountName }) => serviceAccountName,
  );
  const generated = [...new Set(accounts)].flatMap(account => {
    const metadata = { name: account, namespace };
    const roles = (kind: string, all: typeof permissions, prefix: string) =>
      all
        .filter(({ serviceAccountName }) => serviceAccountName === account)
        .flatMap(({ rules }) => {
          const name = `${prefix}-${hashOf([namespace, account, rules]).slice(0, 10)}`;
          const place = kind === 'Role' ? { name, namespace } : { name };
          return [
            { apiVersion: RBAC, kind, metadata: place, rules },
            {
              apiVersion: RBAC,
              kind: `${kind}Binding`,
              metadata: place,
              roleRef: { apiGroup: RBAC_GROUP, kind, name },
              subjects: [{ kind: 'ServiceAccount', ...metadata }],
            },
          ];
        });
    return [
      { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
      ...roles('Role', permissions, `${csv.metadata.name}-${account}`),
      ...roles('ClusterRole', clusterPermissions, csv.metadata.name),
    ];
  });
  return [
    { ...csv, metadata: { ...csv.metadata, namespace } },
    ...objects,
    ...generated,
  ];
}
