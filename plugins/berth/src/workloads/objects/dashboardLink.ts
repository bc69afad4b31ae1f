import type { ClusterAttributes } from '@backstage/plugin-kubernetes-common';
import type { Item, ObjectType } from '@berth/health';
import { httpUrl } from './links';

/** Every string is safe as one segment of a path. */
interface Target {
  item: Item;
  name: string;
  namespace: string;
  /** `dashboardUrl`, if it is http(s). */
  base?: URL;
  parameters: Record<string, unknown>;
}

type ByType = Partial<Record<ObjectType, string>>;

const STANDARD: ByType = {
  pods: 'pod',
  services: 'service',
  ingresses: 'ingress',
  deployments: 'deployment',
  statefulsets: 'statefulset',
  horizontalpodautoscalers: 'deployment',
};
const RANCHER: ByType = {
  services: 'service',
  deployments: 'apps.deployment',
  ingresses: 'networking.k8s.io.ingress',
  horizontalpodautoscalers: 'autoscaling.horizontalpodautoscaler',
};
const GKE: ByType = { ...STANDARD, statefulsets: undefined };
const HEADLAMP: ByType = {
  persistentvolumes: 'storage/persistentvolumes',
  persistentvolumeclaims: 'storage/persistentvolumeclaims',
};
const AKS_BLADE =
  'https://portal.azure.com/#blade/Microsoft_Azure_ContainerService/AksK8ResourceMenuBlade/overview-Deployment/aksClusterId';

const encode = encodeURIComponent;
const isText = (value: unknown): value is string => typeof value === 'string';

function below(base: URL | undefined, path: string): URL | undefined {
  if (!base) return undefined;
  const url = new URL(base);
  url.pathname = `${base.pathname.replace(/\/$/, '')}/${path}`;
  return url;
}

function standard({ item, name, namespace, base }: Target) {
  const url = below(base, '');
  const kind = STANDARD[item.type];
  if (url && namespace)
    url.hash = `/${kind ? `${kind}/${namespace}/${name}` : 'workloads'}?namespace=${namespace}`;
  return url;
}

function rancher({ item, name, namespace, base }: Target) {
  const kind = RANCHER[item.type];
  return below(
    base,
    `explorer/${kind ? `${kind}/${namespace}/${name}` : 'workload'}`,
  );
}

function openshift({ item, name, namespace, base }: Target) {
  if (item.type === 'customresources')
    return below(base, namespace && `k8s/cluster/projects/${namespace}`);
  const scope = namespace ? `ns/${namespace}` : 'cluster';
  return below(base, `k8s/${scope}/${item.type}/${name}`);
}

function gke({ item, name, namespace, parameters }: Target) {
  const { projectId, region, clusterName } = parameters;
  if (!isText(projectId) || !isText(region) || !isText(clusterName))
    return undefined;
  const cluster = `${encode(region)}/${encode(clusterName)}`;
  const kind = GKE[item.type];
  const page = kind === 'pod' || kind === 'ingress' ? 'details' : 'overview';
  const path = kind
    ? `${kind}/${cluster}/${namespace}/${name}/${page}`
    : `clusters/details/${cluster}/details`;
  return new URL(
    `https://console.cloud.google.com/kubernetes/${path}?project=${encode(projectId)}`,
  );
}

function aks({ item: { object }, parameters }: Target) {
  const { subscriptionId, resourceGroup, clusterName } = parameters;
  if (![subscriptionId, resourceGroup, clusterName].every(isText))
    return undefined;
  const cluster = `/subscriptions/${subscriptionId}/resourceGroups/${resourceGroup}/providers/Microsoft.ContainerService/managedClusters/${clusterName}`;
  const { name, namespace, uid } = object.metadata;
  const resource = {
    kind: object.kind,
    metadata: { name, namespace, uid },
    spec: {
      selector: (object as { spec?: { selector?: unknown } }).spec?.selector,
    },
  };
  return new URL(
    `${AKS_BLADE}/${encode(cluster)}/resource/${encode(JSON.stringify(resource))}`,
  );
}

function headlamp({ item, name, namespace, base, parameters }: Target) {
  const { internal, headlampRoute, clusterName } = parameters;
  const url = internal ? new URL(window.location.origin) : base;
  if (!url || item.type === 'customresources') return undefined;
  if (internal)
    url.pathname = isText(headlampRoute) ? headlampRoute : '/headlamp';
  const path = [
    isText(clusterName) ? encode(clusterName) : 'default',
    HEADLAMP[item.type] ?? item.type,
    namespace,
    name,
  ];
  url.searchParams.set('to', `/c/${path.filter(Boolean).join('/')}`);
  return url;
}

const APPS = new Map(
  Object.entries({ standard, rancher, openshift, gke, aks, headlamp }),
);

/** The object's page in the cluster's own dashboard, if the cluster's settings name one. */
export function dashboardLink(
  cluster: ClusterAttributes,
  item: Item,
): string | undefined {
  const { name, namespace = '' } = item.object.metadata;
  return APPS.get(cluster.dashboardApp ?? 'standard')?.({
    item,
    name: encode(name),
    namespace: encode(namespace),
    base: httpUrl(cluster.dashboardUrl),
    parameters: cluster.dashboardParameters ?? {},
  })?.href;
}
