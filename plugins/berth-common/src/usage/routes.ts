import { kubernetesResourcesReadPermission } from '@backstage/plugin-kubernetes-common';
import { PageOf, PageQuery } from '../api/lists';
import type { Route } from '../api/Route';
import { Fields, flag, objectName, OneOf } from '../api/schema';
import { ProjectUsage, UsageHistory } from './schemas';

const read = {
  method: 'get',
  permission: kubernetesResourcesReadPermission,
  onAnyCluster: true,
} as const;

export const usageRoutes = {
  getUsageHistory: {
    ...read,
    path: '/clusters/:cluster/namespaces/:namespace/usage',
    summary:
      "A workload's CPU, memory and restarts, from Prometheus, for a caller who may list the namespace's pods",
    query: Fields({
      kind: OneOf([
        'Deployment',
        'StatefulSet',
        'DaemonSet',
        'ReplicaSet',
        'CronJob',
        'Job',
      ]),
      name: objectName,
      span: OneOf(['hour', 'day', 'week']),
    }),
    reply: UsageHistory,
  },
  listProjectUsage: {
    ...read,
    path: '/clusters/:cluster/project-usage',
    summary:
      'What each project requests and uses where the caller may list pods, the most unused CPU first',
    query: PageQuery,
    reply: Fields({ ...PageOf(ProjectUsage).properties, configured: flag }),
  },
} as const satisfies Record<string, Route>;
