import type {
  IDaemonSet,
  IDeployment,
  IReplicaSet,
  IStatefulSet,
} from 'kubernetes-models/apps/v1';
import type { IHorizontalPodAutoscaler } from 'kubernetes-models/autoscaling/v2';
import type { ICronJob, IJob } from 'kubernetes-models/batch/v1';
import type { IIngress } from 'kubernetes-models/networking.k8s.io/v1';
import type {
  IConfigMap,
  ILimitRange,
  IPersistentVolume,
  IPersistentVolumeClaim,
  IPod,
  IResourceQuota,
  ISecret,
  IService,
} from 'kubernetes-models/v1';

export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: NonNullable<IPod['metadata']> & { name: string; uid: string };
}

interface Shapes {
  pods: IPod;
  services: IService;
  configmaps: IConfigMap;
  secrets: ISecret;
  limitranges: ILimitRange;
  resourcequotas: IResourceQuota;
  persistentvolumes: IPersistentVolume;
  persistentvolumeclaims: IPersistentVolumeClaim;
  deployments: IDeployment;
  replicasets: IReplicaSet;
  statefulsets: IStatefulSet;
  daemonsets: IDaemonSet;
  horizontalpodautoscalers: IHorizontalPodAutoscaler;
  jobs: IJob;
  cronjobs: ICronJob;
  ingresses: IIngress;
  /** Nothing may be assumed of its fields. */
  customresources: { status?: unknown };
}

export type ObjectType = keyof Shapes;

/** Objects are told apart by `type`, because a custom resource can have any `kind`, even Service. */
export type Item<T extends ObjectType = ObjectType> = {
  [Type in T]: { type: Type; object: KubeObject & Shapes[Type] };
}[T];

export type Pod = Item<'pods'>['object'];
