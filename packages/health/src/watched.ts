import type { ObjectType } from './objects/types';

export interface WatchedKind {
  type: ObjectType;
  apiVersion: string;
  kind: string;
  plural: string;
}

const builtIn = (type: ObjectType, apiVersion: string, kind: string) => ({
  type,
  apiVersion,
  kind,
  plural: type,
});
const custom = (plural: string, apiVersion: string, kind: string) =>
  ({ type: 'customresources', apiVersion, kind, plural }) as const;

/** What the rules read of a namespace. A cluster need not serve them all, nor let Berth read them. */
export const WATCHED: WatchedKind[] = [
  builtIn('pods', 'v1', 'Pod'),
  builtIn('services', 'v1', 'Service'),
  builtIn('persistentvolumeclaims', 'v1', 'PersistentVolumeClaim'),
  builtIn('deployments', 'apps/v1', 'Deployment'),
  builtIn('replicasets', 'apps/v1', 'ReplicaSet'),
  builtIn('statefulsets', 'apps/v1', 'StatefulSet'),
  builtIn('daemonsets', 'apps/v1', 'DaemonSet'),
  builtIn('jobs', 'batch/v1', 'Job'),
  builtIn('cronjobs', 'batch/v1', 'CronJob'),
  builtIn(
    'horizontalpodautoscalers',
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
  ),
  builtIn('ingresses', 'networking.k8s.io/v1', 'Ingress'),
  custom('httproutes', 'gateway.networking.k8s.io/v1', 'HTTPRoute'),
  custom('virtualservices', 'networking.istio.io/v1', 'VirtualService'),
  custom('routes', 'route.openshift.io/v1', 'Route'),
  custom('certificates', 'cert-manager.io/v1', 'Certificate'),
];
