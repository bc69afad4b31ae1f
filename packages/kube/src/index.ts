export { Applier } from './apply/Applier';
export {
  describeChanges,
  isProblem,
  isWrite,
  type Change,
  type ChangeSet,
} from './apply/changeSet';
export { ownedIn, owns, type Owner } from './apply/ownership';
export { wasApplied } from './apply/prepare';
export { ContentCache } from './cache/ContentCache';
export {
  NotSyncedError,
  type Informer,
  type ObjectChange,
} from './cache/Informer';
export type { Scope } from './cache/Reflector';
export type { Query } from './cache/Store';
export { WatchCache, type FieldWriter } from './cache/WatchCache';
export type { ApiResource } from './client/Discovery';
export {
  ApiError,
  ConnectionError,
  hasStatus,
  KubeError,
  NotServedError,
  TimeoutError,
} from './client/errors';
export { KubeClient } from './client/KubeClient';
export type { Identity } from './client/options';
export { reviewAccess, type ResourceAttributes } from './client/reviewAccess';
export type { Condition, ConditionReport } from './controller/conditions';
export {
  PAUSE_ANNOTATION,
  type Brakes,
  type ControllerDefinition,
  type Outcome,
  type PassContext,
  type StatusReport,
  type Watch,
} from './controller/ControllerDefinition';
export { EventRecorder, type EventReport } from './controller/EventRecorder';
export { ControllerManager } from './controller/ControllerManager';
export type {
  TaskContext,
  TaskDefinition,
  TaskWatch,
} from './controller/TaskDefinition';
export { inBatches } from './inBatches';
export { inTurn } from './inTurn';
export { messageOf, type Logger } from './Logger';
export { canonicalJson } from './objects/canonicalJson';
export {
  controllerOf,
  describeRef,
  groupOf,
  keyOf,
  refOf,
  sameKind,
  splitKey,
} from './objects/identity';
export { intentOf } from './objects/intentOf';
export { LabelSelector, SelectorError } from './objects/LabelSelector';
export type {
  Kind,
  KindOf,
  KubeObject,
  Live,
  ObjectOf,
  ObjectRef,
} from './objects/types';
export { TerminalError, WorkQueue } from './queue/WorkQueue';
export { sleep } from './timing/sleep';
