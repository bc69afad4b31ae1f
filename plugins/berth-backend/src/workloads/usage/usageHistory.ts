import type { RouteTypes, UsageHistory } from '@berth/plugin-berth-common';
import type { Prometheus } from './Prometheus';

type Wanted = RouteTypes<'getUsageHistory'>['query'] & { namespace: string };

/** In seconds. */
const SPANS = {
  hour: { length: 3_600, step: 15 },
  day: { length: 86_400, step: 300 },
  week: { length: 604_800, step: 1_800 },
};
/** It holds a sample even if Prometheus scrapes once a minute. */
const LEAST_WINDOW = 120;
/** What Kubernetes puts after a name. It has no vowel, which tells `web-x7k2p` from `web-admin`. */
const RANDOM = '[bcdfghjklmnpqrstvwxz2456789]';
/** A longer name is cut to this before the five random characters. */
const MAX_PREFIX = 58;

/** Prometheus knows a pod that is gone by its name alone. */
function podPattern(kind: Wanted['kind'], name: string): string {
  const literal = (text: string) => text.replaceAll('.', '[.]');
  if (kind === 'StatefulSet') return `${literal(name)}-[0-9]+`;
  if (name.length >= MAX_PREFIX)
    return `${literal(name.slice(0, MAX_PREFIX))}${RANDOM}{5}`;
  const middle = {
    Deployment: `${RANDOM}{1,10}`,
    CronJob: `([0-9]+|now-[0-9a-f]{6})`,
  }[kind as string];
  if (!middle) return `${literal(name)}-([0-9]+-)?${RANDOM}{5}`;
  const whole = `${literal(name)}-${middle}-${RANDOM}{5}`;
  const room = MAX_PREFIX - name.length - 1;
  return room > 10
    ? whole
    : `${whole}|${literal(name)}-[0-9b-df-hj-np-tv-xz]{${room + 5}}`;
}

export async function usageHistory(
  prometheus: Prometheus,
  { namespace, kind, name, span }: Wanted,
): Promise<UsageHistory> {
  const { length, step } = SPANS[span];
  const end = Math.floor(Date.now() / 5_000) * 5;
  const range = { start: end - length, end, step };
  const own = `{namespace=${JSON.stringify(namespace)},pod=~${JSON.stringify(podPattern(kind, name))},container!="",container!="POD"}`;
  const window = `${Math.max(step, LEAST_WINDOW)}s`;
  // `rate` would count the part of its window before a pod's start as idle.
  const cores = `irate(container_cpu_usage_seconds_total${own}[5m])`;
  const found = await Promise.all(
    [
      step < LEAST_WINDOW ? cores : `avg_over_time(${cores}[${window}:1m])`,
      `max_over_time(container_memory_working_set_bytes${own}[${window}])`,
      `max_over_time(kube_pod_container_status_restarts_total${own}[${window}])`,
    ].map(query => prometheus.query(`max by (container) (${query})`, range)),
  );
  const times = Array.from(
    { length: length / step + 1 },
    (_, at) => range.start + at * step,
  );
  const names = new Set(found.flat().map(({ metric }) => metric.container));
  const containers = [...names].sort().map(container => {
    const [cpu, memory, restarts] = found.map(all => {
      const samples = new Map(
        all.find(({ metric }) => metric.container === container)?.values,
      );
      return times
        .map(time => Number(samples.get(time)))
        .map(value => (Number.isFinite(value) ? value : null));
    });
    return { name: container, cpu, memory, restarts };
  });
  return { configured: true, times, containers };
}
