import type { Static } from '@sinclair/typebox';
import {
  count,
  Fields,
  flag,
  List,
  OneOf,
  Optional,
  text,
  texts,
} from '../api/schema';
import { Ability, GitOpsTool } from '../platform/schemas';

/** The kinds that hold config. @public */
export type ConfigKind = Static<typeof ConfigKind>;
export const ConfigKind = OneOf(['ConfigMap', 'Secret']);

/** Something in the same namespace that reads a ConfigMap or a Secret. @public */
export type ConfigUser = Static<typeof ConfigUser>;
export const ConfigUser = Fields({
  kind: text,
  name: text,
  /** What to restart for a change to reach its pods. */
  workload: Optional(
    Fields({
      kind: OneOf(['Deployment', 'StatefulSet', 'DaemonSet']),
      name: text,
    }),
  ),
  /** Whether Berth's controller does that. */
  restartsItself: Optional(flag),
});

/** A ConfigMap or a Secret. @public */
export type ConfigSummary = Static<typeof ConfigSummary>;
export const ConfigSummary = Fields({
  kind: ConfigKind,
  name: text,
  /** What keeps its content, which makes it read-only. */
  owner: Optional(text),
  /** Those that the caller may list. */
  usedBy: List(ConfigUser),
});

/** All that its dialog shows. @public */
export type ConfigDetails = Static<typeof ConfigDetails>;
export const ConfigDetails = Fields({
  ...ConfigSummary.properties,
  /** A change sends it back. Absent if there is no such object yet. */
  version: Optional(text),
  /** A Secret's and a binary file's have no `text`. */
  entries: List(Fields({ key: text, text: Optional(text) })),
  /** The keys that it lacks, and without which pods cannot start. */
  missingKeys: texts,
  managedBy: Optional(GitOpsTool),
  abilities: Fields({ save: Ability, delete: Ability }),
});

/** The ConfigMaps and Secrets that an Application or a job names. @public */
export type ConfigInUse = Static<typeof ConfigInUse>;
export const ConfigInUse = Fields({
  items: List(
    Fields({
      kind: ConfigKind,
      name: text,
      /** `hidden` if the caller may not list its kind. */
      state: OneOf(['present', 'missing', 'hidden']),
      /** How many of an Application's pods started before its last change. */
      olderPods: count,
    }),
  ),
  /** Whether Berth's controller follows them, to restart the pods. */
  restartsItself: flag,
});
