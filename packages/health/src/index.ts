export { type Workload, uidOf, Inventory } from './objects/Inventory';
export {
  isApplication,
  statusOf,
  hostnameTroubleOf,
  applicationState,
} from './objects/applications';
export { loadOf } from './objects/autoscalers';
export { entrancesOf, isRouting } from './objects/entrances';
export { claimNamesOf } from './objects/links';
export { newestFirst, summariseEvent } from './objects/events';
export {
  statusesOf,
  containersOf,
  restartsOf,
  isActive,
  isReady,
  worstFirst,
} from './objects/podState';
export { reportedState, type ReportedState } from './objects/reportedState';
export { replicasOf, templateOf } from './objects/rollout';
export { podsBehind, workloadsBehind } from './objects/services';
export { stateOf } from './objects/stateOf';
export {
  type KubeObject,
  type ObjectType,
  type Item,
  type Pod,
} from './objects/types';
export { type Diagnosis, type Facts } from './rules/Diagnosis';
export { diagnose } from './rules/diagnose';
export { explainRefusal } from './rules/explainRefusal';
export {
  counted,
  formatDuration,
  msSince,
  formatCores,
  formatBytes,
  formatPairs,
} from './wording';
export type { HealthReport } from './objects/HealthReport';
export { addressesOf, partsOf } from './objects/partsOf';
export { isRoute } from './objects/routes';
export { withLog } from './rules/pods/withLog';
export type { Finding } from './rules/Diagnosis';
export {
  DEPLOYED,
  rankOf,
  rollUp,
  tallyOfPods,
  verdictOn,
  type Verdict,
} from './verdict';
export { WATCHED } from './watched';
