import { parseQuantity, UNIT } from '@berth/manifests';
import type { Pod } from './pod';
import { podMetrics } from './podMetrics';

/** What Prometheus gets from a kubelet's cAdvisor and from kube-state-metrics, as far as Berth reads it. */
export function scrapeOf(pods: Pod[], now: number): string {
  const amount = (quantity: string) =>
    Number(parseQuantity(quantity)) / Number(UNIT);
  const lines = pods.flatMap(pod =>
    podMetrics(pod).containers.flatMap(({ name, usage }) => {
      const status = pod.status?.containerStatuses?.find(
        each => each.name === name,
      );
      const labels = `{namespace="${pod.metadata.namespace}",pod="${pod.metadata.name}",container="${name}"}`;
      const seconds =
        (now - Date.parse(status?.state?.running?.startedAt ?? '')) / 1_000;
      return [
        `kube_pod_container_status_restarts_total${labels} ${status?.restartCount ?? 0}`,
        // cAdvisor gives the time of its own sample too, so a slow scrape does not bend a rate.
        ...(seconds >= 0
          ? [
              `container_cpu_usage_seconds_total${labels} ${seconds * amount(usage.cpu)} ${now}`,
              `container_memory_working_set_bytes${labels} ${amount(usage.memory)} ${now}`,
            ]
          : []),
      ];
    }),
  );
  return `${lines.join('\n')}\n`;
}
