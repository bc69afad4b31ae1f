import { createPermission } from '@backstage/plugin-permission-common';
import type { ResourceState } from './selfService';

/** See Apps, their layers and their merged values. @public */
export const appReadPermission = createPermission({
  name: 'berth.app.read',
  attributes: { action: 'read' },
});

/** Create an App. @public */
export const appCreatePermission = createPermission({
  name: 'berth.app.create',
  attributes: { action: 'create' },
});

/** Edit a layer of an App. @public */
export const appUpdatePermission = createPermission({
  name: 'berth.app.update',
  attributes: { action: 'update' },
});

/** An App: a chart and the layers of its values. @public */
export interface AppSummary {
  name: string;
  namespace: string;
  chart?: string;
  version?: string;
  deployedVersion?: string;
  state: ResourceState;
  /** `status.release`, if it is about the App as it is now. */
  release?: { status: string; reason?: string };
}

/** A ConfigMap or Secret that holds values. @public */
export interface AppLayerAddress {
  kind: 'ConfigMap' | 'Secret';
  namespace: string;
  name: string;
}

/** @public */
export interface AppLayer extends AppLayerAddress {
  role: 'catalog' | 'cluster' | 'extra' | 'user';
  priority: number;
  /** The caller may not read it, so it is left out of the values. */
  hidden: boolean;
  editable: boolean;
  fault?: { message: string; line?: number };
  /** How many of the merged values it set. */
  wins: number;
}

/** @public */
export interface AppWarning {
  /** An index into the layers. */
  layer?: number;
  line?: number;
  message: string;
}

/** @public */
export interface AppDetails extends AppSummary {
  /** Why its layers cannot be told. */
  problem?: string;
  /** From the lowest to the highest. */
  layers: AppLayer[];
  warnings: AppWarning[];
  /** The user layer that the caller could give an App that has none. */
  addable?: AppLayerAddress;
}

/** What a layer set. @public */
export interface AppSetting {
  /** Its path, such as `image.tag`. */
  name: string;
  /** As YAML on one line. A Secret's is masked. */
  value: string;
  layer: AppLayerAddress & { role: AppLayer['role'] };
  line: number;
}

/** One of the merged values. @public */
export interface AppValue extends AppSetting {
  /** The latest first, and 20 at most. */
  overrode: AppSetting[];
  overrodeCount: number;
}

/** A layer, opened for editing. @public */
export interface AppLayerText {
  /** Absent for a Secret, which can only be replaced. */
  text?: string;
  /** Absent if it does not exist yet. */
  resourceVersion?: string;
  /** What would undo an edit, such as `Flux`. */
  managedBy?: string;
}

/** What saving a layer does. @public */
export interface AppLayerChange {
  /** The merged values as YAML, with those of Secrets masked. */
  before: string;
  after: string;
  /** Layers that are left out of both, being broken or hidden. */
  leftOut: AppLayerAddress[];
  /** About the new text. */
  warnings: AppWarning[];
  /** The other Apps that use the layer, and how many more the caller may not see. */
  otherApps: { name: string; namespace: string }[];
  unseenApps: number;
}

/** What the form for a new App offers the caller. @public */
export interface AppOptions {
  namespaces: string[];
  catalogs: {
    name: string;
    namespace: string;
    title?: string;
    description?: string;
    /** Whether Apps in other namespaces may use it. */
    shared: boolean;
  }[];
}

/** A chart in a Catalog. @public */
export interface CatalogChart {
  name: string;
  description?: string;
  /** The newest first. */
  versions: string[];
}
