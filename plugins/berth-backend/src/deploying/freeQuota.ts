import type { KubeObject } from '@berth/kube';
import {
  amountsOf,
  apportion,
  BUDGET_KEY,
  KINDS,
  PAAS,
  PAAS_LABEL,
  smallestOf,
  UNIT,
  type Amounts,
  type BudgetStatus,
  type Paas,
} from '@berth/manifests';
import type { IResourceQuota } from 'kubernetes-models/v1';
import type { Cluster } from '../clusters';

/** What more the namespace could be charged. `isPooled` says that a pool, which is not counted, limits it too. */
export async function freeQuota(
  { cache, settings }: Cluster,
  namespace: string,
): Promise<{ free: Amounts; isPooled: boolean }> {
  const [namespaces, paases, quotas] = await Promise.all([
    cache.informer(KINDS.namespace).synced(),
    cache.informer<Paas>(PAAS).synced(),
    cache
      .informer<KubeObject & IResourceQuota>({
        apiVersion: 'v1',
        kind: 'ResourceQuota',
      })
      .synced(),
  ]);
  const labels = namespaces.get(namespace)?.metadata.labels ?? {};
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
        ? reachOf(budget, namespace, settings.paas?.floorPercent)
        : less(amountsOf(budget.allowed), amountsOf(budget.used)),
    );
  }
  return { free: smallestOf(limits), isPooled: Boolean(budget?.pooled) };
}

/** What the namespace would be granted if it asked for everything. The others keep their floors. */
function reachOf(
  budget: BudgetStatus,
  namespace: string,
  floorPercent = 10,
): Amounts {
  const at = budget.namespaces.findIndex(({ name }) => name === namespace);
  const granted = Object.entries(amountsOf(budget.allowed)).map(
    ([resource, amount]) => {
      const step = resource.endsWith('cpu') ? UNIT / 1000n : UNIT;
      const greed = {
        count: Number.MAX_SAFE_INTEGER,
        cost: { [resource]: step },
      };
      const holdings = budget.namespaces.map(({ allowed, used }, index) => ({
        hard: amountsOf(allowed),
        used: amountsOf(used),
        needs: index === at ? [greed] : [],
      }));
      return [
        resource,
        apportion({ [resource]: amount }, holdings, { floorPercent })[at][
          resource
        ],
      ];
    },
  );
  return less(
    Object.fromEntries(granted),
    amountsOf(budget.namespaces[at].used),
  );
}

function less(hard: Amounts, used: Amounts): Amounts {
  return Object.fromEntries(
    Object.entries(hard).map(([resource, amount = 0n]) => [
      resource,
      amount - (used[resource] ?? 0n),
    ]),
  );
}
