import { ConflictError, NotFoundError } from '@backstage/errors';
import { hasStatus, refOf } from '@berth/kube';
import {
  INSTALL_PLAN,
  SUBSCRIPTION,
  unknownKey,
  type InstallPlan,
  type PackageManifest,
  type Subscription,
} from '@berth/manifests';
import { refuseField } from '../../platform/admission/InvalidResourceError';
import { Writer } from '../../platform/editing/Writer';
import type { Handlers } from '../../platform/http/createRouter';
import type { Visit, VisitTo } from '../../platform/http/Visit';
import { readPackage, type Packages } from '../catalog/Packages';
import { requireOlm } from '../catalog/visibleCatalogs';
import { packageRefOf, planNameOf } from '../olm/subscriptions';
import { catalogsIn, subscriptionsIn } from '../olm/watched';
import { diagnoseStalePlan, lacks } from '../plans/staleness';
import { awaitsApproval } from './installations';
import { installOperator } from './installOperator';
import {
  listInstalled,
  readInstalled,
  stalenessOf,
  type InstalledSources,
} from './readInstalled';
import { operandsOf, partsOf, uninstallOperator } from './uninstallOperator';

export function installedRoutes(sources: InstalledSources) {
  return {
    listOperators: visit => listInstalled(visit, sources),
    getOperator: visit => readInstalled(visit, sources),
    async listOperands(visit) {
      const operands = await operandsOf(visit, (await partsOf(visit)).csvs);
      return { items: operands.map(refOf) };
    },
    installOperator,
    changeOperator: change,
    approveOperatorPlan: visit => approve(visit, sources.packages),
    uninstallOperator,
  } satisfies Partial<Handlers>;
}

async function subscriptionOf(visit: Visit): Promise<Subscription> {
  await requireOlm(visit);
  const { client, namespace } = visit;
  const { name } = visit.params;
  const subscription = await client.find<Subscription>({
    ...SUBSCRIPTION,
    namespace,
    name,
  });
  if (!subscription)
    throw new NotFoundError(`There is no Subscription ${name} in ${namespace}`);
  return subscription;
}

async function change(visit: VisitTo<'changeOperator'>) {
  const { channel, approval } = visit.body;
  const subscription = await subscriptionOf(visit);
  const manifest =
    channel === undefined
      ? undefined
      : await readPackage(visit, packageRefOf(subscription));
  const names = (manifest?.status.channels ?? []).map(({ name }) => name);
  if (channel !== undefined && !names.includes(channel))
    refuseField('channel', unknownKey(channel, names));
  const start = subscription.spec.startingCSV;
  // OLM resolves nothing in a namespace where a Subscription starts outside its channel.
  const startingCSV =
    manifest && start && lacks(manifest, channel, start) ? null : undefined;
  const changed = await Writer.as(visit).patch(subscription, {
    spec: { channel, installPlanApproval: approval, startingCSV },
  });
  if (manifest) await removeStalePlan(visit, changed as Subscription, manifest);
  return {};
}

/** One that the caller may not delete, or that has just changed, stays. Its page then names it. */
async function removeStalePlan(
  { client, namespace }: Visit,
  subscription: Subscription,
  manifest: PackageManifest,
): Promise<void> {
  const name = planNameOf(subscription);
  if (!name) return;
  try {
    const ref = { ...INSTALL_PLAN, namespace, name };
    const plan = await client.get<InstallPlan>(ref);
    const { uid, resourceVersion } = plan.metadata;
    if (diagnoseStalePlan(plan, subscription, manifest))
      await client.delete(ref, { uid, resourceVersion });
  } catch (error) {
    if (!hasStatus(error, 403, 404, 409)) throw error;
  }
}

async function approve(
  visit: VisitTo<'approveOperatorPlan'>,
  packages: Packages,
) {
  const { client, cluster, namespace } = visit;
  const { plan: name } = visit.body;
  const subscription = await subscriptionOf(visit);
  if (planNameOf(subscription) !== name)
    throw new ConflictError(
      `${name} is not the Subscription's current plan; read that one first`,
    );
  const plan = await client.get<InstallPlan>({
    ...INSTALL_PLAN,
    namespace,
    name,
  });
  if (plan.spec?.approved) return {};
  // Approving before OLM has set the phase can leave a duplicate plan.
  if (!awaitsApproval(plan))
    throw new ConflictError(
      `${name} is ${plan.status?.phase || 'still being planned'}, and does not await approval`,
    );
  const [stale] = await stalenessOf(visit, packages, {
    plan,
    subscription,
    neighbours: (await subscriptionsIn(cluster, namespace)).filter(
      ({ metadata }) => metadata.uid !== subscription.metadata.uid,
    ),
    catalogs: await catalogsIn(cluster),
  });
  if (stale) throw new ConflictError(`${stale.cause} ${stale.remedy}`);
  await Writer.as(visit).patch(plan, { spec: { approved: true } });
  return {};
}
