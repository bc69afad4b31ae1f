import type { IDeploymentStatus } from 'kubernetes-models/apps/v1';
import type { ICronJobSpec, IJobStatus } from 'kubernetes-models/batch/v1';
import type { IRoleBinding } from 'kubernetes-models/rbac.authorization.k8s.io/v1';
import type * as v1 from 'kubernetes-models/v1';

export interface Kind<T = unknown, Name = string> {
  apiVersion: string;
  kind: Name;
  /** Never set. It gives the type of the objects to those who read them from a cache or a client. */
  '~object'?: T & { kind: Name };
}

type Body<T> = Omit<T, keyof Kind | 'metadata'>;
/** The API server returns every quantity as a string. */
type Amounts = { hard?: Record<string, string>; used?: Record<string, string> };
type Quota = {
  spec?: Omit<v1.IResourceQuotaSpec, 'hard'> & Amounts;
  status?: Amounts;
};

const kindsOf =
  (apiVersion: string) =>
  <T>(kind: string): Kind<T> => ({ apiVersion, kind });
const core = kindsOf('v1');
const rbac = kindsOf('rbac.authorization.k8s.io/v1');
const istio = kindsOf('networking.istio.io/v1');
const gatewayApi = kindsOf('gateway.networking.k8s.io/v1');

/** Other systems' kinds that Berth's own make or depend on. */
export const KINDS = {
  configMap: core<Body<v1.IConfigMap>>('ConfigMap'),
  limitRange: core<v1.ILimitRange>('LimitRange'),
  namespace: core('Namespace'),
  pod: core<{ spec: v1.IPodSpec; status?: v1.IPodStatus }>('Pod'),
  resourceQuota: core<Quota>('ResourceQuota'),
  secret: core<Body<v1.ISecret>>('Secret'),
  service: core<{ spec: v1.IServiceSpec }>('Service'),
  serviceAccount: core('ServiceAccount'),
  roleBinding: rbac<Body<IRoleBinding>>('RoleBinding'),
  clusterRoleBinding: rbac<Body<IRoleBinding>>('ClusterRoleBinding'),
  deployment: kindsOf('apps/v1')<{ status?: IDeploymentStatus }>('Deployment'),
  statefulSet: kindsOf('apps/v1')('StatefulSet'),
  job: kindsOf('batch/v1')<{ status?: IJobStatus }>('Job'),
  cronJob: kindsOf('batch/v1')<{ spec: ICronJobSpec }>('CronJob'),
  autoscaler: kindsOf('autoscaling/v2')('HorizontalPodAutoscaler'),
  disruptionBudget: kindsOf('policy/v1')('PodDisruptionBudget'),
  ingress: kindsOf('networking.k8s.io/v1')('Ingress'),
  networkPolicy: kindsOf('networking.k8s.io/v1')('NetworkPolicy'),
  istioGateway: istio('Gateway'),
  serviceEntry: istio('ServiceEntry'),
  sidecar: istio('Sidecar'),
  virtualService: istio('VirtualService'),
  authorizationPolicy: kindsOf('security.istio.io/v1')('AuthorizationPolicy'),
  peerAuthentication: kindsOf('security.istio.io/v1')('PeerAuthentication'),
  requestAuthentication: kindsOf('security.istio.io/v1')(
    'RequestAuthentication',
  ),
  idportenClient: kindsOf('nais.io/v1')('IDPortenClient'),
  maskinportenClient: kindsOf('nais.io/v1')('MaskinportenClient'),
  telemetry: kindsOf('telemetry.istio.io/v1')('Telemetry'),
  certificate: kindsOf('cert-manager.io/v1')('Certificate'),
  gateway: gatewayApi('Gateway'),
  httpRoute: gatewayApi('HTTPRoute'),
  listenerSet: gatewayApi('ListenerSet'),
  podMonitor: kindsOf('monitoring.coreos.com/v1')('PodMonitor'),
  serviceMonitor: kindsOf('monitoring.coreos.com/v1')('ServiceMonitor'),
  /** Served by OpenShift alone. */
  clusterQuota: kindsOf('quota.openshift.io/v1')('ClusterResourceQuota'),
} satisfies Record<string, Kind>;

/** Every kind that can serve a hostname. */
export const HOST_KINDS = [
  KINDS.certificate,
  KINDS.istioGateway,
  KINDS.virtualService,
  KINDS.listenerSet,
  KINDS.httpRoute,
  KINDS.ingress,
];

/** Every kind that Applications and SKIPJobs both make. */
export const POD_KINDS = [
  KINDS.serviceAccount,
  KINDS.configMap,
  KINDS.networkPolicy,
  KINDS.serviceEntry,
  KINDS.telemetry,
];

export function isKind(object: Kind, { apiVersion, kind }: Kind): boolean {
  return object.kind === kind && object.apiVersion === apiVersion;
}
