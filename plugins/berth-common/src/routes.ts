import type { Static, TSchema } from '@sinclair/typebox';
import { adminRoutes } from './admin/routes';
import { configObjectRoutes } from './applications/configRoutes';
import { applicationRoutes } from './applications/routes';
import { chartRoutes } from './charts/routes';
import { deliveryRoutes } from './delivery/routes';
import { healthRoutes } from './health/routes';
import { historyRoutes } from './history/routes';
import { operatorRoutes } from './operators/routes';
import { platformRoutes } from './platform/routes';
import { projectRoutes } from './projects/routes';
import { usageRoutes } from './usage/routes';
import { workloadRoutes } from './workloads/routes';

/** Every route of the backend by its operation id. @public */
export const routes = {
  ...platformRoutes,
  ...workloadRoutes,
  ...healthRoutes,
  ...historyRoutes,
  ...usageRoutes,
  ...projectRoutes,
  ...applicationRoutes,
  ...configObjectRoutes,
  ...chartRoutes,
  ...operatorRoutes,
  ...deliveryRoutes,
  ...adminRoutes,
};

/** @public */
export type RouteId = keyof typeof routes;

/** @ignore */
type ParameterNames<Path> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParameterNames<Tail>
    : Rest
  : never;

/** @ignore */
type StaticAt<Holder, Key extends string, Otherwise> = Holder extends {
  [_ in Key]: infer Schema extends TSchema;
}
  ? Static<Schema>
  : Otherwise;

/** The types of one route's parts. @public */
export interface RouteTypes<Id extends RouteId> {
  params: Record<ParameterNames<(typeof routes)[Id]['path']>, string>;
  query: StaticAt<(typeof routes)[Id], 'query', {}>;
  body: StaticAt<(typeof routes)[Id], 'body', undefined>;
  reply: StaticAt<(typeof routes)[Id], 'reply', void>;
  /** `never` if the route has no dry run. */
  dryRunReply: (typeof routes)[Id] extends { dryRun: infer DryRun }
    ? StaticAt<DryRun, 'reply', RouteTypes<Id>['reply']>
    : never;
}
