import type { WatchCache } from '@berth/kube';
import {
  amountsOf,
  BUDGET_KEY,
  KINDS,
  quantitiesOf,
  sumOf,
  type BudgetStatus,
} from '@berth/manifests';
import { budgetOf } from '../budgets/readBudget';
import { QUOTA_NAME, type ClusterQuota } from '../controller/kinds';
import { ifConfigIsBroken } from '../rules/readPaasConfig';
import { readTenancy } from '../rules/readTenancy';

/** The whole pool of which a Paas's status has one part. `undefined` while nothing sizes it. */
export async function readPool(
  { name, namespaces: [own] }: BudgetStatus,
  cache: WatchCache,
): Promise<BudgetStatus | undefined> {
  const namespace = await cache.find(KINDS.namespace, own.name);
  const key = namespace?.metadata.labels?.[BUDGET_KEY];
  if (!key) {
    const tenancy = await readTenancy(cache);
    const quota = tenancy.get('ClusterResourceQuota', name) as
      ClusterQuota | undefined;
    return (
      quota && {
        name,
        allowed: quota.spec?.quota?.hard ?? {},
        used: quota.status?.total?.used ?? {},
        namespaces: [own],
      }
    );
  }
  const quotas = await cache.informer(KINDS.resourceQuota).synced();
  const pool = await budgetOf(key, cache).catch(ifConfigIsBroken);
  if (!pool) return undefined;
  const members = pool.namespaces.map(({ metadata }) => {
    if (metadata.name === own.name) return own;
    const { hard = {}, used = {} } =
      quotas.get(QUOTA_NAME, metadata.name)?.status ?? {};
    return { name: metadata.name, allowed: hard, used };
  });
  return {
    name,
    allowed: quantitiesOf(pool.budget),
    used: quantitiesOf(sumOf(members.map(({ used }) => amountsOf(used)))),
    namespaces: members,
  };
}
