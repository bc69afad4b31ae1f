import type { Static } from '@sinclair/typebox';
import {
  anyMap,
  count,
  Fields,
  flag,
  List,
  OneOf,
  Optional,
  Text,
  text,
  texts,
} from '../api/schema';
import { HealthItemType, HealthState } from '../health/schemas';
import { Ability, GitOpsTool, ObjectAddress } from '../platform/schemas';

const HealthInShort = Fields({ state: HealthState, summary: text });

/** Where in Git the resources of a namespace are kept. @public */
export type GitDestination = Static<typeof GitDestination>;
export const GitDestination = Fields({
  repository: text,
  branch: text,
  /** Whether the portal may also write straight to the cluster. */
  directWrites: flag,
});

/** What Argo CD or Flux says of an object that it syncs. @public */
export type GitSync = Static<typeof GitSync>;
export const GitSync = Fields({
  tool: GitOpsTool,
  /** Of its Application or Kustomization. */
  name: text,
  revision: Optional(text),
  state: OneOf([
    'synced',
    'syncing',
    'outOfSync',
    'failed',
    'suspended',
    'unknown',
  ]),
  error: Optional(text),
});

/**
 * - `opening`: an attempt was cut short. A retry, or Berth itself, finishes it.
 * - `merged`: Git has it, and the cluster does not yet.
 * - `synced`: the cluster has it.
 *
 * @public
 */
export type PullRequestSummary = Static<typeof PullRequestSummary>;
export const PullRequestSummary = Fields({
  id: text,
  cluster: text,
  title: text,
  state: OneOf(['opening', 'open', 'merged', 'synced', 'closed']),
  /** The forge's. */
  number: Optional(count),
  url: Optional(text),
  /** The resource that it is about. */
  object: ObjectAddress,
  objectType: Optional(HealthItemType),
  authors: texts,
  createdAt: text,
  updatedAt: text,
});

/** One object, as it was and as it is wanted. @public */
export type ManifestChange = Static<typeof ManifestChange>;
export const ManifestChange = Fields({
  before: Optional(anyMap),
  after: Optional(anyMap),
});

/** A change that goes to the cluster through Git. @public */
export type PullRequest = Static<typeof PullRequest>;
export const PullRequest = Fields({
  ...PullRequestSummary.properties,
  repository: text,
  /** The commit that merged it. */
  commit: Optional(text),
  /** One for each time that someone added to it. */
  steps: List(
    Fields({
      by: text,
      at: text,
      changes: List(ManifestChange),
      effects: texts,
    }),
  ),
  warnings: texts,
  /** Why its state may be out of date. */
  delay: Optional(text),
  /** While it is `merged`. */
  sync: Optional(GitSync),
  /** Once it is `synced`: the resource's health now. */
  health: Optional(HealthInShort),
  close: Ability,
});

/** One application in one environment. @public */
export type EnvironmentCell = Static<typeof EnvironmentCell>;
export const EnvironmentCell = Fields({
  environment: text,
  cluster: text,
  namespace: text,
  /** Why it is not known whether it runs there. */
  unread: Optional(text),
  running: Optional(
    Fields({
      ...HealthInShort.properties,
      version: Optional(text),
      since: Text('When its spec last changed.'),
      /** The fields of its spec that differ from the last environment before this one that has it. */
      differs: texts,
    }),
  ),
  /** Absent if its kind is not promoted, or no environment follows. */
  promote: Optional(Fields({ to: text, ability: Ability })),
});

/** One application, across the environments of its project. @public */
export type EnvironmentRow = Static<typeof EnvironmentRow>;
export const EnvironmentRow = Fields({
  project: text,
  type: HealthItemType,
  apiVersion: text,
  kind: text,
  name: text,
  cells: List(EnvironmentCell),
});

/** What to carry to the next environment. @public */
export type PromotionInput = Static<typeof PromotionInput>;
export const PromotionInput = Fields({
  name: text,
  kind: Optional(
    Text('Application by default. SKIPJob and App can be promoted too.'),
  ),
  from: Text('An environment.'),
  to: Optional(Text("By default the project's next one.")),
  fields: Optional(
    List(text, {
      description:
        'The `differences` to carry besides the version. By default none, and in a first promotion all that are not `local`.',
    }),
  ),
  /** Pins the image to the digest that the pods of the source run. */
  pinDigest: Optional(flag),
  /** Goes ahead despite `obstacles`. */
  anyway: Optional(flag),
  /** Writes to the cluster where the environment allows both that and a pull request. */
  direct: Optional(flag),
  version: Optional(
    Text(
      'From a dry run. If the result would be another now, the reply is 409.',
    ),
  ),
});

/** What a promotion does, or did. @public */
export type Promotion = Static<typeof Promotion>;
export const Promotion = Fields({
  ...ManifestChange.properties,
  to: text,
  cluster: text,
  object: ObjectAddress,
  version: text,
  /** The image, or the chart's version, that the source has. */
  sourceVersion: text,
  /** Whether there is anything to write. */
  changes: flag,
  differences: List(
    Fields({
      /** Such as `port`, or `env.LOG_LEVEL`. */
      field: text,
      carried: flag,
      /** It belongs to one environment, as a hostname does. */
      local: flag,
    }),
  ),
  pinDigest: Ability,
  /** Why the target would not accept it. */
  refusal: Optional(text),
  /** What would keep it from running there. */
  obstacles: texts,
  warnings: texts,
  git: Optional(GitDestination),
  pullRequest: Optional(PullRequestSummary),
});
