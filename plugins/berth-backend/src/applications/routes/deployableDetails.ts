import type { BasicPermission } from '@backstage/plugin-permission-common';
import type { Kind, Live } from '@berth/kube';
import {
  deadRoutes,
  DEPLOYABLES,
  KINDS,
  subresourcesIn,
  typeOf,
  type Deployable,
} from '@berth/manifests';
import {
  applicationDeletePermission,
  applicationUpdatePermission,
  type DeployableDetails,
} from '@berth/plugin-berth-common';
import {
  abilityTo,
  refused,
  unlessDeleted,
} from '../../platform/access/abilities';
import { managerOf } from '../../platform/editing/gitOps';
import type { Visit } from '../../platform/http/Visit';
import { closes } from '../controller/defaultDeny';
import { renderContextOf } from '../renderContextOf';
import { callName, callsOf, mayConcern } from './callsOf';
import { isTrue } from '../../platform/status/conditions';
import { deployableSummary } from '../../platform/status/deployableSummary';
import { editableDeployable, previousSpecOf } from './editable';

export async function deployableDetails(
  resource: Live<Deployable>,
  viewer: Visit,
): Promise<DeployableDetails> {
  const { warnings = [] } = resource.status ?? {};
  const [calls, abilities] = await Promise.all([
    visibleCalls(resource, viewer),
    abilitiesOn(resource, viewer),
  ]);
  return {
    ...deployableSummary(resource),
    manifest: { ...editableDeployable.manifestOf(resource) },
    version: editableDeployable.versionOf(resource),
    previousSpec: previousSpecOf(resource),
    managedBy: managerOf(resource),
    objects: subresourcesIn(resource.status),
    warnings: warnings.map(({ message }) => message),
    calls,
    hasEnded: ['Finished', 'Failed'].some(type =>
      isTrue(resource.status, type),
    ),
    abilities,
  };
}

async function visibleCalls(
  self: Live<Deployable>,
  { caller, cluster }: Visit,
) {
  const [all, [namespaces]] = await Promise.all([
    cluster.cache.synced(...DEPLOYABLES),
    cluster.cache.synced(KINDS.namespace),
  ]);
  const near = all
    .flatMap(informer => informer.list())
    .filter(mayConcern(self));
  // A Routing's own status says why a context cannot be had, and the page must still open.
  const context = [self, ...near].some(({ kind }) => kind === 'Routing')
    ? await renderContextOf(cluster, self).catch(() => undefined)
    : undefined;
  // Skiperator closes every namespace.
  const policies =
    cluster.brakesOf('applications') &&
    (await cluster.cache.informer(KINDS.networkPolicy).synced());
  return callsOf(self, {
    isClosed: (workload, side) =>
      !policies ||
      policies
        .list({ namespace: workload.metadata.namespace })
        .some(policy =>
          closes(
            policy,
            callName(workload),
            side === 'inbound' ? 'Ingress' : 'Egress',
          ),
        ),
    deadRoutesOf: routing => (context ? deadRoutes(routing, context) : []),
    others: await caller.visibleAmong(cluster, near),
    labelsOf: name => namespaces.get(name)?.metadata.labels ?? {},
  });
}

async function abilitiesOn(
  resource: Deployable,
  visit: Visit,
): Promise<DeployableDetails['abilities']> {
  const { namespace } = resource.metadata;
  const ability = async (
    permission: BasicPermission,
    verb: string,
    type: Kind & { plural: string } = typeOf(resource),
  ) => {
    const { apiVersion, kind, plural } = type;
    const right = { apiVersion, kind, namespace, verb };
    return unlessDeleted(
      resource,
      await abilityTo(visit, permission, right, plural),
    );
  };
  const [edit, remove, run] = await Promise.all([
    ability(applicationUpdatePermission, 'update'),
    ability(applicationDeletePermission, 'delete'),
    resource.kind === 'SKIPJob' && resource.spec.cron
      ? ability(applicationUpdatePermission, 'create', {
          ...KINDS.job,
          plural: 'jobs',
        })
      : refused('Only a job with a schedule can be run again'),
  ]);
  const pause =
    edit.allowed && !visit.cluster.brakesOf('applications')
      ? refused("Only Berth's own controller can be paused")
      : edit;
  return { edit, pause, delete: remove, run };
}
