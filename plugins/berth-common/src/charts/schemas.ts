import type { Static } from '@sinclair/typebox';
import {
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

/** An App: a chart and the layers of its values. @public */
export type AppSummary = Static<typeof AppSummary>;
export const AppSummary = Fields({
  name: text,
  namespace: text,
  chart: Optional(text),
  version: Optional(text),
  deployedVersion: Optional(text),
  state: ResourceState,
  /** `status.release`, if it is about the App as it is now. */
  release: Optional(Fields({ status: text, reason: Optional(text) })),
});

/** A ConfigMap or Secret that holds values, or a HelmRelease for its inline values. @public */
export type AppLayerAddress = Static<typeof AppLayerAddress>;
export const AppLayerAddress = Fields({
  kind: OneOf(['ConfigMap', 'Secret', 'HelmRelease']),
  namespace: text,
  name: text,
});

/** @public */
export type AppLayer = Static<typeof AppLayer>;
export const AppLayer = Fields({
  ...AppLayerAddress.properties,
  role: OneOf(['catalog', 'cluster', 'extra', 'user', 'valuesFrom', 'inline']),
  priority: number,
  /** Which key a HelmRelease reads, and where it puts it. */
  valuesKey: Optional(text),
  targetPath: Optional(text),
  /** The caller may not read it, so it is left out of the values. */
  hidden: flag,
  editable: flag,
  fault: Optional(Fields({ message: text, line: Optional(number) })),
  /** How many of the merged values it set. */
  wins: number,
});

/** @public */
export type AppWarning = Static<typeof AppWarning>;
export const AppWarning = Fields({
  /** An index into the layers. */
  layer: Optional(number),
  line: Optional(number),
  message: text,
});

/** @public */
export type AppDetails = Static<typeof AppDetails>;
export const AppDetails = Fields({
  ...AppSummary.properties,
  /** Why its layers cannot be told. */
  problem: Optional(text),
  /** From the lowest to the highest. */
  layers: List(AppLayer),
  warnings: List(AppWarning),
  /** The user layer that the caller could give an App that has none. */
  addable: Optional(AppLayerAddress),
  /** The App as its author would write it. An edit sends the `version` back. */
  stored: Fields({
    manifest: Foreign<Record<string, unknown>>(WholeManifest),
    version: text,
  }),
  managedBy: Optional(GitOpsTool),
  /** Its user layers that no other App uses. */
  ownLayers: List(AppLayerAddress),
  abilities: Fields({ edit: Ability, delete: Ability }),
});

/** A Flux HelmRelease's chart, and the layers of its values. @public */
export type HelmReleaseDetails = Static<typeof HelmReleaseDetails>;
export const HelmReleaseDetails = Fields({
  chart: Optional(text),
  version: Optional(text),
  deployedVersion: Optional(text),
  layers: List(AppLayer),
  warnings: List(AppWarning),
});

/** What a layer set. @public */
export type AppSetting = Static<typeof AppSetting>;
export const AppSetting = Fields({
  /** Its path, such as `image.tag`. */
  name: text,
  /** As YAML on one line. A Secret's is masked. */
  value: text,
  layer: Fields({
    ...AppLayerAddress.properties,
    role: AppLayer.properties.role,
  }),
  line: number,
});

/** One of the merged values. @public */
export type AppValue = Static<typeof AppValue>;
export const AppValue = Fields({
  ...AppSetting.properties,
  /** The latest first, and 20 at most. */
  overrode: List(AppSetting),
  overrodeCount: number,
});

/** A layer, opened for editing. @public */
export type AppLayerText = Static<typeof AppLayerText>;
export const AppLayerText = Fields({
  /** Absent for a Secret, which can only be replaced. */
  text: Optional(text),
  /** Absent if it does not exist yet. */
  resourceVersion: Optional(text),
  /** What would undo an edit, such as `Flux`. */
  managedBy: Optional(text),
});

/** What saving a layer, or the App, does. @public */
export type AppLayerChange = Static<typeof AppLayerChange>;
export const AppLayerChange = Fields({
  /** The values that run and the new ones, as YAML, with those of Secrets masked. For another version, the chart's defaults are included. */
  before: text,
  after: text,
  /** Layers that are left out of both, being broken or hidden. */
  leftOut: List(AppLayerAddress),
  /** About the new text. */
  warnings: List(AppWarning),
  /** The other Apps that use the layer, and how many more the caller may not see. */
  otherApps: List(Fields({ name: text, namespace: text })),
  unseenApps: number,
  /** Why the values were not checked against the chart's schema. */
  unchecked: Optional(text),
  /** The layers that saving the App creates, empty. */
  created: Optional(List(AppLayerAddress)),
});

/** What the form for a new App offers the caller. @public */
export type AppOptions = Static<typeof AppOptions>;
export const AppOptions = Fields({
  namespaces: texts,
  catalogs: List(
    Fields({
      name: text,
      namespace: text,
      title: Optional(text),
      description: Optional(text),
      /** Whether Apps in other namespaces may use it. */
      shared: flag,
    }),
  ),
});

/** A chart in a Catalog. @public */
export type CatalogChart = Static<typeof CatalogChart>;
export const CatalogChart = Fields({
  name: text,
  description: Optional(text),
  /** The newest first. */
  versions: texts,
});
