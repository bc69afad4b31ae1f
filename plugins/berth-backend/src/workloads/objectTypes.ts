import type { Config } from '@backstage/config';
import type { CustomResourceMatcher } from '@backstage/plugin-kubernetes-common';
import type {
  CustomResource,
  KubernetesObjectTypes,
  ObjectToFetch,
} from '@backstage/plugin-kubernetes-node';
import type { ApiResource } from '@berth/kube';
import { unknownKey } from '@berth/manifests';
import { readCustomResources } from '../platform/clusters';

type Row = [type: KubernetesObjectTypes, group: string, version: string];

const DEFAULT_TYPES: Row[] = [
  ['pods', '', 'v1'],
  ['services', '', 'v1'],
  ['configmaps', '', 'v1'],
  ['limitranges', '', 'v1'],
  ['resourcequotas', '', 'v1'],
  ['deployments', 'apps', 'v1'],
  ['replicasets', 'apps', 'v1'],
  ['horizontalpodautoscalers', 'autoscaling', 'v2'],
  ['jobs', 'batch', 'v1'],
  ['cronjobs', 'batch', 'v1'],
  ['ingresses', 'networking.k8s.io', 'v1'],
  ['statefulsets', 'apps', 'v1'],
  ['daemonsets', 'apps', 'v1'],
];
const OPT_IN_TYPES: Row[] = [
  ['secrets', '', 'v1'],
  ['persistentvolumes', '', 'v1'],
  ['persistentvolumeclaims', '', 'v1'],
];

/** The built-in kinds on the tab. */
function readObjectTypes(config: Config): ObjectToFetch[] {
  const rows = [...DEFAULT_TYPES, ...OPT_IN_TYPES];
  const known = [...rows.map(([type]) => type), 'customresources'];
  const chosen =
    config.getOptionalStringArray('kubernetes.objectTypes') ??
    DEFAULT_TYPES.map(([type]) => type);
  for (const type of chosen) {
    if (!known.includes(type))
      throw new Error(
        `Invalid config: kubernetes.objectTypes: "${type}" ${unknownKey(type, known)}`,
      );
  }
  return rows
    .filter(([type]) => chosen.includes(type))
    .map(([type, group, version]) => ({
      objectType: type,
      plural: type,
      group,
      apiVersion:
        config.getOptionalString(`kubernetes.apiVersionOverrides.${type}`) ??
        version,
    }));
}

export function customType({
  group,
  apiVersion,
  plural,
}: CustomResourceMatcher): CustomResource {
  return { objectType: 'customresources', group, apiVersion, plural };
}

export function customTypeOf({
  apiVersion,
  plural,
}: Pick<ApiResource, 'apiVersion' | 'plural'>): CustomResource {
  const [version, group = ''] = apiVersion.split('/').reverse();
  return customType({ group, apiVersion: version, plural });
}

/** The `apiVersion` of a manifest. In an `ObjectToFetch`, that field holds the version alone. */
export function apiVersionOf({
  group,
  apiVersion,
}: CustomResourceMatcher): string {
  return group ? `${group}/${apiVersion}` : apiVersion;
}

/** As RBAC and `kubectl` write it, such as `deployments.apps`. */
export function qualifiedName({
  group,
  plural,
}: CustomResourceMatcher): string {
  return group ? `${plural}.${group}` : plural;
}

/** What the tab shows of a cluster that names no custom resources of its own. */
export function configuredTypes(config: Config) {
  const custom = readCustomResources(config.getConfig('kubernetes')) ?? [];
  return {
    objectTypes: readObjectTypes(config),
    customResources: custom.map(customType),
  };
}
