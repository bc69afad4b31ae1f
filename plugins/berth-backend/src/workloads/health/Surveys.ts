import { hasStatus, NotSyncedError } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import { LRUCache } from 'lru-cache';
import type { Cluster, Connection } from '../../platform/clusters';
import type { HealthSource } from '../../platform/clusters/contributions';
import { remembered } from '../../platform/remembered';
import { Survey } from './Survey';

/** How long a watch outlives its last viewer. */
const IDLE_MS = { shared: 10 * 60_000, perUser: 60_000 };

/** Finds the survey that covers a namespace. Viewers share one of the whole cluster, where Berth may watch that. */
export class Surveys {
  private readonly byConnection = new WeakMap<
    Connection,
    LRUCache<string, Survey>
  >();

  constructor(
    private readonly sources: HealthSource[],
    readonly timeoutMs: number,
  ) {}

  /** `undefined` if the credential has only some namespaces. Throws if the cluster is out of reach. */
  async whole(
    cluster: Cluster,
    connection: Connection,
  ): Promise<Survey | undefined> {
    connection.checkReach(Math.floor(this.timeoutMs * 0.9));
    if (connection.outage) throw connection.outage;
    if (connection !== cluster.own || cluster.settings.namespaces)
      return undefined;
    const pods = connection.cache.informer(KINDS.pod, {
      idleMs: IDLE_MS.shared,
    });
    const { error } = await pods.settled(this.timeoutMs);
    return hasStatus(error, 403) ? undefined : this.of(cluster, connection);
  }

  /** Throws unless its pods can be read. */
  async of(
    cluster: Cluster,
    connection: Connection,
    namespace?: string,
  ): Promise<Survey> {
    const idleMs =
      connection === cluster.own ? IDLE_MS.shared : IDLE_MS.perUser;
    const surveys = remembered(
      this.byConnection,
      connection,
      () =>
        new LRUCache({
          ttl: idleMs * 2,
          ttlAutopurge: true,
          updateAgeOnGet: true,
        }),
    );
    const survey = remembered(
      surveys,
      namespace ?? '',
      () =>
        new Survey(
          cluster.name,
          { connection, namespace, idleMs, timeoutMs: this.timeoutMs },
          async () =>
            (
              await Promise.all(this.sources.map(source => source(cluster)))
            ).flat(),
        ),
    );
    await survey.renew();
    const pods = survey.watches.unreadable.find(
      ({ place }) => place === 'pods',
    );
    if (pods)
      throw (
        connection.outage ??
        pods.error ??
        new NotSyncedError('The cluster has not listed its pods yet')
      );
    return survey;
  }
}
