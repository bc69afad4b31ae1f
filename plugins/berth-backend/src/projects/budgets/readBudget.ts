import {
  LabelSelector,
  owns,
  type Brakes,
  type Live,
  type TaskContext,
  type WatchCache,
} from '@berth/kube';
import {
  amountsOf,
  BUDGET_KEY,
  entryOf,
  isExternal,
  KINDS,
  needsOf,
  PAAS,
  PAAS_LABEL,
  POD_MAKERS,
  pooledCapabilityOf,
  poolLimits,
  smallestOf,
  type Amounts,
  type Paas,
  type Pod,
  type Workload,
} from '@berth/manifests';
import { quotaIn, type ResourceQuota } from '../controller/kinds';
import { isHeld, paasOf } from '../controller/ownership';
import { readPaasConfig } from '../rules/readPaasConfig';
import { asOwner } from '../rules/readTenancy';

/** The kinds that tell what a namespace's workloads need. */
export const DEMAND_KINDS = [KINDS.pod, KINDS.limitRange, ...POD_MAKERS];

/** One namespace that draws on a budget. */
export interface Member {
  name: string;
  /** Of the Namespace. */
  version: string;
  /** Absent if its quota is not Berth's to change: the Paas is gone or held, or the quota is someone else's. */
  paas?: Live<Paas>;
  leaving: boolean;
  quota?: ResourceQuota;
  pods: Pod[];
  blocked: ReturnType<typeof lackingPodsIn>;
}

/** The budget of this key and its members, from the cache. `undefined` if it has none that stay. */
export async function readBudget(
  key: string,
  context: TaskContext,
): Promise<{ budget: Amounts; members: Member[] } | undefined> {
  const { cache } = context;
  await cache.synced(
    PAAS,
    KINDS.namespace,
    KINDS.resourceQuota,
    ...DEMAND_KINDS,
  );
  const found = await budgetOf(key, cache);
  return (
    found && {
      budget: found.budget,
      members: found.namespaces
        .map(namespace => memberOf(namespace, context))
        .sort((a, b) => (a.name < b.name ? -1 : 1)),
    }
  );
}

/** Throws unless the cache has listed the namespaces. */
export async function budgetOf(
  key: string,
  cache: WatchCache,
): Promise<{ budget: Amounts; namespaces: Live[] } | undefined> {
  const capability = pooledCapabilityOf(key);
  const pool =
    capability &&
    entryOf((await readPaasConfig(cache)).spec.capabilities, capability);

  const namespaces = cache
    .informer(KINDS.namespace)
    .list({ selector: LabelSelector.fromLabels({ [BUDGET_KEY]: key }) });
  const asked = namespaces
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .map(({ metadata }) =>
      JSON.parse(metadata.annotations?.[BUDGET_KEY] ?? 'null'),
    )
    .filter(Boolean);
  // The namespaces of a pool that the PaasConfig no longer sizes are held, and keep their limits.
  if (asked.length === 0 || (capability && (!pool || isExternal(pool))))
    return undefined;
  return {
    // The annotations differ only while a change of the budget is being applied.
    budget: pool ? poolLimits(pool, asked) : smallestOf(asked.map(amountsOf)),
    namespaces,
  };
}

/** The Paas on whose behalf Berth moves this namespace's limits, if it does. */
export function lenderOf(
  namespace: Live,
  context: Brakes & { cache: WatchCache },
): Live<Paas> | undefined {
  const { cache } = context;
  const paas = paasOf(namespace, cache);
  if (!paas || isHeld(paas, context) || paas.metadata.deletionTimestamp)
    return undefined;
  const quota = quotaIn(cache, namespace.metadata.name);
  const isOwn =
    !quota ||
    owns(asOwner(paas), quota) ||
    quota.metadata.labels?.[PAAS_LABEL] === paas.metadata.name;
  return isOwn ? paas : undefined;
}

/** The workloads that lack pods, with their own pods and what the next one needs. Throws unless the cache has listed `DEMAND_KINDS`. */
export function lackingPodsIn(cache: WatchCache, namespace: string) {
  const limitRanges = cache.informer(KINDS.limitRange).list({ namespace });
  return POD_MAKERS.flatMap(kind =>
    cache.informer<Workload>(kind).list({ namespace }),
  ).flatMap(workload => {
    const pods = cache
      .informer(KINDS.pod)
      .list({ namespace, ownerUid: workload.metadata.uid });
    const needs = needsOf(workload, pods, limitRanges);
    return needs.length > 0 ? [{ workload, pods, needs }] : [];
  });
}

function memberOf(object: Live, context: TaskContext): Member {
  const { cache } = context;
  const { name: namespace, deletionTimestamp } = object.metadata;
  return {
    name: namespace,
    version: object.metadata.resourceVersion,
    paas: lenderOf(object, context),
    leaving: Boolean(deletionTimestamp),
    quota: quotaIn(cache, namespace),
    pods: cache.informer(KINDS.pod).list({ namespace }),
    blocked: deletionTimestamp ? [] : lackingPodsIn(cache, namespace),
  };
}
