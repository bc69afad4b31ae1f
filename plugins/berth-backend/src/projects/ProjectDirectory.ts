import type { LoggerService } from '@backstage/backend-plugin-api';
import { controllerOf, type Live } from '@berth/kube';
import { KINDS, PAAS, type Paas } from '@berth/manifests';
import { projectReadPermission } from '@berth/plugin-berth-common';
import type { Access } from '../platform/access/Access';
import type { Caller } from '../platform/access/Caller';
import { TermIndex } from '../platform/caching/TermIndex';
import type { Cluster, Clusters } from '../platform/clusters';
import type { VisibleProjects } from '../platform/clusters/contributions';
import { remembered } from '../platform/remembered';
import { projectFacts, projectFindings, teamOf } from './projectHealth';
import { readPool } from './routes/readPool';
import { readProjectSettings, type ProjectSettings } from './routes/settings';
import { sightOf } from './routes/sightOf';

/** The projects of each cluster, for who asks about many at once. */
export class ProjectDirectory {
  /** Of the clusters with self-service. */
  readonly settings: Map<Cluster, ProjectSettings>;
  private readonly indexes = new WeakMap<Cluster, TermIndex<Paas>>();

  constructor(
    private readonly services: {
      access: Access;
      clusters: Clusters;
      logger: LoggerService;
    },
  ) {
    this.settings = new Map(
      services.clusters.all
        .filter(cluster => cluster.settings.selfService)
        .map(cluster => [
          cluster,
          readProjectSettings(cluster, services.logger),
        ]),
    );
  }

  async visibleTo(
    cluster: Cluster,
    caller?: Caller,
  ): Promise<VisibleProjects | undefined> {
    const settings = this.settings.get(cluster);
    if (!settings && !cluster.brakesOf('paas')) return undefined;
    const { cache } = cluster;
    const [paases, namespaces, mayRead] = await Promise.all([
      cache.informer<Paas>(PAAS).synced(),
      cache.informer(KINDS.namespace).synced(),
      !caller ||
        this.services.access.permits(caller.credentials, projectReadPermission),
    ]);
    const sees = caller
      ? await sightOf(caller, cluster, settings?.approvers ?? [])
      : () => true;
    const index = remembered(
      this.indexes,
      cluster,
      () => new TermIndex<Paas>(paas => termsOf(paas, cluster)),
    );
    const visible = (all: Live<Paas>[]) => (mayRead ? all.filter(sees) : []);
    const factsOf = (all: Live<Paas>[]) =>
      visible(all).map(paas => projectFacts(paas, cluster, namespaces));
    return {
      around(namespace) {
        const home = namespaces.get(namespace);
        const owner = home && controllerOf(home);
        const paas = owner && paases.get(owner.name);
        return paas && paas.metadata.uid === owner.uid
          ? { project: owner.name, team: teamOf(paas, cluster) }
          : undefined;
      },
      named: name => factsOf([paases.get(name) ?? []].flat())[0],
      ownedBy: team => factsOf(index.find(paases, `team ${team}`)),
      withFindings: () =>
        factsOf(index.find(paases, 'findings')).filter(
          ({ findings }) => findings.length > 0,
        ),
      async budgets() {
        const pools = new Map<string, ReturnType<typeof readPool>>();
        const found = [];
        for (const { metadata, status } of visible(
          index.find(paases, 'in use'),
        )) {
          for (const own of status!.budgets!) {
            // A project's part of a pool grows on demand, so only the whole can run out.
            const budget = own.pooled
              ? await remembered(pools, own.name, () => readPool(own, cache))
              : own;
            if (budget)
              found.push({
                project: metadata.name,
                hard: budget.allowed,
                used: budget.used,
              });
          }
        }
        return found;
      },
    };
  }
}

function termsOf(paas: Live<Paas>, cluster: Cluster): string[] {
  return [
    `team ${teamOf(paas, cluster)}`,
    // One that no controller has answered becomes a finding with time.
    ...(!paas.status || projectFindings(paas).findings.length > 0
      ? ['findings']
      : []),
    ...(paas.status?.budgets?.length ? ['in use'] : []),
  ];
}
