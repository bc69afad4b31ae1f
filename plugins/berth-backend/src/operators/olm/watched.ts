import type { KubeObject, Scope } from '@berth/kube';
import {
  CATALOG_SOURCE,
  CSV,
  CSV_COPIED_FROM,
  INSTALL_PLAN,
  KINDS,
  OPERATOR_GROUP,
  PACKAGE_MANIFEST,
  SUBSCRIPTION,
  type CatalogSource,
  type Csv,
  type InstallPlan,
  type OperatorGroup,
  type Subscription,
} from '@berth/manifests';
import type { Cluster } from '../../platform/clusters';
import { apisOf } from './describedApis';

/** How long a watch outlives its last viewer. */
export const IDLE_MS = 10 * 60_000;

const OPENSHIFT_CATALOGS = 'openshift-marketplace';

/** OLM mirrors a CSV into every namespace that it serves. */
function isCopy({ metadata, status }: Csv): boolean {
  const home = metadata.annotations?.['olm.operatorNamespace'];
  return (
    metadata.labels?.[CSV_COPIED_FROM] !== undefined ||
    status?.reason === 'Copied' ||
    (home !== undefined && home !== metadata.namespace)
  );
}

/** OLM installs its own package server as an operator, which is not Berth's to offer or remove. */
const isPartOfOlm = ({ metadata, spec }: Csv) =>
  metadata.name === 'packageserver' &&
  apisOf(spec, 'owned').some(({ kind }) => kind === PACKAGE_MANIFEST.kind);

/** From the watch cache. Without OLM, every list of its kinds is empty. */
export function watched<T extends KubeObject>(cluster: Cluster, scope: Scope) {
  return cluster.cache.informer<T>(scope, { idleMs: IDLE_MS }).synced();
}

export async function hasOlm(cluster: Cluster): Promise<boolean> {
  return (await watched(cluster, SUBSCRIPTION)).status().state !== 'absent';
}

/** Its catalogs are visible from every namespace. */
export async function globalNamespaceOf(cluster: Cluster): Promise<string> {
  return (
    cluster.settings.operators?.globalCatalogNamespace ??
    ((await watched(cluster, KINDS.namespace)).get(OPENSHIFT_CATALOGS)
      ? OPENSHIFT_CATALOGS
      : 'olm')
  );
}

/** Makes the function that lists a scope, in one namespace or in all. */
function lister<T extends KubeObject>(
  scope: Scope,
  counts: (object: T) => unknown = () => true,
) {
  return async (cluster: Cluster, namespace?: string): Promise<T[]> =>
    (await watched<T>(cluster, scope)).list({ namespace }).filter(counts);
}

export const catalogsIn = lister<CatalogSource>(CATALOG_SOURCE);
export const operatorGroupsIn = lister<OperatorGroup>(OPERATOR_GROUP);
export const plansIn = lister<InstallPlan>(INSTALL_PLAN);
export const subscriptionsIn = lister<Subscription>(
  SUBSCRIPTION,
  ({ spec }) => spec?.name,
);

/** Copies are left out of the watch, so its size does not grow with the namespaces. */
export const ORIGINAL_CSVS = { ...CSV, labelSelector: `!${CSV_COPIED_FROM}` };

export const isOperator = (csv: Csv) =>
  Boolean(csv.spec) && !isCopy(csv) && !isPartOfOlm(csv);

export const csvsIn = lister<Csv>(ORIGINAL_CSVS, isOperator);
