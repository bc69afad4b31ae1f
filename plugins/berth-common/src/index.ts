/**
 * The routes of Berth's backend with their types, a client for them, and the permissions.
 *
 * @packageDocumentation
 */

export {
  BerthClient,
  type CallOptions,
  type RouteInput,
} from './api/BerthClient';
export { BerthError } from './api/BerthError';
export type { Route } from './api/Route';
export * from './pageLinks';
export * from './permissions';
export { routes, type RouteId, type RouteTypes } from './routes';

export type * from './admin/schemas';
export type { ItemList, ItemPage, PageQuery, PartialPage } from './api/lists';
export type * from './applications/configSchemas';
export type * from './applications/schemas';
export type * from './charts/schemas';
export type * from './delivery/schemas';
export type * from './health/schemas';
export type * from './history/schemas';
export type * from './operators/appSchemas';
export type * from './operators/schemas';
export type {
  Ability,
  FieldFinding,
  ResourceState,
  SelfServiceCluster,
} from './platform/schemas';
export type * from './projects/configSchemas';
export type * from './projects/requestSchemas';
export type * from './projects/schemas';
export type * from './usage/schemas';
export type {
  ClusterUpdate,
  ClusterWorkloads,
  NamespaceAbilities,
  PodUsage,
  WorkloadsMessage,
  WorkloadsProblem,
  WorkloadsResponse,
  WorkloadsSearch,
} from './workloads/schemas';
export { TERMINAL_HEADERS_PROTOCOL } from './workloads/routes';
