import {
  SUBSCRIPTION,
  type CatalogSource,
  type Csv,
  type InstallPlan,
  type OperatorGroup,
  type Subscription,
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
  /** In an upgrade, the oldest comes first. */
  csvs: Csv[];
  plan?: InstallPlan;
  groups: OperatorGroup[];
  /** The namespace's other Subscriptions. */
  neighbours: Subscription[];
  /** All the CSVs of the namespace. */
  nearby: Csv[];
  /** The names of those that no Subscription answers for, now or soon. */
  leftBehind: string[];
  /** Those that the namespace sees. */
  catalogs: CatalogSource[];
}

export async function installationsIn(
  cluster: Cluster,
  namespace: string,
): Promise<Installation[]> {
  const [subscriptions, csvs, plans, around] = await Promise.all([
    subscriptionsIn(cluster, namespace),
    csvsIn(cluster, namespace),
    plansIn(cluster, namespace),
    surroundingsOf(cluster, namespace),
  ]);
  return installationsOf(namespace, { subscriptions, csvs, plans, ...around });
}

export async function surroundingsOf(cluster: Cluster, namespace: string) {
  const [groups, sources, global] = await Promise.all([
    operatorGroupsIn(cluster, namespace),
    catalogsIn(cluster),
    globalNamespaceOf(cluster),
  ]);
  const catalogs = sources.filter(({ metadata }) =>
    [namespace, global].includes(metadata.namespace),
  );
  return { groups, catalogs };
}

export function installationsOf(
  namespace: string,
  facts: Pick<Installation, 'csvs' | 'groups' | 'catalogs'> & {
    subscriptions: Subscription[];
    plans: InstallPlan[];
  },
): Installation[] {
  const { subscriptions, csvs, plans, groups, catalogs } = facts;
  const subscribed = subscriptions.map(subscription => ({
    name: subscription.metadata.name,
    subscription,
    csvs: csvsOf(subscription, csvs),
    plan: plans.find(plan => plan.metadata.name === planNameOf(subscription)),
    neighbours: subscriptions.filter(other => other !== subscription),
  }));
  const claimed = new Set(subscribed.flatMap(each => each.csvs));
  const unclaimed = csvs
    .filter(
      csv =>
        !claimed.has(csv) &&
        !['Replacing', 'Deleting'].includes(csv.status?.phase ?? ''),
    )
    .map(csv => ({
      name: csv.metadata.name,
      csvs: [csv],
      neighbours: subscriptions,
    }));
  const leftBehind = unclaimed
    .map(({ name }) => name)
    .filter(name => !isArriving(name, plans, subscriptions));
  return [...subscribed, ...unclaimed].map(own => ({
    ...own,
    namespace,
    groups,
    catalogs,
    nearby: csvs,
    leftBehind,
  }));
}

/** A Subscription names the new version as soon as its CSV exists, while the old one still runs. */
function csvsOf(subscription: Subscription, all: Csv[]): Csv[] {
  const names = new Set(csvNamesOf(subscription).reverse());
  const found: Csv[] = [];
  for (const name of names) {
    const csv = all.find(({ metadata }) => metadata.name === name);
    if (csv) found.unshift(csv);
    if (csv?.spec.replaces) names.add(csv.spec.replaces);
  }
  return found;
}

/** A plan creates a dependency's CSV before its Subscription, which then takes a moment to name it. */
function isArriving(
  csv: string,
  plans: InstallPlan[],
  subscriptions: Subscription[],
): boolean {
  return plans.some(({ status }) =>
    status?.plan?.some(
      ({ resolving, resource }) =>
        resolving === csv &&
        resource.kind === SUBSCRIPTION.kind &&
        (status.phase === 'Installing' ||
          subscriptions.some(
            each =>
              each.metadata.name === resource.name && !each.status?.currentCSV,
          )),
    ),
  );
}

/** A plan exists only once its bundles are unpacked. */
export const isUnderWay = (plan: InstallPlan | undefined) =>
  ['RequiresApproval', 'Installing'].includes(plan?.status?.phase ?? '');

/** The object by which its health is known. */
export const rootOf = ({ subscription, csvs }: Installation) =>
  subscription ?? csvs[0];

export function awaitsApproval(plan: InstallPlan | undefined): boolean {
  return plan?.status?.phase === 'RequiresApproval' && !plan.spec?.approved;
}
