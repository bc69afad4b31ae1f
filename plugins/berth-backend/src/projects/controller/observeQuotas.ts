import type { WatchCache } from '@berth/kube';
import {
  amountsOf,
  BUDGET_KEY,
  KINDS,
  largestOf,
  quantitiesOf,
  sumOf,
  usageOf,
  type Amounts,
  type BudgetStatus,
  type PaasNamespace,
  type PaasPlan,
  type Surroundings,
} from '@berth/manifests';
import { limitsIn } from '../budgets/quotaFigures';
import { QUOTA_NAME, type ClusterQuota } from './kinds';

export interface QuotaState {
  /** The namespaces whose quota is not enforced yet. */
  unenforced: string[];
  budgets: BudgetStatus[];
  /** Where more is used than is allowed. */
  excess?: { reason: string; message: string };
}

type Member = Pick<PaasNamespace, 'name' | 'quota'>;

/** One namespace. `allowed` is empty where it has no limit of its own. */
interface Reading {
  enforced: boolean;
  allowed: Amounts;
  used: Amounts;
}

/** Used against allowed, for each budget of a Paas. */
export async function observeQuotas(
  entries: Member[],
  plan: PaasPlan,
  cache: WatchCache,
): Promise<QuotaState> {
  const read = plan.around.serves.clusterQuotas
    ? clusterQuotaReader(plan)
    : await resourceQuotaReader(plan.around, cache);
  const groups = Map.groupBy(entries, ({ quota }) => quota.name);
  const unenforced: string[] = [];
  const budgets = [...groups].map(([name, members]): BudgetStatus => {
    const { hard, pooled } = members[0].quota;
    const resources = Object.keys(hard);
    const readings = members.map(read);
    unenforced.push(
      ...members
        .filter((_, at) => !readings[at].enforced)
        .map(member => member.name),
    );
    return {
      name,
      pooled: pooled || undefined,
      allowed: quantitiesOf(pooled ? readings[0].allowed : amountsOf(hard)),
      used: quantitiesOf(sumOf(readings.map(({ used }) => used)), resources),
      namespaces: readings.map(({ allowed, used }, at) => ({
        name: members[at].name,
        allowed: quantitiesOf(allowed),
        used: quantitiesOf(used, resources),
      })),
    };
  });
  return { unenforced, budgets, excess: excessOf(budgets) };
}

function clusterQuotaReader({ paas, around }: PaasPlan) {
  return ({ name, quota }: Member): Reading => {
    const live = around.tenancy.get('ClusterResourceQuota', quota.name) as
      ClusterQuota | undefined;
    return {
      enforced: Boolean(
        live?.metadata.ownerReferences?.some(
          ({ uid }) => uid === paas.metadata.uid,
        ),
      ),
      allowed: {},
      used: amountsOf(
        live?.status?.namespaces?.find(({ namespace }) => namespace === name)
          ?.status?.used,
      ),
    };
  };
}

async function resourceQuotaReader(
  { contents }: Surroundings,
  cache: WatchCache,
) {
  const [quotas, pods] = await cache.synced(KINDS.resourceQuota, KINDS.pod);
  return ({ name, quota }: Member): Reading => {
    const live = quotas.get(QUOTA_NAME, name);
    if (!contents.has(name) || !live?.metadata.labels?.[BUDGET_KEY])
      return { enforced: false, allowed: {}, used: {} };
    // Kubernetes enforces the status, and not the spec.
    const { hard = {}, used = {} } = live.status ?? {};
    return {
      enforced: Object.keys(quota.hard).every(resource => resource in hard),
      allowed: limitsIn(hard),
      used: largestOf([
        amountsOf(used),
        usageOf(pods.list({ namespace: name })),
      ]),
    };
  };
}

function excessOf(budgets: BudgetStatus[]): QuotaState['excess'] {
  const excesses = (kind: string, parts: BudgetStatus['namespaces']) =>
    parts.flatMap(({ name, allowed, used }) => {
      const [limits, amounts] = [allowed, used].map(amountsOf);
      return Object.keys(allowed)
        .filter(resource => (amounts[resource] ?? 0n) > limits[resource]!)
        .map(
          resource =>
            `${kind} ${name} uses ${used[resource]} of ${resource}, and ${allowed[resource]} is allowed`,
        );
    });
  const [ofBudgets, ofNamespaces] = [
    excesses('The budget', budgets),
    excesses(
      'The namespace',
      budgets.flatMap(({ namespaces }) => namespaces),
    ),
  ];
  if (ofBudgets.length > 0)
    return {
      reason: 'BudgetExceeded',
      message: `${ofBudgets.join('; ')}. Nothing is evicted, and nothing new starts until use falls or the budget is raised`,
    };
  if (ofNamespaces.length > 0)
    return {
      reason: 'NamespaceLimitExceeded',
      message: `${ofNamespaces.join('; ')}. Kubernetes can admit a pod too many while a quota is being edited`,
    };
  return undefined;
}
