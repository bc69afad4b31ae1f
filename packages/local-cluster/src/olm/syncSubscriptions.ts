import type { KubeClient } from '@berth/kube';
import type { Csv, InstallPlan, Subscription } from '@berth/manifests';
import { createPlan } from './installPlans';
import {
  installedFor,
  ResolutionError,
  resolve,
  type Catalog,
  type Choice,
} from './resolve';
import { writeStatus } from './writeStatus';

/** Resolves one namespace, makes the plan that it needs, and reports on each Subscription. */
export async function syncSubscriptions(
  client: KubeClient,
  facts: {
    subscriptions: Subscription[];
    csvs: Csv[];
    plans: InstallPlan[];
    catalogs: Catalog[];
  },
): Promise<void> {
  const { subscriptions, csvs, plans, catalogs } = facts;
  const planOf = ({ status }: Subscription) =>
    plans.find(plan => plan.metadata.name === status?.installPlanRef?.name);
  const awaitsPlan = (subscription: Subscription) =>
    planOf(subscription) &&
    subscription.status?.currentCSV &&
    !csvs.some(
      ({ metadata }) => metadata.name === subscription.status?.currentCSV,
    );
  // OLM then resolves nothing, so a waiting plan outlives a change of channel.
  if (subscriptions.every(awaitsPlan)) return;

  let choices: Choice[] = [];
  let failure: ResolutionError | undefined;
  try {
    choices = resolve(subscriptions, csvs, catalogs);
  } catch (error) {
    if (!(error instanceof ResolutionError)) throw error;
    failure = error;
  }

  const isPullFailing = choices.some(({ bundle }) => bundle.isMissing);
  if (isPullFailing) choices = [];

  const wanted = choices.map(({ bundle }) => bundle.csv.metadata.name).join();
  const pending =
    choices.length === 0
      ? undefined
      : (subscriptions
          .map(planOf)
          .find(
            plan =>
              plan?.spec?.clusterServiceVersionNames?.join() === wanted &&
              plan.status?.phase !== 'Complete',
          ) ?? (await createPlan(client, subscriptions, choices)));

  for (const subscription of subscriptions) {
    const target = choices.find(each => each.subscription === subscription);
    const installedCSV = installedFor(subscription, csvs)?.metadata.name;
    const last = planOf(subscription);
    // A plan that waits for a hop which is no longer wanted is forgotten.
    const plan = target ? pending : [last].find(each => each?.spec?.approved);
    const settled = installedCSV ? 'AtLatestKnown' : undefined;
    await writeStatus(
      client,
      subscription,
      {
        installedCSV,
        currentCSV: target?.bundle.csv.metadata.name ?? installedCSV,
        state: target ? 'UpgradePending' : settled,
        installPlanRef: plan && {
          name: plan.metadata.name,
          namespace: plan.metadata.namespace,
        },
        conditions: conditionsOf(failure, plan, isPullFailing),
      },
      'lastUpdated',
    );
  }
}

function conditionsOf(
  failure: ResolutionError | undefined,
  plan: InstallPlan | undefined,
  isPullFailing: boolean,
): object[] {
  const phase = plan?.status?.phase ?? 'Complete';
  return [
    // OLM says so even of a catalog that it cannot reach.
    {
      type: 'CatalogSourcesUnhealthy',
      status: 'False',
      reason: 'AllCatalogSourcesHealthy',
    },
    // OLM leaves it standing after a good unpack.
    (isPullFailing || phase !== 'Complete') && {
      type: 'BundleUnpacking',
      status: 'True',
      reason: 'UnpackingInProgress',
      message: isPullFailing ? 'Bundle image pull failed.' : undefined,
    },
    failure && {
      type: 'ResolutionFailed',
      status: 'True',
      reason: failure.reason,
      message: failure.message,
    },
    phase !== 'Complete' && {
      type: phase === 'Failed' ? 'InstallPlanFailed' : 'InstallPlanPending',
      status: 'True',
      reason: phase === 'Failed' ? 'InstallComponentFailed' : phase,
    },
  ].flatMap(condition => condition || []);
}
