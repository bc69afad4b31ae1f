import type {
  AuditorService,
  PermissionsRegistryService,
} from '@backstage/backend-plugin-api';
import { checkShape, checkSize } from '@berth/manifests';
import {
  routes,
  type PullRequest,
  type Route,
  type RouteId,
  type RouteTypes,
} from '@berth/plugin-berth-common';
import express, {
  type Request,
  type RequestHandler,
  type Router,
} from 'express';
import PromiseRouter from 'express-promise-router';
import type { Access } from '../access/Access';
import { refuseIfAny } from '../admission/InvalidResourceError';
import type { Clusters } from '../clusters';
import type { Workers } from '../workers/Workers';
import { audited, auditEventOf } from './audited';
import { guardDryRuns, isDryRun } from './dryRuns';
import { readStaging } from './readStaging';
import { readQuery } from './readQuery';
import type { Allowance, UserLimits } from './UserLimits';
import { Visit, type VisitTo } from './Visit';

/** A body's check takes time for each field, and more for each fault. */
const MAX_BODY_VALUES = 50_000;

type Declared<Id extends RouteId> = (typeof routes)[Id];

/** A Buffer is JSON that is written already. */
type Answer<Id extends RouteId> =
  Declared<Id> extends { streams: string }
    ? void
    : RouteTypes<Id>['reply'] | RouteTypes<Id>['dryRunReply'] | Buffer;

/** What answers each route. A domain gives a `Partial` of it, and the compiler finds a route that none answers. */
export type Handlers = {
  [Id in RouteId as Declared<Id> extends { mountedAt: string } ? never : Id]: (
    visit: VisitTo<Id>,
  ) => Promise<Answer<Id>>;
} & Record<
  Extract<Declared<RouteId>, { mountedAt: string }>['mountedAt'],
  RequestHandler
>;

interface Services {
  access: Access;
  auditor: AuditorService;
  clusters: Clusters;
  limits: UserLimits;
  permissionsRegistry: PermissionsRegistryService;
  /** Takes what a visit has staged to Git. */
  propose(visit: Visit): Promise<PullRequest>;
  workers: Workers;
}

/** Serves every declared route. Parsing, dry runs, pull requests, audit, admission, limits and validation follow from its declaration. */
export function createRouter(services: Services, handlers: Handlers): Router {
  const router = PromiseRouter();
  const declared = Object.entries<Route>(routes);
  services.permissionsRegistry.addPermissions([
    ...new Set(declared.flatMap(([, route]) => permissionsOf(route))),
  ]);
  for (const [key, handler] of Object.entries(handlers)) {
    const route: Route | undefined = routes[key as RouteId];
    if (!route) {
      router.use(key, handler as RequestHandler);
      continue;
    }
    router[route.method](
      route.path,
      route.body ? express.json({ limit: route.bodyLimit ?? '1mb' }) : [],
      route.method === 'get' ? [] : guardDryRuns(route),
      serve(route, handler as (visit: Visit) => Promise<unknown>, services),
    );
  }
  return router;
}

function permissionsOf({ permission, instead }: Route) {
  return [permission ?? [], instead?.permission ?? []].flat();
}

function allowanceOf(
  { countsAs, method, readOnly }: Route,
  request: Request,
): Allowance | undefined {
  if (countsAs || method === 'get' || readOnly) return countsAs;
  return isDryRun(request) ? 'previews' : 'writesPerMinute';
}

function serve(
  route: Route,
  answer: (visit: Visit) => Promise<unknown>,
  services: Services,
): RequestHandler {
  return async (request, response) => {
    services.limits.dropIfStalled(response);
    const admitAndAnswer = async () => {
      const { permission } = route.instead?.when(request.body)
        ? route.instead
        : route;
      const caller = await services.access.admit(request, permission);
      // No correction of the body would help on such a cluster, so this comes first.
      if (request.params.cluster && !route.onAnyCluster)
        services.clusters.withSelfService(request.params.cluster);
      const allowance = allowanceOf(route, request);
      const release =
        allowance &&
        services.limits.take(allowance, caller.credentials, response);
      try {
        const query = readQuery(route.query, request.query);
        if (route.body) {
          refuseIfAny(checkSize('body', request.body, MAX_BODY_VALUES));
          refuseIfAny(checkShape(route.body, request.body));
        }
        const asked = {
          params: request.params,
          query,
          body: request.body,
          dryRun: isDryRun(request),
          isProposable: Boolean(route.proposable),
          staging: readStaging(route, request),
        };
        const visit = new Visit(request, response, caller, asked, services);
        const reply = await answer(visit);
        return {
          visit,
          reply: visit.staging ? await services.propose(visit) : reply,
        };
      } finally {
        release?.();
      }
    };
    const event = auditEventOf(route, request);
    const { visit: served, reply } = await (event
      ? audited(
          services.auditor,
          event,
          admitAndAnswer,
          ({ visit }) => visit.auditMeta,
        )
      : admitAndAnswer());
    if (route.streams) return;
    if (served.staging) {
      response.status(202).json(reply);
      return;
    }
    response.status(
      (isDryRun(request) && route.dryRun?.status) || successStatusOf(route),
    );
    if (!route.reply) response.end();
    else if (Buffer.isBuffer(reply)) response.type('json').end(reply);
    else response.json(reply);
  };
}

export function successStatusOf({ creates, reply, streams }: Route): number {
  if (creates) return 201;
  return reply || streams ? 200 : 204;
}
