import { NotFoundError } from '@backstage/errors';
import type { BasicPermission } from '@backstage/plugin-permission-common';
import { PAAS } from '@berth/manifests';
import {
  projectApprovePermission,
  projectCreatePermission,
  projectUpdatePermission,
  type ProjectRequest,
  type ProjectRequestSummary,
} from '@berth/plugin-berth-common';
import { permitted } from '../../platform/access/abilities';
import type { Handlers } from '../../platform/http/createRouter';
import { pageOf } from '../../platform/http/paging';
import type { Visit, VisitTo } from '../../platform/http/Visit';
import type { Visitor } from '../routes/Visitor';
import { roleAllows, stateAllows, waitsFor, type Step } from './abilitiesOf';
import { explanationOf } from './explain';
import { preview } from './preview';
import type { RequestDesk } from './RequestDesk';
import type { Requests } from './Requests';
import { siblingsOf } from './severalClusters';
import type { StoredRequest } from './StoredRequest';

export function requestRoutes(desk: RequestDesk, requests: Requests) {
  const { delivery, store, visitorOf } = desk;
  const find = async (visitor: Visitor, id: string) => {
    const found = await store.find(visitor.cluster.name, id);
    if (found && (await sees(visitor, found))) return found;
    throw new NotFoundError(
      'There is no such request, or it is not yours to see',
    );
  };

  const present = async (
    visitor: Visitor,
    request: StoredRequest,
  ): Promise<ProjectRequest> => {
    const ability = (step: Step, permission: BasicPermission) => {
      const byState = stateAllows(step, request);
      return byState.allowed
        ? permitted(
            visitor.visit,
            permission,
            roleAllows(step, request, visitor),
          )
        : byState;
    };
    const {
      owner: _owner,
      projectUid: _uid,
      repairsOwner: _repairs,
      sentWith,
      unjudgedFor: _groups,
      pullRequestId,
      ...shown
    } = request;
    return {
      ...shown,
      ...(await explanationOf(request, visitor.cluster)),
      pullRequest: pullRequestId
        ? await delivery.pullRequests.find(visitor.cluster, pullRequestId)
        : undefined,
      siblings:
        sentWith &&
        (await siblingsOf(desk, visitor, request)).map(
          ({ request: other }) => ({
            ...requestSummary(other),
            delay: other.delay,
          }),
        ),
      abilities: {
        decide: await ability('decide', projectApprovePermission),
        withdraw: await ability('withdraw', permissionFor(request.action)),
        resend: await ability('resend', permissionFor(request.action)),
      },
    };
  };

  /** Takes one step, and tells the audit log where it led. */
  const take = async (
    visit: Visit,
    step: (visitor: Visitor) => Promise<StoredRequest>,
  ) => {
    const visitor = visitorOf(visit);
    const request = await step(visitor);
    const { id: requestId, project, action, revision, state } = request;
    Object.assign(visit.auditMeta, {
      requestId,
      project,
      action,
      revision,
      state,
    });
    return present(visitor, request);
  };

  const send = (visit: VisitTo<'sendProjectRequest'>) => {
    const {
      body,
      dryRun,
      params: { id },
    } = visit;
    if (dryRun) return preview(visitorOf(visit), body, desk, id);
    return take(visit, async visitor =>
      requests.send(visitor, body, id ? await find(visitor, id) : undefined),
    );
  };

  const decide =
    (state: 'approved' | 'declined') =>
    (visit: VisitTo<'approveProjectRequest'>) =>
      take(visit, async visitor =>
        requests.decideAll(visitor, await find(visitor, visit.params.id), {
          ...visit.body,
          state,
        }),
      );

  return {
    sendProjectRequest: send,
    resendProjectRequest: send,
    approveProjectRequest: decide('approved'),
    declineProjectRequest: decide('declined'),

    withdrawProjectRequest: visit =>
      take(visit, async visitor => {
        const found = await find(visitor, visit.params.id);
        await visit.require(permissionFor(found.action));
        return requests.withdraw(visitor, found);
      }),

    async getProjectRequest(visit) {
      const visitor = visitorOf(visit);
      let found = await find(visitor, visit.params.id);
      if (found.state === 'commit') {
        await delivery.refresh(visitor.cluster, found.project);
        found = await find(visitor, found.id);
      }
      return present(visitor, found);
    },

    async listProjectRequests(visit) {
      const visitor = visitorOf(visit);
      const { project, open = false, waiting } = visit.query;
      const paas = project ? await visitor.project(project) : undefined;
      const { user = '', groups, isApprover } = visitor;
      const filter = {
        cluster: visitor.cluster.name,
        open: open || waiting,
        projectUid: paas?.metadata.uid,
        concerns: paas || isApprover ? undefined : { user, groups },
      };
      const { items, total } = waiting
        ? pageOf(
            (
              await store.list(filter, { search: visit.query.search })
            ).items.filter(request => waitsFor(visitor, request)),
            { ...visit.query, search: undefined },
            { keyOf: ({ updatedAt, id }) => `${updatedAt} ${id}` },
          )
        : await store.list(filter, visit.query);
      return { items: items.map(requestSummary), total };
    },
  } satisfies Partial<Handlers>;
}

function permissionFor(action: StoredRequest['action']): BasicPermission {
  return action === 'create'
    ? projectCreatePermission
    : projectUpdatePermission;
}

async function sees(
  visitor: Visitor,
  request: StoredRequest,
): Promise<boolean> {
  const { user, groups, isApprover, cluster } = visitor;
  if (!user) return false;
  if (
    isApprover ||
    user === request.requester ||
    groups.includes(request.owner)
  )
    return true;
  const paas = await cluster.cache.find(PAAS, request.project);
  if (!paas || paas.metadata.uid !== request.projectUid) return false;
  return (await visitor.sight())(paas);
}

function requestSummary(request: StoredRequest): ProjectRequestSummary {
  return {
    id: request.id,
    cluster: request.cluster,
    project: request.project,
    action: request.action,
    state: request.state,
    revision: request.revision,
    requester: request.requester,
    updatedAt: request.updatedAt,
  };
}
