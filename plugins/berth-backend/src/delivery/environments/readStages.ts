import { messageOf } from '@berth/kube';
import type { Caller } from '../../platform/access/Caller';
import { within } from '../../platform/caching/within';
import type { Cluster, Clusters } from '../../platform/clusters';
import type {
  HealthIn,
  ProjectFacts,
  ProjectsIn,
  Running,
  VisibleProjects,
} from '../../platform/clusters/contributions';
import { namespaceIn, type Environment } from '../../platform/environments';

export interface StageServices {
  clusters: Clusters;
  environments: Environment[];
  healthIn: HealthIn;
  projectsIn: ProjectsIn;
}

/** One project in one environment. */
export interface Stage {
  environment: string;
  cluster: Cluster;
  namespace: string;
  running: Running[];
  /** Why `running` may lack a kind, which is given with its group. */
  whyUnread(kind: string): string | undefined;
}

/**
 * By project, the environments that it has, in their order, from the cache and as the caller
 * may see them. A cluster that cannot be read may have any project, and costs the others nothing.
 */
export async function readStages(
  { clusters, environments, healthIn, projectsIn }: StageServices,
  caller: Caller,
  pick: (projects: VisibleProjects) => ProjectFacts[],
): Promise<{ stages: Map<string, Stage[]>; unread: string[] }> {
  const readings = await Promise.all(
    environments.map(async environment => {
      const cluster = clusters.withSelfService(environment.cluster);
      const read = async () => {
        if (cluster.own.outage) throw cluster.own.outage;
        const projects = pick((await projectsIn(cluster, caller))!)
          .filter(({ object, namespaces }) =>
            namespaces.includes(namespaceIn(environment, object.metadata.name)),
          )
          .map(({ object }) => object.metadata.name);
        const health = await healthIn(
          cluster,
          caller,
          projects.map(name => namespaceIn(environment, name)),
        );
        return { projects, health, failure: undefined };
      };
      const reading = await within(clusters.timeoutMs * 2, 'It', read()).catch(
        error => ({
          projects: [] as string[],
          health: undefined,
          failure: `The cluster ${cluster.name} cannot be read: ${messageOf(error)}`,
        }),
      );
      return { environment, cluster, ...reading };
    }),
  );
  const stagesOf = (project: string) =>
    readings
      .filter(({ projects, failure }) => failure || projects.includes(project))
      .map(({ environment, cluster, health, failure }): Stage => {
        const namespace = namespaceIn(environment, project);
        const seen = health?.get(namespace);
        const hidden = cluster.own.outage
          ? `The cluster ${cluster.name} cannot be read`
          : `You may not read this in ${namespace}`;
        return {
          environment: environment.name,
          cluster,
          namespace,
          running: seen?.running ?? [],
          whyUnread: kind =>
            failure ?? (seen?.facts.sees(kind) ? undefined : hidden),
        };
      });
  const names = [
    ...new Set(readings.flatMap(({ projects }) => projects)),
  ].sort();
  return {
    stages: new Map(names.map(name => [name, stagesOf(name)])),
    unread: [...new Set(readings.flatMap(({ failure }) => failure ?? []))],
  };
}
