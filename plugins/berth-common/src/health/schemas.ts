import type { Static } from '@sinclair/typebox';
import { PartialPageOf } from '../api/lists';
import {
  count,
  Fields,
  flag,
  List,
  number,
  OneOf,
  Optional,
  text,
  texts,
} from '../api/schema';
import { ConfigKind } from '../applications/configSchemas';
import { ObjectAddress } from '../platform/schemas';

/** Whether something works. What Berth or the viewer cannot see is `unknown`. @public */
export type HealthState = Static<typeof HealthState>;
export const HealthState = OneOf([
  'healthy',
  'progressing',
  'degraded',
  'suspended',
  'unknown',
]);

/** What is wrong with one object, by the deepest cause that the evidence supports. @public */
export type HealthProblem = Static<typeof HealthProblem>;
export const HealthProblem = Fields({
  cluster: text,
  object: Fields({ ...ObjectAddress.properties, uid: text }),
  /** With a `warning`, it still works. */
  level: OneOf(['broken', 'warning']),
  title: text,
  cause: text,
  nextStep: text,
  /** The cluster's own words. */
  evidence: Optional(text),
  /** The names of the first ten pods that fail in this way. The words describe the first. */
  pods: texts,
  podCount: count,
  /** The log of the first pod that is likely to say more. Only `queryHealth` gives its last `lines`, to who may read them. */
  log: Optional(
    Fields({ container: text, previous: flag, lines: Optional(texts) }),
  ),
  /** The next step, where Berth can take it. `deletePod` is about the first pod. */
  remedy: Optional(OneOf(['deletePod'])),
  /** What the pods wait for, in their namespace. With a `key`, the object exists. */
  missing: Optional(
    Fields({ kind: ConfigKind, name: text, key: Optional(text) }),
  ),
});

/** A state, with a few words such as `2 of 3 pods ready`, and the problems, worst first. @public */
export type Health = Static<typeof Health>;
export const Health = Fields({
  state: HealthState,
  summary: text,
  problems: List(HealthProblem),
});

/** The sorts of thing that have a health. A `Workload` is one that nothing else here made. @public */
export type HealthItemType = Static<typeof HealthItemType>;
export const HealthItemType = OneOf([
  'Application',
  'Job',
  'Routing',
  'HelmApp',
  'HelmRelease',
  'OperatorApp',
  'Operator',
  'Workload',
  'Project',
]);

/** One thing that a team runs. A `Project` has its own problems here, and not those of what runs in it. @public */
export type HealthItem = Static<typeof HealthItem>;
export const HealthItem = Fields({
  ...Health.properties,
  cluster: text,
  type: HealthItemType,
  object: ObjectAddress,
  project: Optional(text),
  /** The entity reference of the project's owner. */
  team: Optional(text),
  /** Its image, or its chart or operator with the version. */
  version: Optional(text),
  schedule: Optional(text),
  /** The URLs that reach it from outside. */
  addresses: texts,
});

/** A page of what runs in a cluster. @public */
export type HealthPage = Static<typeof HealthPage>;
export const HealthPage = Fields({
  ...PartialPageOf(HealthItem).properties,
  /** How many are in each state, by every filter but `state` and `attention`. */
  counts: Fields({
    healthy: count,
    progressing: count,
    degraded: count,
    suspended: count,
    unknown: count,
  }),
});

/** The health of an entity, or of one thing in a cluster. @public */
export type HealthReply = Static<typeof HealthReply>;
export const HealthReply = Fields({
  ...Health.properties,
  addresses: texts,
  /** One for each cluster in which it runs, or that could not be read. */
  clusters: List(Fields({ cluster: text, state: HealthState, summary: text })),
  /** For a System or a Group: its entities, worst first. */
  members: List(Fields({ ...Health.properties, entityRef: text })),
});

/** A quota of which at least 80% is used. @public */
export type ScarceQuota = Static<typeof ScarceQuota>;
export const ScarceQuota = Fields({
  project: Optional(text),
  /** Absent if the quota covers several. */
  namespace: Optional(text),
  resource: text,
  /** Kubernetes quantities. */
  used: text,
  hard: text,
  /** `used` over `hard`. */
  share: number,
});
