import {
  refOf,
  type Kind,
  type KubeClient,
  type KubeObject,
} from '@berth/kube';
import {
  CSV,
  CSV_COPIED_FROM,
  INSTALL_PLAN,
  OPERATOR_GROUP,
  SUBSCRIPTION,
  type Csv,
  type InstallPlan,
  type OperatorGroup,
  type Subscription,
} from '@berth/manifests';
import { runPlan } from './installPlans';
import { GLOBAL_NAMESPACE, groupOfApi, ownedBy } from './bundles';
import type { Catalog } from './resolve';
import { syncCopies } from './syncCopies';
import { syncCsv, targetsOf } from './syncCsv';
import { syncSubscriptions } from './syncSubscriptions';
import { writeStatus } from './writeStatus';

/** One pass over a namespace. It reads afresh, so that no plan is made twice. Resolves with its CSVs. */
export async function syncNamespace(
  client: KubeClient,
  namespace: string,
  around: { catalogs: Catalog[]; namespaces: KubeObject[] },
): Promise<Csv[]> {
  const list = async <T extends KubeObject>(kind: Kind) =>
    (
      await client.list<T>(kind, {
        namespace,
        labelSelector: `!${CSV_COPIED_FROM}`,
      })
    ).items;
  const catalogs = around.catalogs.filter(({ source }) =>
    [namespace, GLOBAL_NAMESPACE].includes(source.metadata.namespace!),
  );
  for (const { source, packages } of catalogs) {
    if (source.metadata.namespace !== namespace) continue;
    const lastObservedState = packages ? 'READY' : 'TRANSIENT_FAILURE';
    await writeStatus(client, source, {
      connectionState: { lastObservedState },
    });
  }

  const groups = await list<OperatorGroup>(OPERATOR_GROUP);
  for (const plan of await list<InstallPlan>(INSTALL_PLAN))
    await runPlan(client, plan, groups);

  const found = await list<Csv>(CSV);
  const csvs: Csv[] = [];
  for (const csv of found) {
    const synced = await syncCsv(client, csv, { csvs: found, groups });
    if (synced) csvs.push(synced);
  }
  for (const group of groups) await syncGroup(client, group, csvs);
  await syncSubscriptions(client, {
    subscriptions: await list<Subscription>(SUBSCRIPTION),
    plans: await list<InstallPlan>(INSTALL_PLAN),
    csvs,
    catalogs,
  });
  await syncCopies(client, namespace, csvs, around.namespaces);
  return csvs;
}

async function syncGroup(
  client: KubeClient,
  group: OperatorGroup,
  csvs: Csv[],
): Promise<void> {
  const key = 'olm.providedAPIs';
  const apis = csvs
    .flatMap(ownedBy)
    .map(api => `${api.kind}.${api.version}.${groupOfApi(api)}`);
  const provided = [...new Set(apis)].sort().join();
  await writeStatus(
    client,
    group,
    { namespaces: targetsOf(group) },
    'lastUpdated',
  );
  if (group.metadata.annotations?.[key] !== provided) {
    await client.patch(refOf(group), {
      type: 'merge',
      body: { metadata: { annotations: { [key]: provided } } },
    });
  }
}
