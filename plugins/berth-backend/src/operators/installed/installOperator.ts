import { NotAllowedError } from '@backstage/errors';
import { hasStatus, refOf, type KubeObject, type Live } from '@berth/kube';
import {
  KINDS,
  OPERATOR_GROUP,
  SUBSCRIPTION,
  type OperatorGroup,
} from '@berth/manifests';
import type { OperatorInstallReply } from '@berth/plugin-berth-common';
import { refuseIfAny } from '../../platform/admission/InvalidResourceError';
import { Writer } from '../../platform/editing/Writer';
import type { Visit, VisitTo } from '../../platform/http/Visit';
import { readPackage } from '../catalog/Packages';
import { requireOlm } from '../catalog/visibleCatalogs';
import { checkNamespaceName } from '../checkNamespaceName';
import { csvsIn, globalNamespaceOf, subscriptionsIn } from '../olm/watched';
import { planInstall } from './planInstall';

/** Creates what the install needs, as the caller, once it is known that they may create all of it. */
export async function installOperator(
  visit: VisitTo<'installOperator'>,
): Promise<OperatorInstallReply> {
  const { cluster, dryRun, body: request } = visit;
  const { namespace, targetNamespaces = [] } = request;
  refuseIfAny([
    ...checkNamespaceName('namespace', namespace),
    ...targetNamespaces.flatMap(name =>
      checkNamespaceName('targetNamespaces', name),
    ),
  ]);
  await requireOlm(visit);
  // A refusal below tells of the namespace, so the right comes first.
  await requireRight(visit, {
    ...SUBSCRIPTION,
    metadata: { name: '', namespace },
  });
  const manifest = await readPackage(visit, request.package);

  const namespaceExists = Boolean(
    await cluster.client.find({ ...KINDS.namespace, name: namespace }),
  );
  const { objects, ...outcome } = planInstall(request, {
    manifest,
    namespaceExists,
    globalNamespace: await globalNamespaceOf(cluster),
    // Not from the cache: a second group breaks every operator in the namespace.
    groups: (await cluster.client.list<OperatorGroup>(OPERATOR_GROUP)).items,
    subscriptions: await subscriptionsIn(cluster),
    csvs: await csvsIn(cluster, namespace),
  });
  for (const object of objects) {
    await requireRight(visit, object);
    if (namespaceExists || object.kind === KINDS.namespace.kind)
      await Writer.as(visit).trial.create(object);
  }
  if (!dryRun) await createAll(visit, objects);
  return {
    ...outcome,
    objects: objects.map(({ kind, metadata: { name, labels } }) => ({
      kind,
      name,
      labels,
    })),
  };
}

async function requireRight(
  { caller, cluster }: Visit,
  { apiVersion, kind, metadata: { namespace } }: KubeObject,
) {
  if (
    await caller.may(cluster, { apiVersion, kind, namespace, verb: 'create' })
  )
    return;
  throw new NotAllowedError(
    `The install needs a new ${kind}${namespace ? ` in ${namespace}` : ''}, which you may not create; ask an administrator of the cluster`,
  );
}

async function createAll(visit: Visit, objects: KubeObject[]): Promise<void> {
  const writer = Writer.as(visit);
  let group: Live | undefined;
  try {
    for (const object of objects) {
      const created = await writer.create(object);
      if (object.kind === OPERATOR_GROUP.kind) group = created;
    }
  } catch (error) {
    // An unused group would fix the mode of the next install. After a timeout, it may be in use.
    if (group && hasStatus(error, 400, 403, 422))
      await writer.client
        .delete(refOf(group), { uid: group.metadata.uid })
        .catch(() => false);
    throw error;
  }
}
