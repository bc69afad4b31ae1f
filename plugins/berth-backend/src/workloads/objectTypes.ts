import type { Config } from '@backstage/config';
import type { Kind } from '@berth/kube';
import { unknownKey } from '@berth/manifests';

/** A kind on the tab. `type` is its plural, and names its group in a reply. */
export interface ObjectType extends Kind {
  type: string;
}

const OBJECT_TYPES: ObjectType[] = [
  { type: 'pods', apiVersion: 'v1', kind: 'Pod' },
  { type: 'services', apiVersion: 'v1', kind: 'Service' },
  { type: 'configmaps', apiVersion: 'v1', kind: 'ConfigMap' },
  { type: 'limitranges', apiVersion: 'v1', kind: 'LimitRange' },
  { type: 'resourcequotas', apiVersion: 'v1', kind: 'ResourceQuota' },
  { type: 'deployments', apiVersion: 'apps/v1', kind: 'Deployment' },
  { type: 'replicasets', apiVersion: 'apps/v1', kind: 'ReplicaSet' },
  {
    type: 'horizontalpodautoscalers',
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
  },
  { type: 'jobs', apiVersion: 'batch/v1', kind: 'Job' },
  { type: 'cronjobs', apiVersion: 'batch/v1', kind: 'CronJob' },
  { type: 'ingresses', apiVersion: 'networking.k8s.io/v1', kind: 'Ingress' },
  { type: 'statefulsets', apiVersion: 'apps/v1', kind: 'StatefulSet' },
  { type: 'daemonsets', apiVersion: 'apps/v1', kind: 'DaemonSet' },
];

export function readObjectTypes(config: Config): ObjectType[] {
  const known = OBJECT_TYPES.map(({ type }) => type);
  const chosen =
    config.getOptionalStringArray('kubernetes.objectTypes') ?? known;
  for (const type of chosen) {
    if (!known.includes(type))
      throw new Error(
        `Invalid config: kubernetes.objectTypes: "${type}" ${unknownKey(type, known)}`,
      );
  }
  return OBJECT_TYPES.filter(({ type }) => chosen.includes(type));
}
