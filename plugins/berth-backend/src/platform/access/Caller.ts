import type {
  BackstageCredentials,
  BackstageUserInfo,
} from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import type { KubernetesRequestAuth } from '@backstage/plugin-kubernetes-common';
import type {
  Identity,
  Informer,
  KubeClient,
  KubeObject,
  Live,
} from '@berth/kube';
import type { Cluster } from '../clusters';
import { namespacesOf } from '../namespacesOf';
import { remembered } from '../remembered';
import { actingAs } from './actingAs';
import { clusterIdentity, serviceIdentity, type Names } from './identity';
import type { Right } from './Right';
import { UserRights, type Among } from './UserRights';

type RightsByCluster = WeakMap<Cluster, UserRights | undefined>;

/** A user's details are reused for some seconds, and so is what follows from them. */
const rightsOfUsers = new WeakMap<BackstageUserInfo, RightsByCluster>();

/** So many namespaces are simply asked about, with no look at the bindings. */
const FEW = 4;

/** Who sent a request: a user, or a service, which only reads unless config maps it to a cluster user. */
export class Caller {
  private readonly rights: RightsByCluster;

  constructor(
    readonly credentials: BackstageCredentials,
    private readonly user: BackstageUserInfo | undefined,
  ) {
    this.rights = user
      ? remembered(rightsOfUsers, user, () => new WeakMap())
      : new WeakMap();
  }

  /** Throws for a service that is nobody in the cluster. */
  namesIn(cluster: Cluster): Names {
    const names = this.findNames(cluster);
    if (!names)
      throw new NotAllowedError(
        'A service token cannot act in a cluster; use the token of a user',
      );
    return names;
  }

  /** For `client.as`. Throws like `namesIn`, and a call fails if Berth may not act for the caller. */
  identityIn(cluster: Cluster): () => Promise<Identity> {
    const names = this.namesIn(cluster);
    return async () => {
      const { identity, refusal } = await actingAs(cluster, names);
      if (refusal) throw new NotAllowedError(refusal);
      return identity;
    };
  }

  /** Why Berth may not act for the caller, whatever their rights. Then `may` allows only reads from the cache. */
  async refusalIn(cluster: Cluster): Promise<string | undefined> {
    const names = this.findNames(cluster);
    return names && (await actingAs(cluster, names)).refusal;
  }

  /** Whether it is a service that config maps to no user of the cluster. */
  isNobodyIn(cluster: Cluster): boolean {
    return !this.user && !this.findNames(cluster);
  }

  /** Throws if the cluster cannot say. Not for writes, which the cluster checks itself. */
  async may(cluster: Cluster, right: Right): Promise<boolean> {
    return this.rightsIn(cluster)?.round.review(right) ?? servicesMay(right);
  }

  /**
   * Like `may` for each right, in one namespace or else in all, at the cost of about one.
   * A kind that the cluster does not serve is refused. Pass the same array each time, and
   * do not change the answer: it is reused for that array.
   */
  async mayEach(
    cluster: Cluster,
    rights: readonly Right[],
    namespace?: string,
  ): Promise<boolean[]> {
    return (
      this.rightsIn(cluster)?.round.decideEach(rights, namespace) ??
      rights.map(servicesMay)
    );
  }

  /** Like `may`, by what the cluster said before it went out of reach. */
  mightHave(cluster: Cluster, right: Right): boolean {
    const rights = this.rightsIn(cluster);
    if (!rights) return servicesMay(right);
    return (
      rights.wasGranted(right) ||
      rights.wasGranted({ ...right, namespace: undefined })
    );
  }

  /** Acts as the caller: with their token, or by impersonation. On a cluster with neither, it is Berth's own. */
  async clientIn(
    cluster: Cluster,
    auth: KubernetesRequestAuth,
  ): Promise<KubeClient> {
    const { client } = await cluster.connection(auth);
    return cluster.switchedOn && !cluster.perUser
      ? client.as(this.identityIn(cluster))
      : client;
  }

  /** Those of the namespaces in which the caller has the right. */
  async namespacesWith(
    cluster: Cluster,
    right: Right,
    namespaces: Iterable<string | undefined>,
  ): Promise<Set<string | undefined>> {
    const wanted = new Set(namespaces);
    if (wanted.size === 0) return wanted;
    const all = () => [...wanted].filter(name => name !== undefined);
    const allowed = await this.where(cluster, right, {
      has: name => wanted.has(name),
      all,
      areFew: wanted.size <= FEW,
    });
    return allowed === 'everywhere' ? wanted : new Set(allowed);
  }

  /** What the ways to list stand on. It costs reviews by what the caller can see, not by the size of `among`. */
  async where(
    cluster: Cluster,
    right: Right,
    among: Among,
  ): Promise<string[] | 'everywhere'> {
    const rights = this.rightsIn(cluster);
    if (!rights) return servicesMay(right) ? 'everywhere' : [];
    return rights.where(right, among);
  }

  /** What the caller may list of the informer's objects, without a look at the others. */
  async visibleIn<T extends KubeObject>(
    cluster: Cluster,
    informer: Informer<T>,
  ): Promise<Live<T>[]> {
    this.findNames(cluster);
    if ((await informer.synced()).status().state === 'absent') return [];
    const { apiVersion, kind } = informer.scope;
    const inside = (namespace: string) => informer.list({ namespace });
    const allowed = await this.where(
      cluster,
      { apiVersion, kind, verb: 'list' },
      {
        has: name => inside(name).length > 0,
        all: () => namespacesOf(informer.list()),
      },
    );
    return allowed === 'everywhere' ? informer.list() : allowed.flatMap(inside);
  }

  /** Those of the objects whose kind the caller may list in their namespace. */
  async visibleAmong<T extends KubeObject>(
    cluster: Cluster,
    objects: T[],
  ): Promise<T[]> {
    // A user who has no name in the cluster is told so, even if there is nothing to see.
    this.findNames(cluster);
    const allowed = new Map<string, Set<string | undefined>>();
    await Promise.all(
      [...Map.groupBy(objects, ({ kind }) => kind)].map(
        async ([kind, same]) => {
          const right = { apiVersion: same[0].apiVersion, kind, verb: 'list' };
          const places = same.map(({ metadata }) => metadata.namespace);
          allowed.set(kind, await this.namespacesWith(cluster, right, places));
        },
      ),
    );
    return objects.filter(({ kind, metadata }) =>
      allowed.get(kind)!.has(metadata.namespace),
    );
  }

  /** `undefined` for a service that is nobody in the cluster. */
  findNames(cluster: Cluster): Names | undefined {
    return this.rightsIn(cluster)?.names;
  }

  private rightsIn(cluster: Cluster): UserRights | undefined {
    return remembered<Cluster, UserRights | undefined>(
      this.rights,
      cluster,
      () => {
        const { identity: mapping } = cluster.settings;
        const { subject = '' } = this.credentials.principal as {
          subject?: string;
        };
        const names = this.user
          ? clusterIdentity(this.user, mapping)
          : serviceIdentity(subject, mapping);
        return names && UserRights.of(cluster, names);
      },
    );
  }
}

function servicesMay(right: Right): boolean {
  return right.verb === 'list' && right.kind !== 'Secret';
}
