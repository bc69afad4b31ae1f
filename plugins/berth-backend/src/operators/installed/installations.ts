import type {
  CatalogSource,
  Csv,
  InstallPlan,
  OperatorGroup,
  Subscription,
} from '@berth/manifests';
import type { Cluster } from '../../platform/clusters';
import { csvNamesOf, planNameOf } from '../olm/subscriptions';
import {
  catalogsIn,
  csvsIn,
  globalNamespaceOf,
  operatorGroupsIn,
  plansIn,
  subscriptionsIn,
} from '../olm/watched';

/** One operator in one namespace, with all that bears on its health. */
export interface Installation {
  /** Its Subscription's, or else its CSV's. */
  name: string;
  namespace: string;
  subscription?: Subscription;
  /** The installed one, then the one that replaces it. */
  csvs: Csv[];
  plan?: InstallPlan;
  groups: OperatorGroup[];
  /** The namespace's other Subscriptions. */
  neighbours: Subscription[];
  /** Those that the namespace sees. */
  catalogs: CatalogSource[];
}

export async function installationsIn(
  cluster: Cluster,
  namespace: string,
): Promise<Installation[]> {
  const [subscriptions, csvs, plans, groups, sources, global] =
    await Promise.all([
      subscriptionsIn(cluster, namespace),
      csvsIn(cluster, namespace),
      plansIn(cluster, namespace),
      operatorGroupsIn(cluster, namespace),
      catalogsIn(cluster),
      globalNamespaceOf(cluster),
    ]);
  const catalogs = sources.filter(({ metadata }) =>
    [namespace, global].includes(metadata.namespace),
  );
  const claimed = new Set(subscriptions.flatMap(csvNamesOf));
  const unclaimed = csvs.filter(
    ({ metadata, status }) =>
      !claimed.has(metadata.name) &&
      !['Replacing', 'Deleting'].includes(status?.phase ?? ''),
  );
  return [
    ...subscriptions.map(subscription => ({
      name: subscription.metadata.name,
      subscription,
      csvs: csvNamesOf(subscription).flatMap(name =>
        csvs.filter(csv => csv.metadata.name === name),
      ),
      plan: plans.find(plan => plan.metadata.name === planNameOf(subscription)),
      neighbours: subscriptions.filter(other => other !== subscription),
    })),
    ...unclaimed.map(csv => ({
      name: csv.metadata.name,
      csvs: [csv],
      neighbours: subscriptions,
    })),
  ].map(own => ({ ...own, namespace, groups, catalogs }));
}

export function awaitsApproval(plan: InstallPlan | undefined): boolean {
  return plan?.status?.phase === 'RequiresApproval' && !plan.spec?.approved;
}
