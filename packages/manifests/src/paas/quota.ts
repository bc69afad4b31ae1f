import type { ILimitRange, IResourceQuota } from 'kubernetes-models/v1';
import type { Manifest } from '../Manifest';
import { formatQuantity, parseQuantity, UNIT } from '../quantity/quantity';
import type { PaasNamespace } from './namespacesOf';

/** What a container gets for a limited resource if it asks for nothing. */
const CONTAINER_DEFAULTS = {
  cpu: { request: '50m', limit: '250m' },
  memory: { request: '64Mi', limit: '256Mi' },
  'ephemeral-storage': { request: '64Mi', limit: '512Mi' },
};

/** An equal share of the budget, rounded down, so that the shares never add up to more than it. */
export function resourceQuota({
  name: namespace,
  quota,
}: PaasNamespace): Manifest<IResourceQuota> {
  const shares = Object.entries(quota.hard).map(([resource, quantity]) => {
    const step = /(^|\.)cpu$/.test(resource) ? UNIT / 1000n : UNIT;
    const share = (parseQuantity(quantity) ?? 0n) / BigInt(quota.sharedBy);
    return [resource, formatQuantity(share - (share % step))];
  });
  return {
    apiVersion: 'v1',
    kind: 'ResourceQuota',
    metadata: { name: 'paas', namespace },
    spec: { hard: Object.fromEntries(shares) },
  };
}

/** A quota refuses a pod that does not say how much of a limited resource it needs. */
export function limitRange({
  name: namespace,
  quota,
}: PaasNamespace): Manifest<ILimitRange>[] {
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
      apiVersion: 'v1',
      kind: 'LimitRange',
      metadata: { name: 'paas', namespace },
      spec: {
        limits: [
          { type: 'Container', default: limits, defaultRequest: requests },
        ],
      },
    },
  ];
}
