import type { Kind } from '../objects/types';

/** Limits and what pods refer to come before access, and access before workloads. */
const STAGES = [
  ['CustomResourceDefinition', 'Namespace'],
  [
    'ResourceQuota',
    'ClusterResourceQuota',
    'LimitRange',
    'NetworkPolicy',
    'PriorityClass',
    'ServiceAccount',
    'Secret',
    'ConfigMap',
    'PersistentVolumeClaim',
    'ClusterRole',
    'Role',
    'Group',
  ],
  ['ClusterRoleBinding', 'RoleBinding', 'Service'],
  ['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob', 'Pod'],
];

/** Groups objects so that each depends only on earlier groups. Other kinds come last. */
export function inStages<T extends Kind>(objects: T[]): T[][] {
  const stages: T[][] = [...STAGES.map(() => []), []];
  for (const object of objects) {
    stages
      .at(STAGES.findIndex(kinds => kinds.includes(object.kind)))!
      .push(object);
  }
  return stages.filter(stage => stage.length > 0);
}
