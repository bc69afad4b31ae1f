import { hash } from 'node:crypto';
import type {
  BackstageCredentials,
  LoggerService,
} from '@backstage/backend-plugin-api';
import { RELATION_PARENT_OF } from '@backstage/catalog-model';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import {
  describeRef,
  groupOf,
  KubeError,
  messageOf,
  type ObjectRef,
} from '@berth/kube';
import type { HealthItem } from '@berth/plugin-berth-common';
import type { Cluster } from '../../../platform/clusters';
import { remembered } from '../../../platform/remembered';
import type { HealthServices } from '../HealthQuery';
import { Course } from './Course';
import type { Incident, Ledger, Listener } from './Ledger';
import { lookAt } from './lookAt';
import { noticeOf } from './noticeOf';
import { Owners } from './Owners';

export interface IncidentServices extends HealthServices {
  logger: LoggerService;
  notifications: NotificationService;
}

interface Followed {
  object: ObjectRef;
  course: Course;
  /** Whether the ledger has had an incident of it. */
  wasOpen?: boolean;
  /** Nobody could be told. Before this, owners are not looked for again. */
  restsUntil?: number;
  /** Since then, it may be a part of something that is told of by itself. */
  doubtedSince?: number;
}

/** A replica that dies while it tells leaves the rest to another after this. */
const CLAIM_MS = 5 * 60_000;
/** A kind that is not back in sync after this long no longer holds back the news. */
const DOUBT_MS = 5 * 60_000;
const NOUNS: Record<string, string | undefined> = {
  HelmApp: 'Helm app',
  HelmRelease: 'HelmRelease',
  Project: 'Project',
};

/** Follows what is degraded in one cluster, and tells its owners. Every replica does, and the ledger lets one speak. */
export class Incidents {
  private readonly followed = new Map<string, Followed>();

  constructor(
    private readonly services: IncidentServices,
    private readonly cluster: Cluster,
    private readonly ledger: Ledger,
    private readonly delayMs: number,
  ) {}

  async check(credentials: BackstageCredentials): Promise<void> {
    try {
      await this.follow(new Owners(this.services, this.cluster, credentials));
    } catch (error) {
      // Time in which nothing was seen does not count toward a recovery.
      for (const { course } of this.followed.values())
        course.after('unsure', performance.now());
      // The cache logs an outage itself.
      if (!(error instanceof KubeError))
        this.warn('Cannot follow health', error);
    }
    for (const incident of await this.ledger.of(this.cluster.name))
      await this.tell(incident, credentials).catch(error =>
        this.warn(`Cannot tell of ${describeRef(incident.object)}`, error),
      );
  }

  private async follow(owners: Owners): Promise<void> {
    const { cluster, followed, ledger, services } = this;
    const { items } = await services.fleet.list(cluster, undefined, {
      state: 'degraded',
    });
    const degraded = new Map(items.map(item => [idOf(item), item]));
    const open = new Map(
      (await ledger.of(cluster.name)).map(each => [each.id, each]),
    );
    // Another replica has ended it, and its next incident gets the whole wait.
    for (const [id, { wasOpen }] of followed)
      if (wasOpen && !open.has(id)) followed.delete(id);
    for (const [id, { object }] of [...degraded, ...open])
      remembered(followed, id, () => ({
        object,
        course: new Course(this.delayMs),
      }));

    for (const [id, thing] of followed) {
      const [item, incident] = [degraded.get(id), open.get(id)];
      const sign = item
        ? 'degraded'
        : (await lookAt(services, { cluster }, thing.object)).sign;
      const outcome = thing.course.after(sign, performance.now());
      thing.wasOpen = Boolean(incident);
      if (outcome === 'degraded') {
        if (item && !incident) await this.open(item, thing, owners);
      } else if (outcome) {
        if (incident) await this.end(incident, outcome, owners);
        else followed.delete(id);
      }
    }
  }

  private async open(item: HealthItem, thing: Followed, owners: Owners) {
    if (performance.now() < (thing.restsUntil ?? 0)) return;
    const { cluster, object, type } = item;
    const look = await lookAt(this.services, { cluster: this.cluster }, object);
    if (look.sign !== 'degraded') return;
    if (look.mayBePart) {
      thing.doubtedSince ??= performance.now();
      if (performance.now() < thing.doubtedSince + DOUBT_MS) return;
    }
    const listeners = await owners.of(item).catch(error => {
      this.warn(`Cannot find the owner of ${describeRef(object)}`, error);
      return [];
    });
    if (listeners.length === 0) {
      thing.restsUntil = performance.now() + this.delayMs;
      return;
    }
    await this.ledger.add({
      id: idOf(item),
      cluster,
      object,
      noun: NOUNS[type] ?? object.kind,
      openedAt: this.ledger.isShared ? Date.now() : undefined,
      news: 'degraded',
      listeners,
      untold: listeners.map(({ owner }) => owner),
    });
  }

  /** What was deleted has not recovered, and whoever deleted it knows. */
  private async end(
    incident: Incident,
    outcome: 'recovered' | 'gone',
    owners: Owners,
  ): Promise<void> {
    if (incident.news === 'recovered' || isClaimed(incident)) return;
    const untold: string[] = [];
    for (const listener of outcome === 'gone' ? [] : incident.listeners) {
      if (incident.untold.includes(listener.owner)) continue;
      const { sign } = await owners.lookAs(listener, incident.object);
      if (sign !== 'gone') untold.push(listener.owner);
    }
    await this.ledger.replace(
      incident,
      untold.length > 0
        ? { ...incident, news: 'recovered', untold }
        : undefined,
    );
  }

  /** Whom it could not reach, the next round tries again. */
  private async tell(incident: Incident, credentials: BackstageCredentials) {
    if (incident.untold.length === 0 || isClaimed(incident)) return;
    const claimed = { ...incident, claimedUntil: Date.now() + CLAIM_MS };
    if (!(await this.ledger.replace(incident, claimed))) return;
    const untold = new Set(incident.untold);
    try {
      for (const listener of incident.listeners) {
        if (!untold.has(listener.owner)) continue;
        await this.send(incident, listener, credentials);
        untold.delete(listener.owner);
      }
    } finally {
      const isOver = incident.news === 'recovered' && untold.size === 0;
      await this.ledger.replace(
        claimed,
        isOver ? undefined : { ...incident, untold: [...untold] },
      );
    }
  }

  private async send(
    incident: Incident,
    listener: Listener,
    credentials: BackstageCredentials,
  ): Promise<void> {
    const { catalog, notifications } = this.services;
    const owner = await catalog.getEntityByRef(listener.owner, { credentials });
    await notifications.send({
      recipients: {
        type: 'entity',
        entityRef: listener.owner,
        // Backstage would tell the groups below it too, whose members do not have its rights.
        excludeEntityRef: (owner?.relations ?? [])
          .filter(({ type }) => type === RELATION_PARENT_OF)
          .map(({ targetRef }) => targetRef),
      },
      payload: noticeOf(incident, listener),
    });
  }

  private warn(what: string, error: unknown): void {
    this.services.logger.warn(`${what}: ${messageOf(error)}`, {
      cluster: this.cluster.name,
    });
  }
}

/** By name, so that deleting a thing and making it again does not start another incident. */
function idOf({ cluster, object }: HealthItem): string {
  const name = [cluster, groupOf(object.apiVersion), describeRef(object)];
  return hash('sha256', JSON.stringify(name));
}

function isClaimed({ claimedUntil = 0 }: Incident): boolean {
  return Date.now() < claimedUntil;
}
