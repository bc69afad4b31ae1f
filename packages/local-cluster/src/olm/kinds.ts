import type { KubeObject, Live } from '@berth/kube';

const apiVersion = 'operators.coreos.com/v1alpha1';

export const CATALOG_SOURCE = { apiVersion, kind: 'CatalogSource' };
export const CSV = { apiVersion, kind: 'ClusterServiceVersion' };
export const INSTALL_PLAN = { apiVersion, kind: 'InstallPlan' };
export const SUBSCRIPTION = { apiVersion, kind: 'Subscription' };
export const OPERATOR_GROUP = {
  apiVersion: 'operators.coreos.com/v1',
  kind: 'OperatorGroup',
};
export const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' };
export const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace' };

/** Its catalogs are visible from every namespace. */
export const GLOBAL_NAMESPACE = 'olm';
export const COPIED_FROM = 'olm.copiedFrom';
export const TARGETS = 'olm.targetNamespaces';

export interface Api {
  /** The name of its CRD. */
  name: string;
  version: string;
  kind: string;
}

export interface Csv extends KubeObject {
  spec: {
    displayName: string;
    version: string;
    description?: string;
    keywords?: string[];
    links?: object[];
    provider?: { name: string };
    icon?: { base64data: string; mediatype: string }[];
    replaces?: string;
    skips?: string[];
    installModes?: { type: string; supported: boolean }[];
    customresourcedefinitions?: { owned?: Api[]; required?: Api[] };
    install: {
      strategy: string;
      spec: {
        deployments: { name: string; spec: object }[];
        permissions?: { serviceAccountName: string; rules: object[] }[];
      };
    };
  };
  status?: { phase?: string; reason?: string; message?: string };
}

/** One version of an operator. */
export interface Bundle {
  csv: Csv;
  crds: KubeObject[];
}

export interface OperatorPackage {
  name: string;
  /** Each ends with its head. The first is the default. */
  channels: Record<string, Bundle[]>;
}

/** What each catalog image holds. Any other image cannot be pulled. */
export type CatalogImages = Record<string, OperatorPackage[]>;

export type CatalogSource = Live<
  KubeObject & {
    spec: { image?: string; displayName?: string; publisher?: string };
  }
>;

export type OperatorGroup = Live<
  KubeObject & {
    spec?: { targetNamespaces?: string[] };
  }
>;

export type Subscription = Live<
  KubeObject & {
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
      installPlanRef?: { name: string };
    };
  }
>;

export interface Step {
  resolving: string;
  status: string;
  resource: {
    group: string;
    version: string;
    kind: string;
    name: string;
    manifest: string;
    sourceName: string;
    sourceNamespace: string;
  };
}

export type InstallPlan = Live<
  KubeObject & {
    spec: { clusterServiceVersionNames: string[]; approved: boolean };
    status?: { phase: string; message?: string; plan?: Step[] };
  }
>;

export const ownedBy = (csv: Csv) =>
  csv.spec.customresourcedefinitions?.owned ?? [];
export const requiredBy = (csv: Csv) =>
  csv.spec.customresourcedefinitions?.required ?? [];
export const groupOfApi = ({ name }: Api) => name.slice(name.indexOf('.') + 1);

export function referenceTo({ apiVersion: version, kind, metadata }: Live) {
  return { apiVersion: version, kind, name: metadata.name, uid: metadata.uid };
}
