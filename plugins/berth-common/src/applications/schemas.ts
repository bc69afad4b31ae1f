import type { Static } from '@sinclair/typebox';
import {
  anyMap,
  Fields,
  flag,
  Foreign,
  List,
  number,
  OneOf,
  Optional,
  text,
  texts,
} from '../api/schema';
import {
  Ability,
  GitOpsTool,
  ResourceState,
  WholeManifest,
} from '../platform/schemas';

const KINDS = ['Application', 'SKIPJob', 'Routing'] as const;

/** The kinds that a team deploys. @public */
export type DeployableKind = Static<typeof DeployableKind>;
export const DeployableKind = OneOf([...KINDS]);

/** Names a deployable within one cluster. @public */
export type DeployableRef = Static<typeof DeployableRef>;
export const DeployableRef = Fields({
  kind: DeployableKind,
  namespace: text,
  name: text,
});

/** An Application, a SKIPJob or a Routing. @public */
export type DeployableSummary = Static<typeof DeployableSummary>;
export const DeployableSummary = Fields({
  ...DeployableRef.properties,
  state: ResourceState,
  /** How its pods are doing. Only Berth's own controller reports it. */
  rollout: Optional(Fields({ health: text, message: text })),
  image: Optional(text),
  schedule: Optional(text),
  hostnames: texts,
});

/** One end of a `Call`. @public */
export type Party = Static<typeof Party>;
export const Party = Fields({
  /** `Host` is outside the cluster. `Unknown` is named by a rule, and is absent or hidden from the caller. */
  kind: OneOf([...KINDS, 'Host', 'Unknown']),
  name: text,
  namespace: Optional(text),
});

/** Traffic that at least one of its two ends asks for. @public */
export type Call = Static<typeof Call>;
export const Call = Fields({
  direction: OneOf(['in', 'out']),
  party: Party,
  verdict: OneOf(['allowed', 'blocked', 'unknown']),
  /** The rule that is missing, or the paths of a Routing. */
  note: Optional(text),
});

/** All that the page of one deployable shows, but for its workloads. @public */
export type DeployableDetails = Static<typeof DeployableDetails>;
export const DeployableDetails = Fields({
  ...DeployableSummary.properties,
  /** As its author would write it. */
  manifest: Foreign<Record<string, unknown>>(WholeManifest),
  /** Changes when `manifest` does. An edit sends it back. */
  version: text,
  /** The spec before the last change that was made through Berth's routes. */
  previousSpec: Optional(anyMap),
  /** The tool that would undo a change. */
  managedBy: Optional(GitOpsTool),
  objects: List(
    Fields({ kind: text, name: text, status: text, message: text }),
  ),
  warnings: texts,
  calls: List(Call),
  /** Whether a job's last run has finished or failed. */
  hasEnded: Optional(flag),
  abilities: Fields({
    edit: Ability,
    pause: Ability,
    delete: Ability,
    run: Ability,
  }),
});

/** One limited resource, in Kubernetes quantities. @public */
export type QuotaLine = Static<typeof QuotaLine>;
export const QuotaLine = Fields({
  resource: text,
  /** What is left for this deployable, counting what it uses now as free. */
  free: text,
  /** With its fewest pods. Absent if they do not say, which a quota refuses. */
  needed: Optional(text),
  /** With as many pods as the autoscaler may start. */
  neededAtMost: Optional(text),
  fits: OneOf(['yes', 'not-at-most', 'no']),
});

/** What a create or an edit would do. @public */
export type DeployablePreview = Static<typeof DeployablePreview>;
export const DeployablePreview = Fields({
  /** The objects that Berth's controller makes of it. */
  objects: List(WholeManifest),
  /** On an edit, those that it makes of the stored one. */
  objectsBefore: Optional(List(WholeManifest)),
  quota: List(QuotaLine),
  warnings: texts,
});

/** An Application. @public */
export type ApplicationSummary = Static<typeof ApplicationSummary>;
export const ApplicationSummary = Fields({
  name: text,
  namespace: text,
  image: text,
  state: ResourceState,
  /** The entity reference of the first group of its project. */
  owner: Optional(text),
  /** Selects its objects and pods, and no others. */
  labelSelector: text,
});

/** What the form of an Application, a job or a Routing offers the caller. @public */
export type ApplicationOptions = Static<typeof ApplicationOptions>;
export const ApplicationOptions = Fields({
  /** Where they may create one. */
  namespaces: texts,
  /** Why that is nowhere, if the permission policy is the cause. */
  reason: Optional(text),
  /** The user that images run as, unless the cluster picks one. */
  userId: Optional(number),
  /** Whether Berth reconciles it, and not Skiperator. */
  ownController: flag,
});
