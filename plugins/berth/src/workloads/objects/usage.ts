import { isActive, type Item, type Pod } from '@berth/health';
import { parseQuantity, UNIT } from '@berth/manifests';
import type { PodUsage } from '@berth/plugin-berth-common';

/** In cores or bytes. What is unknown or not set is `undefined`. */
export interface Usage {
  used?: number;
  request?: number;
  limit?: number;
  /** Set if the figures are of only some of the pods. */
  partial?: { measured: number; of: number };
}

export function amountOf(quantity?: string | number): number | undefined {
  const amount = quantity === undefined ? undefined : parseQuantity(quantity);
  return amount === undefined ? undefined : Number(amount) / Number(UNIT);
}

function sumOfAny(amounts: (number | undefined)[]): number | undefined {
  const known = amounts.filter(amount => amount !== undefined);
  return known.length > 0 ? known.reduce((a, b) => a + b) : undefined;
}

/** One part without a limit leaves the whole without one. */
function sumOfAll(amounts: (number | undefined)[]): number | undefined {
  return amounts.includes(undefined) ? undefined : sumOfAny(amounts);
}

function boundsOf({ spec }: Pod, resource: keyof PodUsage): Usage {
  const running = [
    ...(spec?.containers ?? []),
    ...(spec?.initContainers ?? []).filter(
      ({ restartPolicy }) => restartPolicy === 'Always',
    ),
  ];
  const each = (bound: 'requests' | 'limits') =>
    running.map(({ resources }) => amountOf(resources?.[bound]?.[resource]));
  return {
    request:
      amountOf(spec?.resources?.requests?.[resource]) ??
      sumOfAny(each('requests')),
    limit:
      amountOf(spec?.resources?.limits?.[resource]) ?? sumOfAll(each('limits')),
  };
}

/** If only some of the pods have metrics, only those count, so that like is compared with like. */
export function usageOf(
  pods: Item<'pods'>[],
  metrics: Record<string, PodUsage | undefined>,
  resource: keyof PodUsage,
): Usage {
  const active = pods.map(pod => pod.object).filter(isActive);
  const measured = active.filter(pod => metrics[pod.metadata.uid]);
  const bounds = (measured.length > 0 ? measured : active).map(pod =>
    boundsOf(pod, resource),
  );
  return {
    used: sumOfAny(measured.map(pod => metrics[pod.metadata.uid]?.[resource])),
    request: sumOfAny(bounds.map(({ request }) => request)),
    limit: sumOfAll(bounds.map(({ limit }) => limit)),
    partial:
      bounds.length < active.length
        ? { measured: bounds.length, of: active.length }
        : undefined,
  };
}
