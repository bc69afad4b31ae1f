import type { Manifest, Metadata } from '../core/Manifest';

// The kinds of the Operator Lifecycle Manager, with the fields that Berth or its stand-in uses.

const apiVersion = 'operators.coreos.com/v1alpha1';

export const CATALOG_SOURCE = { apiVersion, kind: 'CatalogSource' };
export const CSV = { apiVersion, kind: 'ClusterServiceVersion' };
export const INSTALL_PLAN = { apiVersion, kind: 'InstallPlan' };
export const SUBSCRIPTION = { apiVersion, kind: 'Subscription' };
export const OPERATOR_GROUP = {
  apiVersion: 'operators.coreos.com/v1',
  kind: 'OperatorGroup',
};
export const PACKAGE_MANIFEST = {
  apiVersion: 'packages.operators.coreos.com/v1',
  kind: 'PackageManifest',
};

/** The label of a CSV that OLM mirrored into a namespace that it serves. */
export const CSV_COPIED_FROM = 'olm.copiedFrom';
/** The annotation with the namespaces that a CSV serves. It is empty for all. */
export const CSV_TARGETS = 'olm.targetNamespaces';
/** The annotation with the packages and APIs that a CSV provides and requires, as JSON. */
export const CSV_PROPERTIES = 'operatorframework.io/properties';

/** As the API server returns it. */
interface Stored {
  apiVersion: string;
  kind: string;
  metadata: Metadata & {
    namespace: string;
    uid: string;
    resourceVersion: string;
    generation?: number;
    creationTimestamp?: string | null;
  };
}

export interface OlmCondition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
}

export interface CatalogSource extends Stored {
  spec?: { image?: string; displayName?: string; publisher?: string };
  status?: {
    connectionState?: { lastObservedState?: string };
    reason?: string;
    message?: string;
  };
}

export interface OperatorGroup extends Stored {
  spec?: {
    targetNamespaces?: string[];
    selector?: { matchLabels?: object; matchExpressions?: object[] };
    serviceAccountName?: string;
  };
  status?: { namespaces?: string[]; serviceAccountRef?: object };
}

export interface Subscription extends Stored {
  spec: {
    name: string;
    source: string;
    sourceNamespace: string;
    channel?: string;
    startingCSV?: string;
    installPlanApproval?: string;
  };
  status?: {
    currentCSV?: string;
    installedCSV?: string;
    installPlanRef?: { name?: string };
    installplan?: { name?: string };
    conditions?: OlmCondition[];
  };
}

export interface InstallStep {
  resolving: string;
  status: string;
  resource: { kind: string; name: string; manifest?: string };
}

export interface InstallPlan extends Stored {
  spec?: { clusterServiceVersionNames?: string[]; approved?: boolean };
  status?: {
    phase?: string;
    message?: string;
    conditions?: OlmCondition[];
    bundleLookups?: { conditions?: OlmCondition[] }[];
    plan?: InstallStep[];
  };
}

/** An entry of `customresourcedefinitions` or `apiservicedefinitions`. */
export interface ApiDescription {
  name?: string;
  group?: string;
  version?: string;
  kind?: string;
  displayName?: string;
  description?: string;
  resources?: { kind?: string; name?: string; version?: string }[];
  specDescriptors?: unknown;
  statusDescriptors?: unknown;
}

/** What a CSV's `spec` and a channel's `currentCSVDesc` have in common. */
export interface CsvDescription {
  displayName?: string;
  version?: string;
  description?: string;
  keywords?: string[];
  links?: { name?: string; url?: string }[];
  provider?: { name?: string };
  installModes?: { type: string; supported: boolean }[];
  customresourcedefinitions?: Record<string, ApiDescription[] | undefined>;
  apiservicedefinitions?: Record<string, ApiDescription[] | undefined>;
}

interface CsvPermission {
  serviceAccountName: string;
  rules: object[];
}

interface CsvSpec extends CsvDescription {
  replaces?: string;
  skips?: string[];
  icon?: { base64data?: string; mediatype?: string }[];
  install?: {
    strategy?: string;
    spec?: {
      deployments?: { name: string; spec?: object }[];
      permissions?: CsvPermission[];
      clusterPermissions?: CsvPermission[];
    };
  };
}

/** A CSV as its bundle holds it. */
export type BundledCsv = Manifest<{ spec: CsvSpec }>;

interface CsvPhase {
  phase?: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
}

export interface Csv extends Stored {
  spec: CsvSpec;
  status?: CsvPhase & {
    /** Its last 20 phases, oldest first. */
    conditions?: CsvPhase[];
    requirementStatus?: {
      kind: string;
      name: string;
      status: string;
      message?: string;
    }[];
  };
}

interface Deprecatable {
  deprecation?: { message?: string };
}

export interface PackageChannel extends Deprecatable {
  name: string;
  currentCSV: string;
  currentCSVDesc?: CsvDescription & { annotations?: Record<string, string> };
  entries?: (Deprecatable & { name: string; version?: string })[];
}

export type PackageManifest = Manifest<{
  status: Deprecatable & {
    packageName: string;
    catalogSource: string;
    catalogSourceNamespace: string;
    catalogSourceDisplayName?: string;
    provider?: { name?: string };
    defaultChannel?: string;
    channels?: PackageChannel[];
  };
}>;
