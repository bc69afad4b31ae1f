import { kubernetesResourcesReadPermission } from '@backstage/plugin-kubernetes-common';
import { PageOf, PageQuery } from '../api/lists';
import type { Route } from '../api/Route';
import { Fields, flag, List, Optional, Text, text, texts } from '../api/schema';
import { projectReadPermission } from '../permissions';
import { ObjectAddress } from '../platform/schemas';
import {
  EnvironmentRow,
  GitDestination,
  GitSync,
  Promotion,
  PromotionInput,
  PullRequest,
  PullRequestSummary,
} from './schemas';

const PULL_REQUESTS = '/clusters/:cluster/pull-requests';
const permission = kubernetesResourcesReadPermission;
const read = { method: 'get', permission } as const;

export const deliveryRoutes = {
  getDestination: {
    method: 'get',
    path: '/clusters/:cluster/destination',
    summary:
      'Where in Git the resources of a namespace are kept, or without one the projects',
    query: Fields({ namespace: Optional(text) }),
    reply: Fields({ git: Optional(GitDestination) }),
  },
  listPullRequests: {
    ...read,
    path: PULL_REQUESTS,
    summary:
      "Berth's pull requests for what the caller may list, the latest first",
    query: Fields({
      ...PageQuery.properties,
      project: Optional(text),
      namespace: Optional(text),
      kind: Optional(text),
      name: Optional(text),
      /** Only those that have not reached the cluster, and may yet. */
      pending: Optional(flag),
    }),
    reply: PageOf(PullRequestSummary),
  },
  getPullRequest: {
    ...read,
    path: `${PULL_REQUESTS}/:id`,
    summary: 'One pull request: what it changes, and how far it has come',
    reply: PullRequest,
  },
  closePullRequest: {
    method: 'post',
    path: `${PULL_REQUESTS}/:id/close`,
    summary: 'Closes it unmerged, for a caller who may edit its resource',
    permission,
    reply: PullRequest,
    audit: { eventId: 'pull-request-close' },
  },
  getSync: {
    ...read,
    path: '/clusters/:cluster/sync',
    summary: 'Who syncs an object from Git, and how that is going',
    onAnyCluster: true,
    query: Fields({ ...ObjectAddress.properties, namespace: text }),
    reply: Fields({ sync: Optional(GitSync) }),
  },
  listEnvironments: {
    method: 'get',
    path: '/environments',
    summary:
      'The environments in their order, and what runs in them for the projects that one of the parameters names',
    permission: projectReadPermission,
    query: Fields({
      project: Optional(text),
      namespace: Optional(Text('Of a project.')),
      team: Optional(Text("The entity reference of the projects' owner.")),
      name: Optional(Text('Only the applications of this name.')),
    }),
    reply: Fields({
      environments: texts,
      rows: List(EnvironmentRow),
      unread: texts,
    }),
  },
  promote: {
    method: 'post',
    path: '/projects/:project/promotions',
    summary:
      'Carries a version to the next environment as the caller, by pull request where that has a place in Git. It also needs the permission to create or edit the kind',
    permission: projectReadPermission,
    body: PromotionInput,
    reply: Promotion,
    dryRun: { status: 200 },
    audit: { eventId: 'promotion', fields: ['kind', 'name', 'from'] },
  },
} as const satisfies Record<string, Route>;
