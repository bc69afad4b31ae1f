import { kubernetesResourcesReadPermission } from '@backstage/plugin-kubernetes-common';
import type { Route } from '../api/Route';
import { PageQuery, PartialPageOf } from '../api/lists';
import { AtLeast, Fields, OneOf, Optional, text } from '../api/schema';
import { auth, entityRef, subject } from '../workloads/routes';
import {
  HealthItemType,
  HealthPage,
  HealthReply,
  HealthState,
  ScarceQuota,
} from './schemas';

const permission = kubernetesResourcesReadPermission;
const list = { method: 'get', permission, onAnyCluster: true } as const;
const whose = { project: Optional(text), team: Optional(text) };

export const healthRoutes = {
  queryHealth: {
    method: 'post',
    path: '/health/query',
    summary:
      'Whether a Component, System or Group, or one thing in a cluster, works, and if not, why',
    permission,
    readOnly: true,
    body: AtLeast({ entityRef: Optional(entityRef), subject, auth }),
    reply: HealthReply,
    audit: {
      eventId: 'resource-fetch',
      meta: { queryType: 'health' },
      fields: ['entityRef', 'subject'],
    },
  },
  listHealth: {
    ...list,
    path: '/clusters/:cluster/health',
    summary:
      'All that runs where the caller may read, with its health: the worst first, then by namespace and name',
    query: Fields({
      ...PageQuery.properties,
      ...whose,
      namespace: Optional(text),
      /** `Deployed` stands for Applications, jobs, Routings, Helm apps and operator apps. */
      type: Optional(
        OneOf([...HealthItemType.enum, 'Deployed'] as (
          HealthItemType | 'Deployed'
        )[]),
      ),
      state: Optional(HealthState),
      /** Only what has a problem, or is unknown. */
      attention: Optional(OneOf(['true'])),
    }),
    reply: HealthPage,
  },
  listScarceQuotas: {
    ...list,
    path: '/clusters/:cluster/scarce-quotas',
    summary:
      'The quotas that are running out where the caller may read them, the fullest first',
    query: Fields({ ...PageQuery.properties, ...whose }),
    reply: PartialPageOf(ScarceQuota),
  },
} as const satisfies Record<string, Route>;
