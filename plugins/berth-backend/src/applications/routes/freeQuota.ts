import {
  amountsOf,
  BUDGET_KEY,
  KINDS,
  less,
  PAAS,
  PAAS_LABEL,
  smallestOf,
  type Amounts,
} from '@berth/manifests';
import type { Cluster } from '../../platform/clusters';
import { reachIn } from '../../platform/config/sharingOf';
import { namespaceLabelsIn } from '../renderContextOf';

/** What more the namespace could be charged. `isPooled` says that a pool, which is not counted, limits it too. */
export async function freeQuota(
  { cache, settings }: Cluster,
  namespace: string,
): Promise<{ free: Amounts; isPooled: boolean }> {
  const [labels, paases, quotas] = await Promise.all([
    namespaceLabelsIn(cache, namespace),
    cache.informer(PAAS).synced(),
    cache.informer(KINDS.resourceQuota).synced(),
  ]);
  const budget = paases
    .get(labels[PAAS_LABEL] ?? '')
    ?.status?.budgets?.find(each =>
      each.namespaces.some(({ name }) => name === namespace),
    );
  // The ResourceQuota of a shared budget is raised on demand, so it is no limit.
  const isLent = Boolean(budget && labels[BUDGET_KEY]);
  const limits = quotas
    .list({ namespace })
    .filter(({ spec }) => !spec?.scopes && !spec?.scopeSelector)
    .filter(({ metadata }) => !isLent || metadata.name !== 'paas')
    .map(({ status }) =>
      less(amountsOf(status?.hard), amountsOf(status?.used)),
    );
  if (budget && !budget.pooled) {
    limits.push(
      isLent
        ? reachIn(budget, settings)(namespace)
        : less(amountsOf(budget.allowed), amountsOf(budget.used)),
    );
  }
  return { free: smallestOf(limits), isPooled: Boolean(budget?.pooled) };
}
