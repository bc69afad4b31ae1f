import type { ClientPodStatus } from '@backstage/plugin-kubernetes-common';
import type { KubeObject } from '@berth/kube';
import { parseQuantity, UNIT } from '@berth/manifests';
import type { IPodSpec } from 'kubernetes-models/v1';

export const POD_METRICS = {
  objectType: 'customresources',
  group: 'metrics.k8s.io',
  apiVersion: 'v1beta1',
  plural: 'pods',
} as const;

export type PodMetrics = KubeObject & {
  containers?: { name: string; usage?: Record<string, string> }[];
};

type Amounts = Record<'currentUsage' | 'requestTotal' | 'limitTotal', bigint>;

const known = new WeakMap<
  KubeObject,
  { metrics: PodMetrics; status: ClientPodStatus }
>();

/** A pod's use against its requests and limits, in cores and bytes. Init containers are not counted. */
export function podStatusOf(
  pod: KubeObject,
  metrics: PodMetrics,
): ClientPodStatus {
  const last = known.get(pod);
  if (last?.metrics === metrics) return last.status;

  const containers = (pod.spec as IPodSpec).containers.map(
    ({ name, resources }) => {
      const usage = metrics.containers?.find(
        container => container.name === name,
      )?.usage;
      const amountsOf = (resource: string): Amounts => ({
        currentUsage: parseQuantity(usage?.[resource] ?? 0) ?? 0n,
        requestTotal: parseQuantity(resources?.requests?.[resource] ?? 0) ?? 0n,
        limitTotal: parseQuantity(resources?.limits?.[resource] ?? 0) ?? 0n,
      });
      return { name, cpu: amountsOf('cpu'), memory: amountsOf('memory') };
    },
  );
  const status = {
    pod: pod as ClientPodStatus['pod'],
    cpu: total(
      containers.map(({ cpu }) => cpu),
      cores,
    ),
    memory: total(
      containers.map(({ memory }) => memory),
      bytes,
    ),
    containers: containers.map(({ name, cpu, memory }) => ({
      container: name,
      cpuUsage: total([cpu], cores),
      memoryUsage: total([memory], bytes),
    })),
  };
  known.set(pod, { metrics, status });
  return status;
}

function cores(amount: bigint): number {
  return Number(amount) / Number(UNIT);
}

/** Text, because it can be too large for a number. Nothing is the number 0. */
function bytes(amount: bigint): string | number {
  return amount === 0n ? 0 : String((amount + UNIT - 1n) / UNIT);
}

function total(parts: Amounts[], format: (amount: bigint) => number | string) {
  const sum = (key: keyof Amounts) =>
    format(parts.reduce((amount, part) => amount + part[key], 0n));
  return {
    currentUsage: sum('currentUsage'),
    requestTotal: sum('requestTotal'),
    limitTotal: sum('limitTotal'),
  };
}
