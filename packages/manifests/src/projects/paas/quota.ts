import type { ILimitRange } from 'kubernetes-models/v1';
import { KINDS } from '../../core/kinds';
import type { Finding, Manifest, Metadata } from '../../core/Manifest';
import { isLabelKey } from '../../core/names';
import { checkQuantities, type Quantity } from '../../core/quantity/quantity';
import { countsOtherObjects } from '../budget/costs';
import { checkAgainstPattern } from '../paas-config/patterns';
import type { PaasConfig } from '../paas-config/schema';
import type { PaasNamespace } from './namespacesOf';
import type { Paas } from './schema';

/** What Kubernetes takes as a key of a ResourceQuota: a standard name, or any with a prefix. */
const RESOURCE_NAME =
  /^((requests\.|limits\.)?(cpu|memory|ephemeral-storage)|requests\.storage|(requests\.)?hugepages-.+|pods|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|resourcequotas|secrets|configmaps|persistentvolumeclaims|.+\/.+)$/;

/** What a container gets for a limited resource if it asks for nothing. */
export const CONTAINER_DEFAULTS = {
  cpu: { request: '50m', limit: '250m' },
  memory: { request: '64Mi', limit: '256Mi' },
  'ephemeral-storage': { request: '64Mi', limit: '512Mi' },
};

export const CLUSTER_QUOTA = KINDS.clusterQuota;

/**
 * Without ClusterResourceQuotas, a namespace has a label of this key that names
 * its budget, and an annotation with the amounts that were accepted for it.
 */
export const BUDGET_KEY = 'berth.dev/budget';

/** With this label, the API server tells Berth of every new object in the namespace, and not only of pods, Services and claims. */
const COUNTS_LABEL = 'berth.dev/budget-counts';

export function budgetLabels(
  key: string,
  { hard }: PaasNamespace['quota'],
): Record<string, string> {
  return {
    [BUDGET_KEY]: key,
    ...(Object.keys(hard).some(countsOtherObjects) && {
      [COUNTS_LABEL]: 'true',
    }),
  };
}

const POOL_PREFIX = 'pool_';

/** Unlike a quota's name, it cannot be the same for two Paases by accident. */
export function budgetKeyOf(
  paas: Paas,
  { capability, pooled }: PaasNamespace['quota'],
): string {
  if (pooled) return POOL_PREFIX + capability;
  return capability
    ? `${paas.metadata.name}.${capability}`
    : paas.metadata.name;
}

export function pooledCapabilityOf(budgetKey: string): string | undefined {
  return budgetKey.startsWith(POOL_PREFIX)
    ? budgetKey.slice(POOL_PREFIX.length)
    : undefined;
}

export function quotaLabelOf(config: PaasConfig): string {
  return config.spec.quota_label || 'clusterquotagroup';
}

export function clusterQuota(
  metadata: Metadata,
  hard: Record<string, Quantity>,
  config: PaasConfig,
): Manifest<{ spec: object }> {
  return {
    ...CLUSTER_QUOTA,
    metadata,
    spec: {
      selector: {
        labels: { matchLabels: { [quotaLabelOf(config)]: metadata.name } },
      },
      quota: {
        hard: Object.fromEntries(
          Object.entries(hard).map(([resource, quantity]) => [
            resource,
            String(quantity).trim(),
          ]),
        ),
      },
    },
  };
}

export function checkQuota(
  field: string,
  quota: Record<string, Quantity> | undefined,
  config: PaasConfig,
): Finding[] {
  const allowed = config.spec.validations?.paas?.allowedQuotas;
  return [
    ...checkQuantities(field, quota),
    ...Object.keys(quota ?? {}).flatMap(key =>
      RESOURCE_NAME.test(key) && isLabelKey(key)
        ? checkAgainstPattern(`${field}.${key}`, key, allowed)
        : {
            field: `${field}.${key}`,
            message:
              'is not a resource that a quota can limit; use one such as limits.cpu, requests.memory or count/pods',
          },
    ),
  ];
}

/** A quota refuses a pod that does not say how much of a limited resource it needs. */
export function limitRange({
  name: namespace,
  quota,
}: PaasNamespace): Manifest<Pick<ILimitRange, 'spec'>>[] {
  const limits: Record<string, string> = {};
  const requests: Record<string, string> = {};
  for (const [resource, { request, limit }] of Object.entries(
    CONTAINER_DEFAULTS,
  )) {
    if (`limits.${resource}` in quota.hard) limits[resource] = limit;
    if (
      [resource, `requests.${resource}`, `limits.${resource}`].some(
        key => key in quota.hard,
      )
    )
      requests[resource] = request;
  }
  if (Object.keys(requests).length === 0) return [];
  return [
    {
      ...KINDS.limitRange,
      metadata: { name: 'paas', namespace },
      spec: {
        limits: [
          { type: 'Container', default: limits, defaultRequest: requests },
        ],
      },
    },
  ];
}
