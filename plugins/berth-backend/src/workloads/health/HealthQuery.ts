import { stringifyEntityRef, type Entity } from '@backstage/catalog-model';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import {
  kubernetesProxyPermission,
  type KubernetesRequestAuth,
} from '@backstage/plugin-kubernetes-common';
import { rankOf } from '@berth/health';
import { inBatches, KubeError, messageOf } from '@berth/kube';
import { PAAS } from '@berth/manifests';
import {
  workloadsReadPermission,
  type HealthReply,
} from '@berth/plugin-berth-common';
import type { Caller } from '../../platform/access/Caller';
import type { Cluster, Clusters } from '../../platform/clusters';
import type {
  ProjectFacts,
  VisibleProjects,
} from '../../platform/clusters/contributions';
import type { Settings } from '../../platform/config/settings';
import type { Syncs } from '../../platform/editing/Syncs';
import { problemOf } from '../problemOf';
import { searchOf, namesObjects, type SubjectRef } from '../searchOf';
import { admitSubject } from '../subjects';
import type { WorkloadsService } from '../WorkloadsService';
import type { Fleet, FleetServices } from './Fleet';
import { Lookout } from './Lookout';
import { hasMembers, membersOf, projectBehind } from './membersOf';
import { objectsHealth } from './objectsHealth';
import { combine, plain, type Outcome } from './outcomes';
import { quoteLogs } from './quoteLogs';
import { withSyncProblem } from './withSyncProblem';

export interface HealthServices extends FleetServices {
  catalog: CatalogService;
  clusters: Clusters;
  fleet: Fleet;
  settings: Settings;
  syncs: Syncs;
  workloads: WorkloadsService;
}

type InCluster = Outcome & { cluster: string };

const NOTHING = plain('unknown', 'Nothing of it was found in any cluster');
/** Entities that are read at once. */
const BATCH = 8;

/** One caller's question about one entity, or one thing in a cluster. */
export class HealthQuery {
  private readonly seen = new Map<string, Cluster>();

  constructor(
    private readonly services: HealthServices,
    private readonly caller: Caller,
    private readonly auth: KubernetesRequestAuth = {},
  ) {}

  async ofEntity(entityRef: string): Promise<HealthReply> {
    const { catalog, workloads } = this.services;
    const { credentials } = this.caller;
    const entity = await workloads.entityFor(credentials, entityRef);
    if (!hasMembers(entity)) return this.reply(await this.ofObjects(entity));

    const parts = namesObjects(entity) ? await this.ofObjects(entity) : [];
    const members: HealthReply['members'] = [];
    const entities = await membersOf(entity, catalog, credentials);
    await inBatches(entities, BATCH, async member => {
      const found = await this.ofMember(member);
      const { state, summary, problems } = combine(found) ?? NOTHING;
      members.push({
        entityRef: stringifyEntityRef(member),
        state,
        summary,
        problems,
      });
      parts.push(...found);
    });
    const ofEntities = combine(parts);
    const project = projectBehind(entity);
    if (project || entity.kind.toLowerCase() === 'group')
      for (const cluster of this.services.clusters.all)
        parts.push(
          ...(await this.ofProjects(cluster, projects =>
            project
              ? [projects.named(project) ?? []].flat()
              : projects.ownedBy(stringifyEntityRef(entity)),
          )),
        );
    members.sort(
      (a, b) => rankOf(a) - rankOf(b) || (a.entityRef < b.entityRef ? -1 : 1),
    );
    // An entity that is deployed nowhere says nothing of its System or its team.
    const reply = await this.reply(parts);
    // A project holds the same things again, and must not be counted beside them.
    const { summary } = ofEntities?.state === reply.state ? ofEntities : reply;
    return { ...reply, summary, members };
  }

  async ofSubject({
    cluster: name,
    ...subject
  }: SubjectRef & { cluster: string }): Promise<HealthReply> {
    const missing = new NotFoundError(
      `There is no ${subject.kind} ${JSON.stringify(subject.name)} that you may see`,
    );
    if (subject.kind === PAAS.kind && !subject.namespace) {
      const cluster = this.services.clusters.withSelfService(name);
      const found = await this.ofProjects(cluster, projects =>
        [projects.named(subject.name) ?? []].flat(),
      );
      if (found.length === 0) throw missing;
      return this.reply(found);
    }
    const cluster = await admitSubject(
      this.services,
      this.caller,
      name,
      subject,
    );
    const found = await this.inCluster(cluster, async () => {
      const lookout = await this.lookoutOn(cluster);
      const thing = (await lookout.assess(subject.namespace!))?.find(subject);
      // A page may ask a moment before the watch has brought what it created.
      if (!thing) return plain('unknown', 'Berth has not seen it yet');
      const { object } = thing.root;
      const sync = await this.services.syncs.of(cluster, object, this.caller);
      return withSyncProblem(thing, { cluster: name, object, sync });
    });
    return this.reply(found);
  }

  private async ofMember(member: Entity): Promise<InCluster[]> {
    const { access, settings } = this.services;
    const isHidden =
      settings.workloads?.entityPermission &&
      !(await access.permits(
        this.caller.credentials,
        workloadsReadPermission,
        stringifyEntityRef(member),
      ));
    const unknown = (why: string) => [
      { ...plain('unknown', why), cluster: '' },
    ];
    return isHidden
      ? unknown(`You lack the permission ${workloadsReadPermission.name} on it`)
      : this.ofObjects(member).catch(error => unknown(messageOf(error)));
  }

  private async ofObjects(about: Entity): Promise<InCluster[]> {
    const { workloads } = this.services;
    const {
      caller: { credentials },
      auth,
    } = this;
    const { items, located } = await workloads.start({
      about,
      credentials,
      auth,
      forHealth: true,
    });
    const found = await Promise.all(
      items.map(async (reading, at) => {
        const item = await reading;
        const cluster = located[at];
        if (!cluster)
          return [(await objectsHealth(item)) ?? []]
            .flat()
            .map(outcome => ({ ...outcome, cluster: item.cluster.name }));
        return this.inCluster(cluster, async () =>
          objectsHealth(
            item,
            workloads.isCached
              ? await this.lookoutOn(cluster, true)
              : undefined,
            searchOf(about).selector,
          ),
        );
      }),
    );
    return found.flat();
  }

  private ofProjects(
    cluster: Cluster,
    pick: (projects: VisibleProjects) => ProjectFacts[],
  ): Promise<InCluster[]> {
    const { fleet, projectsIn } = this.services;
    return this.inCluster(cluster, async () => {
      const projects = await projectsIn(cluster, this.caller);
      const picked = projects ? pick(projects) : [];
      return picked.length > 0
        ? combine(await fleet.ofProjects(cluster, this.caller, picked))
        : undefined;
    });
  }

  /** A cluster that cannot be read is unknown, and the others still answer. */
  private async inCluster(
    cluster: Cluster,
    read: () => Promise<Outcome | undefined>,
  ): Promise<InCluster[]> {
    this.seen.set(cluster.name, cluster);
    const outcome = await read().catch(error => {
      if (!(error instanceof KubeError || error instanceof NotAllowedError))
        throw error;
      return plain('unknown', problemOf(error).message);
    });
    return outcome ? [{ ...outcome, cluster: cluster.name }] : [];
  }

  private async lookoutOn(
    cluster: Cluster,
    throughEntity = false,
  ): Promise<Lookout> {
    const connection = await cluster.connection(this.auth);
    return new Lookout(this.services, {
      cluster,
      connection,
      caller: this.caller,
      throughEntity,
    });
  }

  private async reply(parts: InCluster[]): Promise<HealthReply> {
    const { access } = this.services;
    const { caller, auth } = this;
    const { state, summary, problems, addresses } = combine(parts) ?? NOTHING;
    const clusters = [...Map.groupBy(parts, ({ cluster }) => cluster)].flatMap(
      ([cluster, own]) => {
        const there = combine(own)!;
        return cluster
          ? { cluster, state: there.state, summary: there.summary }
          : [];
      },
    );
    const clientIn = async (name: string) => {
      await access.require(caller.credentials, kubernetesProxyPermission);
      const cluster = this.seen.get(name)!;
      if (caller.isNobodyIn(cluster)) throw new NotAllowedError();
      return (
        await access.callerOf(caller.credentials, { afresh: true })
      ).clientIn(cluster, auth);
    };
    return {
      state,
      summary,
      problems: await quoteLogs(problems, clientIn),
      addresses,
      clusters,
      members: [],
    };
  }
}
