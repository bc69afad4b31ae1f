import { setImmediate } from 'node:timers/promises';
import type {
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import {
  hasStatus,
  KubeError,
  messageOf,
  refOf,
  type Kind,
  type Live,
} from '@berth/kube';
import {
  APP,
  chunksOf,
  DEPLOYABLES,
  PAAS,
  type HealthStatus,
  type Resource,
} from '@berth/manifests';
import type { Health } from '@berth/plugin-berth-common';
import type { Cluster } from '../../platform/clusters';
import { repeat } from '../../platform/repeat';
import type { HealthServices } from './HealthQuery';
import { Lookout } from './Lookout';
import { plain } from './outcomes';

type Reporting = Live<Resource<unknown, { health?: HealthStatus }>>;

const KINDS_OF = {
  applications: DEPLOYABLES,
  layeredConfig: [APP],
  paas: [PAAS],
};
const STATES = {
  healthy: 'Healthy',
  progressing: 'Progressing',
  degraded: 'Degraded',
  suspended: 'Suspended',
  unknown: 'Unknown',
} as const;
/** A kind that is not listed after this long is taken to be unreadable. */
const CATCH_UP_MS = 60_000;
const REFRESH_SECONDS = 2;
const PROJECTS_PER_TURN = 200;
const MAX_REASON = 256;

/** Keeps `status.health` of one cluster's resources equal to their health, in the replica that leads. */
class HealthColumn {
  private behindSince?: number;

  constructor(
    private readonly services: HealthServices & { logger: LoggerService },
    private readonly cluster: Cluster,
  ) {}

  /** While the cluster is out of reach, the status stays as it is. */
  async refresh(): Promise<void> {
    if (!this.cluster.controllers.isLeader) return;
    await this.refreshAll().catch(error => {
      this.behindSince = undefined;
      if (!(error instanceof KubeError) || hasStatus(error, 403)) throw error;
      this.services.logger.debug(`Health is not written: ${messageOf(error)}`);
    });
  }

  private async refreshAll(): Promise<void> {
    const { cluster, services } = this;
    const inNamespaces = [
      ...(await this.resourcesOf('applications')),
      ...(await this.resourcesOf('layeredConfig')),
    ];
    const paases = await this.resourcesOf('paas');
    if (inNamespaces.length + paases.length === 0) return;

    const lookout = new Lookout(services, { cluster });
    const assessments = await lookout.assessAll();
    const now = performance.now();
    this.behindSince = lookout.isCatchingUp
      ? (this.behindSince ?? now)
      : undefined;
    if (this.behindSince && now < this.behindSince + CATCH_UP_MS) return;

    const byName = new Map(assessments.map(each => [each.namespace, each]));
    const [why = 'Berth does not watch its namespace'] = lookout.unread;
    for (const resource of inNamespaces) {
      const { namespace, uid, resourceVersion } = resource.metadata;
      const assessment = byName.get(namespace!);
      const judged = assessment?.facts.inventory.get(uid);
      if (!assessment) await this.write(resource, plain('unknown', why));
      // An assessment may lag, and what it says of an earlier version waits for the next.
      else if (
        (judged?.object as Live | undefined)?.metadata.resourceVersion ===
        resourceVersion
      )
        await this.write(resource, assessment.thingOf(judged!)!);
    }

    const projects = await services.projectsIn(cluster);
    if (!projects) return;
    for (const some of chunksOf(paases, PROJECTS_PER_TURN)) {
      await setImmediate();
      const facts = some.flatMap(
        ({ metadata }) => projects.named(metadata.name) ?? [],
      );
      const found = await services.fleet.ofProjects(cluster, undefined, facts);
      for (const [index, { object }] of facts.entries())
        await this.write(object as Reporting, found[index]);
    }
  }

  /** Those that an active controller of this install reports on. It gives each its first `health`. */
  private async resourcesOf(
    controller: keyof typeof KINDS_OF,
  ): Promise<Reporting[]> {
    const { cache } = this.cluster;
    const { mode, selector } = this.cluster.brakesOf(controller) ?? {};
    if (mode !== 'active') return [];
    const lists = await Promise.all(
      KINDS_OF[controller].map((kind: Kind) =>
        cache.list<Reporting>(kind, { selector }),
      ),
    );
    return lists.flat().filter(({ status }) => status?.health);
  }

  private async write(resource: Reporting, health: Health): Promise<void> {
    const { client, cache, controllers } = this.cluster;
    const state = STATES[health.state];
    // The other summaries count pods, and would cost a write for each.
    const reason = ['Degraded', 'Unknown'].includes(state)
      ? reasonOf(health).slice(0, MAX_REASON).toWellFormed()
      : undefined;
    const stored = resource.status?.health;
    if (stored?.state === state && stored.reason === reason) return;
    if (!controllers.isLeader || resource.metadata.deletionTimestamp) return;
    const body = {
      metadata: { resourceVersion: resource.metadata.resourceVersion },
      status: { health: { state, reason: reason ?? null } },
    };
    try {
      cache.record(
        await client.patch(
          refOf(resource),
          { type: 'merge', body },
          { subresource: 'status', fieldManager: cache.fieldManager },
        ),
      );
    } catch (error) {
      // One that has changed is judged again, and one that is refused must not hold up the rest.
      if (!hasStatus(error, 400, 404, 409, 422)) throw error;
    }
  }
}

export async function keepHealthColumns(
  services: HealthServices & {
    logger: LoggerService;
    scheduler: SchedulerService;
  },
): Promise<void> {
  for (const cluster of services.clusters.all) {
    if (!cluster.switchedOn) continue;
    const column = new HealthColumn(services, cluster);
    const id = `write-health-${cluster.name}`;
    await repeat(services.scheduler, id, REFRESH_SECONDS, () =>
      column.refresh(),
    );
  }
}

/** A title quotes no event or log, which a reader of the status may not be allowed. */
function reasonOf({ summary, problems: [worst] }: Health): string {
  return worst?.level === 'broken' ? worst.title : summary;
}
