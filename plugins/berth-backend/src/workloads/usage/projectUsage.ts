import { inTurn } from '@berth/kube';
import { oncePer, UNIT, usageOf, type Pod } from '@berth/manifests';
import type { ProjectUsage } from '@berth/plugin-berth-common';
import type { VisibleProjects } from '../../platform/clusters/contributions';
import { remembered } from '../../platform/remembered';
import type { Assessment } from '../health/Assessment';
import type { Prometheus } from './Prometheus';

const CONTAINERS = '{container!="",container!="POD"}';
const USED = {
  cpu: `irate(container_cpu_usage_seconds_total${CONTAINERS}[5m])`,
  memory: `container_memory_working_set_bytes${CONTAINERS}`,
};
const RESOURCES = ['cpu', 'memory'] as const;

const askedIn = oncePer(({ facts }: Assessment) =>
  usageOf(facts.inventory.all('pods').map(({ object }) => object as Pod)),
);

/** Of the namespaces that were assessed for the caller. One that Prometheus has not measured is left out. */
export async function projectUsage(
  prometheus: Prometheus,
  assessments: Assessment[],
  projects: VisibleProjects,
): Promise<ProjectUsage[]> {
  const used = await Promise.all(
    RESOURCES.map(resource => usedByNamespace(prometheus, USED[resource])),
  );
  const byProject = new Map<string, ProjectUsage>();
  for (const assessment of assessments) {
    const { namespace, facts } = assessment;
    const project = projects.around(namespace)?.project;
    if (
      !project ||
      !facts.sees('Pod') ||
      used.some(each => !each.has(namespace))
    )
      continue;
    const asked = await inTurn(() => askedIn(assessment));
    const sum = remembered(byProject, project, () => ({
      project,
      cpu: { requested: 0, used: 0 },
      memory: { requested: 0, used: 0 },
    }));
    RESOURCES.forEach((resource, at) => {
      sum[resource].requested +=
        Number(asked[`requests.${resource}`] ?? 0) / Number(UNIT);
      sum[resource].used += used[at].get(namespace)!;
    });
  }
  return [...byProject.values()].filter(
    ({ cpu, memory }) => cpu.requested + memory.requested > 0,
  );
}

/** The hour's average, or the present where there is no whole minute yet. */
async function usedByNamespace(
  prometheus: Prometheus,
  metric: string,
): Promise<Map<string, number>> {
  // Two scrapes of one kubelet can report one container.
  const now = `sum by (namespace) (max by (namespace, pod, container) (${metric}))`;
  const found = await prometheus.query(
    `avg_over_time((${now})[1h:1m]) or ${now}`,
  );
  return new Map(
    found.map(({ metric: { namespace }, value }) => [
      namespace,
      Number(value[1]),
    ]),
  );
}
