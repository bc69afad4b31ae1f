import { NotFoundError } from '@backstage/errors';
import type { Kind } from '@berth/kube';
import {
  PACKAGE_MANIFEST,
  SUBSCRIPTION,
  type CatalogSource,
} from '@berth/manifests';
import {
  operatorManagePermission,
  type OperatorPackageRef,
} from '@berth/plugin-berth-common';
import { namespacesAllowing } from '../../platform/access/namespacesAllowing';
import type { Visit } from '../../platform/http/Visit';
import { sourceOf } from '../olm/subscriptions';
import { catalogsIn, globalNamespaceOf, hasOlm } from '../olm/watched';

export async function requireOlm({ cluster }: Visit): Promise<void> {
  if (await hasOlm(cluster)) return;
  throw new NotFoundError(
    `Cluster ${cluster.name} does not serve ${SUBSCRIPTION.kind}, so OLM is absent; an administrator can install it`,
  );
}

/** A global catalog is seen from any namespace in which the caller may list `kind`, and another from its own. */
export async function visibleCatalogs(
  visit: Visit,
  kind: Kind,
): Promise<CatalogSource[]> {
  const { cluster } = visit;
  const sources = await catalogsIn(cluster);
  if (sources.length === 0) return [];
  const allowed = new Set(
    await namespacesAllowing(visit, { ...kind, verb: 'list' }),
  );
  if (allowed.size > 0) allowed.add(await globalNamespaceOf(cluster));
  return sources.filter(({ metadata }) => allowed.has(metadata.namespace));
}

export async function requireSource(visit: Visit, ref: OperatorPackageRef) {
  const source = sourceOf(await visibleCatalogs(visit, PACKAGE_MANIFEST), ref);
  if (!source) throw noSuchPackage(ref);
  return source;
}

export function noSuchPackage({
  name,
  catalog,
  catalogNamespace,
}: OperatorPackageRef): Error {
  return new NotFoundError(
    `There is no package ${name} in catalog ${catalogNamespace}/${catalog}, or you may not see it; check that the catalog is ready`,
  );
}

/** The namespaces in which the caller may create one of OLM's kinds. */
export async function managedNamespaces(
  visit: Visit,
  kind: Kind,
): Promise<string[]> {
  return (await visit.permits(operatorManagePermission))
    ? namespacesAllowing(visit, { ...kind, verb: 'create' })
    : [];
}
