import { Type, type Static } from '@sinclair/typebox';
import {
  Fields,
  Foreign,
  List,
  number,
  OneOf,
  Optional,
  remark,
  text,
  texts,
} from '../api/schema';
import { PullRequestSummary } from '../delivery/schemas';
import { Ability, FieldFinding } from '../platform/schemas';
import { ProjectManifest } from './schemas';

/** The handler says which half is missing, in better words. */
const PlainSecret = Type.Unsafe<{ url: string; value: string }>(
  Fields({ url: Optional(text), value: Optional(text) }),
);

/** What someone asks for. @public */
export type ProjectRequestInput = Static<typeof ProjectRequestInput>;
export const ProjectRequestInput = Fields({
  action: OneOf(['create', 'change', 'delete']),
  /** The Paas as it should be. Not for `delete`. */
  manifest: Optional(Foreign<ProjectManifest>()),
  /** The project's name. Required for `delete`. */
  project: Optional(Type.String({ maxLength: 253 })),
  /** Keys in plain text. They are sealed into `spec.secrets`, and stored in no other form. */
  secrets: Optional(List(PlainSecret)),
  /** The `version` of the project that was read. Required for `change`. */
  basedOn: Optional(text),
  /** The name of the project to delete, or those of the namespaces to remove. */
  confirm: Optional(texts),
  note: Optional(remark),
  /** For `create`: more clusters that get the project, each through a request of its own. */
  alsoOn: Optional(List(text, { maxItems: 20 })),
});

/** One thing that a request does, such as `intern becomes admin in shop-dev`. @public */
export type ProjectChange = Static<typeof ProjectChange>;
export const ProjectChange = Fields({
  topic: OneOf([
    'deletion',
    'access',
    'quota',
    'namespaces',
    'capabilities',
    'keys',
    'other',
  ]),
  text: text,
});

/** What a request would do. @public */
export type ProjectRequestPreview = Static<typeof ProjectRequestPreview>;
export const ProjectRequestPreview = Fields({
  /** A request with any is refused. */
  findings: List(FieldFinding),
  warnings: List(FieldFinding),
  /** Empty while there are findings. */
  changes: List(ProjectChange),
  /** What the project would consist of. */
  objects: List(Fields({ kind: text, name: text, namespace: Optional(text) })),
  /** The namespaces that would go, nested ones included. */
  removes: texts,
  /** The names that `confirm` must hold. */
  confirm: texts,
  /** Why it would wait for an approver. Empty if the policy approves it at once. */
  waitsBecause: texts,
});

/**
 * - `approved`: being applied.
 * - `commit`: approved for a project that is managed from Git; `yaml` is to be committed.
 *   It stays open, and becomes `applied` once the cluster has the change.
 * - `conflict`: the project changed, or its name was taken, after the request.
 * - `failed`: the cluster refused it.
 *
 * @public
 */
export type ProjectRequestState = Static<typeof ProjectRequestState>;
export const ProjectRequestState = OneOf([
  'pending',
  'approved',
  'applied',
  'commit',
  'declined',
  'withdrawn',
  'conflict',
  'failed',
]);

/** One step in the life of a request. @public */
export type ProjectRequestEvent = Static<typeof ProjectRequestEvent>;
export const ProjectRequestEvent = Fields({
  state: ProjectRequestState,
  at: text,
  /** A user's entity reference. Absent for the policy, and for Berth's own steps. */
  by: Optional(text),
  reason: Optional(text),
});

/** A request, in a list. @public */
export type ProjectRequestSummary = Static<typeof ProjectRequestSummary>;
export const ProjectRequestSummary = Fields({
  id: text,
  cluster: text,
  project: text,
  action: ProjectRequestInput.properties.action,
  state: ProjectRequestState,
  /** Counts the times that it was sent. A decision names the one that was read. */
  revision: number,
  requester: text,
  updatedAt: text,
});

/** @public */
export type ProjectRequest = Static<typeof ProjectRequest>;
export const ProjectRequest = Fields({
  ...ProjectRequestSummary.properties,
  before: Optional(ProjectManifest),
  after: Optional(ProjectManifest),
  /** The `version` of the project that `before` is. */
  basedOn: Optional(text),
  removes: texts,
  /** What it means: now while it is pending, and otherwise when it was decided. */
  changes: List(ProjectChange),
  /** What is allowed in it, and probably not meant. */
  warnings: List(FieldFinding),
  waitsBecause: texts,
  /** In the states `pending` and `approved`: why the last attempt to apply it did not succeed. In `commit`: why not to commit it yet. */
  delay: Optional(text),
  history: List(ProjectRequestEvent),
  /** From the state `commit` on: the file's new content. Absent if the file is to be removed. */
  yaml: Optional(text),
  /** In place of `yaml`, where the cluster's projects have a place in Git. */
  pullRequest: Optional(PullRequestSummary),
  /** The requests for the other clusters that were sent with it. */
  siblings: Optional(
    List(
      Fields({ ...ProjectRequestSummary.properties, delay: Optional(text) }),
    ),
  ),
  abilities: Fields({ decide: Ability, withdraw: Ability, resend: Ability }),
});
