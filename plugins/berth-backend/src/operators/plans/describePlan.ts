import { SUBSCRIPTION, type InstallPlan } from '@berth/manifests';
import type { OperatorPlan } from '@berth/plugin-berth-common';
import { awaitsApproval, type Installation } from '../installed/installations';
import { csvNamesOf } from '../olm/subscriptions';
import { grantsOfSteps } from './grantsOfSteps';
import { bundleRefOf, type BundleRef } from './readBundle';
import { unreadBundle, type BundleGrants } from './unpackGrants';

const MAX_BUNDLES = 50;

/** The manifests of its steps stay behind, since one may be a Secret. */
export async function describePlan(
  plan: InstallPlan,
  { subscription, neighbours }: Installation,
  readBundle: (ref: BundleRef) => Promise<BundleGrants>,
): Promise<OperatorPlan> {
  const stepsByCsv = Map.groupBy(
    plan.status?.plan ?? [],
    step => step.resolving,
  );
  const names = new Set([
    ...(plan.spec?.clusterServiceVersionNames ?? []),
    ...stepsByCsv.keys(),
  ]);
  const operators: OperatorPlan['operators'] = [];
  for (const csv of names) {
    const steps = stepsByCsv.get(csv) ?? [];
    // OLM too reads one bundle for each CSV.
    const ref = steps.map(bundleRefOf).find(Boolean);
    const bundle =
      ref &&
      (operators.length < MAX_BUNDLES
        ? await readBundle(ref)
        : unreadBundle(`the plan has more than ${MAX_BUNDLES} operators`));
    const { grants, unread } = grantsOfSteps(steps, bundle);
    const subscribes = steps.some(
      ({ resource }) => resource.kind === SUBSCRIPTION.kind,
    );
    const forNeighbour =
      !subscribes && neighbours.flatMap(csvNamesOf).includes(csv);
    const other = forNeighbour ? 'neighbour' : 'dependency';
    operators.push({
      csv,
      role:
        subscription && csvNamesOf(subscription).includes(csv)
          ? 'requested'
          : other,
      objects: steps.map(step => ({
        kind: step.resource.kind,
        name: step.resource.name,
        status: step.status,
        grants: grants.get(step),
      })),
      grantsUnread:
        unread && `The grants of ${csv} could not be read: ${unread}.`,
    });
  }
  return {
    name: plan.metadata.name,
    phase: plan.status?.phase || 'Planning',
    awaitsApproval: awaitsApproval(plan),
    operators,
  };
}
