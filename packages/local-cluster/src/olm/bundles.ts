import type { KubeObject } from '@berth/kube';
import { CSV_PROPERTIES, type BundledCsv } from '@berth/manifests';

/** Its catalogs are visible from every namespace. */
export const GLOBAL_NAMESPACE = 'olm';

export interface Api {
  /** The name of its CRD. */
  name: string;
  version: string;
  kind: string;
}

interface Property {
  type: string;
  value: { packageName?: string };
}

/** One version of an operator. */
export interface Bundle {
  csv: BundledCsv;
  /** Its CRDs, and any other object of the whole cluster. */
  objects: KubeObject[];
  /** The catalog lists it, but its own image cannot be pulled. */
  isMissing?: boolean;
}

export interface OperatorPackage {
  name: string;
  /** Each ends with its head. The first is the default. */
  channels: Record<string, Bundle[]>;
}

/** What each catalog image holds. Any other image cannot be pulled. */
export type CatalogImages = Record<string, OperatorPackage[]>;

// OLM's own CRD requires these fields of an API.
export const ownedBy = ({ spec }: BundledCsv) =>
  (spec.customresourcedefinitions?.owned ?? []) as Api[];
export const requiredBy = ({ spec }: BundledCsv) =>
  (spec.customresourcedefinitions?.required ?? []) as Api[];
export const packagesRequiredBy = ({ metadata }: BundledCsv): string[] =>
  JSON.parse(metadata.annotations?.[CSV_PROPERTIES] ?? '{"properties":[]}')
    .properties.filter(({ type }: Property) => type === 'olm.package.required')
    .map(({ value }: Property) => value.packageName);
export const groupOfApi = ({ name }: Api) => name.slice(name.indexOf('.') + 1);
