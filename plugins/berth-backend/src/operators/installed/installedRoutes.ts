import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
} from '@backstage/errors';
import { refOf } from '@berth/kube';
import {
  INSTALL_PLAN,
  SUBSCRIPTION,
  unknownKey,
  type InstallPlan,
  type Subscription,
} from '@berth/manifests';
import { operatorAppDeletePermission } from '@berth/plugin-berth-common';
import { refuseIfAny } from '../../platform/admission/InvalidResourceError';
import { Writer } from '../../platform/editing/Writer';
import type { Handlers } from '../../platform/http/createRouter';
import type { Visit, VisitTo } from '../../platform/http/Visit';
import { readPackage, type Packages } from '../catalog/Packages';
import { requireOlm } from '../catalog/visibleCatalogs';
import { packageRefOf, planNameOf } from '../olm/subscriptions';
import { awaitsApproval } from './installations';
import { installOperator } from './installOperator';
import { listInstalled, readInstalled } from './readInstalled';
import { operandsOf, partsOf, uninstallOperator } from './uninstallOperator';

export function installedRoutes(packages: Packages) {
  return {
    listOperators: visit => listInstalled(visit, packages),
    getOperator: visit => readInstalled(visit, packages),
    async listOperands(visit) {
      const operands = await operandsOf(visit, (await partsOf(visit)).csvs);
      return { items: operands.map(refOf) };
    },
    installOperator,
    changeOperator: change,
    approveOperatorPlan: approve,
    async uninstallOperator(visit) {
      if (
        visit.query.operands &&
        !(await visit.permits(operatorAppDeletePermission))
      )
        throw new NotAllowedError(
          `You lack the permission ${operatorAppDeletePermission.name}; keep the instances, or ask an administrator of the portal`,
        );
      return uninstallOperator(visit);
    },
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
  if (channel !== undefined) {
    const manifest = await readPackage(visit, packageRefOf(subscription));
    const names = (manifest.status.channels ?? []).map(({ name }) => name);
    if (!names.includes(channel))
      refuseIfAny([{ field: 'channel', message: unknownKey(channel, names) }]);
  }
  await Writer.as(visit).patch(subscription, {
    spec: { channel, installPlanApproval: approval },
  });
  return {};
}

async function approve(visit: VisitTo<'approveOperatorPlan'>) {
  const { client, namespace } = visit;
  const { plan: name } = visit.body;
  if (planNameOf(await subscriptionOf(visit)) !== name)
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
  await Writer.as(visit).patch(plan, { spec: { approved: true } });
  return {};
}
