import type { ClientPodStatus } from '@backstage/plugin-kubernetes-common';
import { keyOf, type KubeObject } from '@berth/kube';
import { parseQuantity, UNIT } from '@berth/manifests';
import type { IContainer, IPodSpec } from 'kubernetes-models/v1';

export const POD_METRICS = {
  objectType: 'customresources',
  group: 'metrics.k8s.io',
  apiVersion: 'v1beta1',
  plural: 'pods',
} as const;

type PodMetrics = KubeObject & {
  containers?: { name: string; usage?: Record<string, string> }[];
};

type Amounts = Record<string, string | number>;

const FORMATS = {
  cpu: (amount: bigint) => Number(amount) / Number(UNIT),
  /** Text, because it can be too large for a number. Nothing is the number 0. */
  memory: (amount: bigint) =>
    amount === 0n ? 0 : String((amount + UNIT - 1n) / UNIT),
};

const known = new WeakMap<
  KubeObject,
  { metrics: PodMetrics; status: ClientPodStatus }
>();

/** Of those pods that have metrics. */
export function podStatusesOf(
  pods: KubeObject[],
  measured: PodMetrics[] = [],
): ClientPodStatus[] {
  const byPod = new Map(measured.map(each => [keyOf(each.metadata), each]));
  return pods.flatMap(pod => {
    const metrics = byPod.get(keyOf(pod.metadata));
    return metrics ? podStatusOf(pod, metrics) : [];
  });
}

/** A pod's use against its requests and limits, in cores and bytes. Of the init containers, only sidecars count. */
function podStatusOf(pod: KubeObject, metrics: PodMetrics): ClientPodStatus {
  const last = known.get(pod);
  if (last?.metrics === metrics) return last.status;

  const { containers: main, initContainers = [] } = pod.spec as IPodSpec;
  const containers = [
    ...main,
    ...initContainers.filter(({ restartPolicy }) => restartPolicy === 'Always'),
  ];
  const usageOf = (parts: IContainer[], resource: 'cpu' | 'memory') => {
    const sum = (amountsOf: (part: IContainer) => Amounts | undefined) =>
      FORMATS[resource](
        parts
          .map(part => parseQuantity(amountsOf(part)?.[resource] ?? 0) ?? 0n)
          .reduce((a, b) => a + b, 0n),
      );
    return {
      currentUsage: sum(
        ({ name }) =>
          metrics.containers?.find(each => each.name === name)?.usage,
      ),
      requestTotal: sum(({ resources }) => resources?.requests),
      limitTotal: sum(({ resources }) => resources?.limits),
    };
  };
  const status = {
    pod: pod as ClientPodStatus['pod'],
    cpu: usageOf(containers, 'cpu'),
    memory: usageOf(containers, 'memory'),
    containers: containers.map(container => ({
      container: container.name,
      cpuUsage: usageOf([container], 'cpu'),
      memoryUsage: usageOf([container], 'memory'),
    })),
  };
  known.set(pod, { metrics, status });
  return status;
}
