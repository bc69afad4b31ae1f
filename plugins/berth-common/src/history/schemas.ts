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

const time = Text('As in RFC 3339.');

/** One line of a timeline. @public */
export type HistoryEntry = Static<typeof HistoryEntry>;
export const HistoryEntry = Fields({
  id: text,
  type: OneOf([
    'revision',
    'configMap',
    'secret',
    'rollout',
    'health',
    'event',
    'deletion',
    'sync',
    'promotion',
    'gap',
  ]),
  at: time,
  /** Whose history it is. A `gap` is the whole cluster's. */
  object: Optional(ObjectAddress),
  objectType: Optional(HealthItemType),
  summary: text,
  /** Such as `the image went from 1.4.2 to 2.0.0`. */
  changes: Optional(texts),
  /** Who made a change in the portal, by their name in the cluster. */
  user: Optional(text),
  /** The program that made it, by the name of its field manager. */
  manager: Optional(text),
  gitRevision: Optional(text),
  /** For `health` and `rollout`. */
  state: Optional(HealthState),
  /** How often an `event` came. */
  count: Optional(count),
  /** The end of a `gap`. */
  until: Optional(time),
  /** Whether `getHistoryChange` has more. */
  hasDiff: Optional(flag),
  /** For a `revision`. */
  isLatest: Optional(flag),
  isLastHealthy: Optional(flag),
});

/** Entries, the latest first. @public */
export type HistoryPage = Static<typeof HistoryPage>;
export const HistoryPage = Fields({
  /** Whether the cluster has history switched on. */
  recording: flag,
  items: List(HistoryEntry),
  /** The `before` of the next page, if there is one. */
  next: Optional(text),
});

/** What a revision or a change of a ConfigMap did. @public */
export type HistoryChange = Static<typeof HistoryChange>;
export const HistoryChange = Fields({
  entry: HistoryEntry,
  before: Optional(anyMap),
  after: Optional(anyMap),
  /** Only for a revision. `current` is what runs now, in the shape of `after`. */
  rollback: Optional(
    Fields({
      ability: Ability,
      current: Optional(anyMap),
      version: Optional(text),
      managedBy: Optional(GitOpsTool),
    }),
  ),
});

/** When something became degraded, and what came just before. @public */
export type HistoryOnset = Static<typeof HistoryOnset>;
export const HistoryOnset = Fields({
  recording: flag,
  since: Optional(time),
  change: Optional(text),
  /** The id of the last healthy revision, unless that is the one that runs. */
  lastHealthy: Optional(text),
});
