import type { ClusterWorkloads } from '@berth/plugin-berth-common';
import type {
  IDaemonSet,
  IDeployment,
  IStatefulSet,
} from 'kubernetes-models/apps/v1';
import type { IPod, IPodTemplateSpec, IService } from 'kubernetes-models/v1';
import type { HealthReport } from '../layout/Health';

interface Named {
  name: string;
  namespace?: string;
}

export type WorkloadRow = Named & {
  kind: string;
  health: HealthReport;
  images: string;
};
export type ServiceRow = Named & { type: string; ports: string };
export type PodRow = Named & { health: HealthReport; restarts: number };

export interface ClusterSummary {
  health: HealthReport;
  workloads: WorkloadRow[];
  services: ServiceRow[];
  pods: PodRow[];
}

const STARTING = ['ContainerCreating', 'PodInitializing'];

/** What the tab shows of one cluster. */
export function summarize({
  resources,
  errors,
}: ClusterWorkloads): ClusterSummary {
  const ofType = <T>(type: string) =>
    resources
      .filter(group => group.type === type)
      .flatMap(group => group.resources as T[]);
  const workloads = [
    ...ofType<IDeployment>('deployments').map(deploymentRow),
    ...ofType<IStatefulSet>('statefulsets').map(set =>
      workloadRow(
        'StatefulSet',
        set,
        set.status?.readyReplicas,
        set.spec?.replicas,
      ),
    ),
    ...ofType<IDaemonSet>('daemonsets').map(set =>
      workloadRow(
        'DaemonSet',
        set,
        set.status?.numberReady,
        set.status?.desiredNumberScheduled,
      ),
    ),
  ];
  const pods = ofType<IPod>('pods').map(pod => ({
    ...nameOf(pod),
    health: podHealth(pod),
    restarts: (pod.status?.containerStatuses ?? []).reduce(
      (sum, { restartCount }) => sum + restartCount,
      0,
    ),
  }));
  return {
    health: overall(workloads, pods, errors.length > 0),
    workloads,
    pods,
    services: ofType<IService>('services').map(serviceRow),
  };
}

function nameOf({
  metadata,
}: {
  metadata?: { name?: string; namespace?: string };
}): Named {
  return { name: metadata?.name ?? '', namespace: metadata?.namespace };
}

function overall(
  workloads: WorkloadRow[],
  pods: PodRow[],
  incomplete: boolean,
): HealthReport {
  const rows = [...pods, ...workloads];
  const worst =
    rows.find(row => row.health.level === 'broken') ??
    rows.find(row => row.health.level === 'waiting');
  if (worst) {
    const { level, text } = worst.health;
    return {
      level,
      text: level === 'broken' ? 'Needs attention' : 'Not ready yet',
      detail: `${worst.name}: ${text}`,
    };
  }
  // What could not be read may be what is broken.
  if (incomplete) return { level: 'waiting', text: 'Health unknown' };
  const running = pods.filter(pod => pod.health.text === 'Running').length;
  return {
    level: 'ok',
    text:
      running === 0
        ? 'No pods are running'
        : `Healthy: ${running} ${running === 1 ? 'pod' : 'pods'} running`,
  };
}

function workloadRow(
  kind: string,
  workload: Parameters<typeof nameOf>[0] & {
    spec?: { template: IPodTemplateSpec };
  },
  ready = 0,
  wanted = 1,
): WorkloadRow {
  return {
    ...nameOf(workload),
    kind,
    health: {
      level: ready >= wanted ? 'ok' : 'waiting',
      text: `${ready} of ${wanted} ready`,
    },
    images: (workload.spec?.template.spec?.containers ?? [])
      .map(({ image }) => image)
      .join(', '),
  };
}

function deploymentRow(deployment: IDeployment): WorkloadRow {
  const row = workloadRow(
    'Deployment',
    deployment,
    deployment.status?.readyReplicas,
    deployment.spec?.replicas,
  );
  const conditions = deployment.status?.conditions ?? [];
  const failure =
    conditions.find(
      ({ type, status }) => type === 'ReplicaFailure' && status === 'True',
    ) ??
    conditions.find(
      ({ type, status }) => type === 'Progressing' && status === 'False',
    );
  return failure
    ? {
        ...row,
        health: { ...row.health, level: 'broken', detail: failure.message },
      }
    : row;
}

function serviceRow(service: IService): ServiceRow {
  const ports = (service.spec?.ports ?? []).map(
    ({ port, protocol = 'TCP' }) => `${port}/${protocol}`,
  );
  return {
    ...nameOf(service),
    type: service.spec?.type ?? 'ClusterIP',
    ports: ports.join(', '),
  };
}

function podHealth({ metadata, status = {} }: IPod): HealthReport {
  if (metadata?.deletionTimestamp) return { level: 'ok', text: 'Terminating' };
  if (status.phase === 'Succeeded') return { level: 'ok', text: 'Completed' };
  if (status.phase === 'Failed')
    return {
      level: 'broken',
      text: status.reason ?? 'Failed',
      detail: status.message,
    };

  const containers = [
    ...(status.initContainerStatuses ?? []),
    ...(status.containerStatuses ?? []),
  ];
  const stuck = containers
    .map(({ state }) => state?.waiting)
    .find(waiting => waiting?.reason && !STARTING.includes(waiting.reason));
  const unscheduled = status.conditions?.find(
    condition =>
      condition.type === 'PodScheduled' && condition.status === 'False',
  );
  const cause = stuck ?? unscheduled;
  if (cause)
    return {
      level: 'broken',
      text: cause.reason ?? 'Pending',
      detail: cause.message,
    };

  const ready = status.conditions?.some(
    condition => condition.type === 'Ready' && condition.status === 'True',
  );
  if (ready) return { level: 'ok', text: 'Running' };
  return {
    level: 'waiting',
    text:
      status.phase === 'Running' ? 'Not ready' : (status.phase ?? 'Pending'),
  };
}
