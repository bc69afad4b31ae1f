import type { ObjectToFetch } from '@backstage/plugin-kubernetes-node';
import {
  hasStatus,
  type ApiResource,
  type Informer,
  type KubeClient,
  type KubeObject,
  type Live,
  type Query,
} from '@berth/kube';
import type { WorkloadsProblem } from '@berth/plugin-berth-common';
import type { Cluster, Connection } from '../platform/clusters';
import { within } from '../platform/caching/within';
import { remembered } from '../platform/remembered';
import { apiVersionOf } from './objectTypes';
import { POD_METRICS } from './podMetrics';
import { problemOf, type Attempt } from './problemOf';
import { Refusals } from './Refusals';

/** How long a watch outlives its last viewer. */
const IDLE_MS = { shared: 10 * 60_000, perUser: 60_000 };
const METRICS = { idleMs: 30_000, pollMs: 15_000 };

/** When each informer was first waited for. One that has used up a deadline is not waited for again. */
const firstWanted = new WeakMap<Informer, number>();
/** What discovery last said, which still holds while the cluster is out of reach. */
const lastResources = new WeakMap<Connection, Map<string, ApiResource>>();

/** Reads one cluster for one reply. It never waits past the deadline, and turns faults into problems. */
export class ObjectSource {
  /** The informers that the answer came from. */
  readonly informers = new Set<Informer>();
  /** Present if some of the answer is old. */
  staleForMs?: number;
  private readonly problems = new Map<string, WorkloadsProblem>();
  private readonly refusals: Refusals;
  private readonly endsAt: number;

  constructor(
    private readonly connection: Connection,
    private readonly options: {
      cluster: Cluster;
      timeoutMs: number;
      startedAt: number;
    },
  ) {
    this.endsAt = options.startedAt + options.timeoutMs;
    this.refusals = new Refusals(
      `name the entity's namespace in the annotation backstage.io/kubernetes-namespace, or have an administrator list the namespaces in berth.clusters.${options.cluster.name}.namespaces`,
    );
  }

  /** Gives up a little before the deadline, so that a reply that waited for it knows the cause. */
  checkReach(): void {
    void this.connection.checkReach(Math.floor(this.options.timeoutMs * 0.9));
  }

  get outage(): Error | undefined {
    return this.connection.outage;
  }

  /** A cluster that is out of reach fails everything in the same way, and that is said once. */
  get errors(): WorkloadsProblem[] {
    return this.outage
      ? [problemOf(this.outage)]
      : [...this.problems.values(), ...this.refusals.problems()];
  }

  report(problem: WorkloadsProblem): void {
    this.problems.set(
      problem.errorType === 'FETCH_ERROR' ? '' : problem.message,
      problem,
    );
  }

  markStale(ageMs: number): void {
    this.staleForMs = Math.max(this.staleForMs ?? 0, Math.round(ageMs));
  }

  /** Runs a call to the cluster. `undefined` means that it failed, and has been reported. */
  async attempt<T>(
    attempt: Attempt | undefined,
    call: () => Promise<T>,
  ): Promise<T | undefined> {
    return this.outage ? undefined : this.inTime(call, attempt);
  }

  /** Like `attempt`, also for a cluster that is out of Berth's reach. */
  async inTime<T>(
    call: () => Promise<T>,
    attempt?: Attempt,
  ): Promise<T | undefined> {
    try {
      return await within(
        this.endsAt - performance.now(),
        'The cluster',
        call(),
      );
    } catch (error) {
      this.failed(error, attempt);
      return undefined;
    }
  }

  /** `undefined` if the cluster does not serve the kind, which is no fault. */
  async resourceOf(type: ObjectToFetch): Promise<ApiResource | undefined> {
    const wanted = { apiVersion: apiVersionOf(type), plural: type.plural };
    const key = `${wanted.apiVersion} ${wanted.plural}`;
    const known = remembered(lastResources, this.connection, () => new Map());
    const resource =
      known.get(key) ??
      (await this.attempt({ type }, () =>
        this.connection.client.discovery.find(wanted),
      ));
    if (resource) known.set(key, resource);
    return resource;
  }

  /** From the watch cache. No namespaces means all. `undefined` if nothing could be read. */
  async cached(
    type: ObjectToFetch,
    namespaces: string[],
    queries: Query[],
  ): Promise<KubeObject[] | undefined> {
    const { perUser, settings } = this.options.cluster;
    const resource = await this.resourceOf(type);
    if (!resource) return undefined;
    // Viewers share one watch on the whole kind, unless the credential has only some namespaces.
    let shared: Informer | undefined;
    if (!perUser && !settings.namespaces && type !== POD_METRICS) {
      shared = await this.informer(type, resource);
      if (
        hasStatus(shared.status().error, 403) &&
        resource.namespaced &&
        namespaces.length > 0
      )
        shared = undefined;
    }
    // A user's watch is theirs alone, so it asks for no more than it needs.
    const labelSelector =
      perUser && queries.length === 1
        ? queries[0].selector?.toString()
        : undefined;
    return inEachScope(resource, namespaces, async namespace => {
      const informer =
        shared ??
        (await this.informer(type, resource, namespace, labelSelector));
      if (!this.isReadable(informer, type)) return undefined;
      if (resource.namespaced)
        this.refusals.succeeded({ type, namespace, asCaller: perUser });
      return queries.flatMap(query => informer.list({ ...query, namespace }));
    });
  }

  /** With the content that the watch leaves out of ConfigMaps. One that cannot be read is reported and left out. */
  async whole(objects: KubeObject[]): Promise<KubeObject[]> {
    const { cache } = this.connection;
    const live = objects as Live[];
    const held = live.flatMap(object => cache.held(object) ?? []);
    if (held.length === live.length) return held;
    return (await this.attempt(undefined, () => cache.whole(live))) ?? held;
  }

  /** Straight from the API server, for what must not be cached or watched. */
  async listed(
    type: ObjectToFetch,
    namespaces: string[],
    request: {
      client(): Promise<KubeClient>;
      labelSelector?: string;
      asCaller: boolean;
    },
  ): Promise<KubeObject[] | undefined> {
    const { labelSelector, asCaller } = request;
    const resource = await this.resourceOf(type);
    if (!resource) return undefined;
    return inEachScope(resource, namespaces, async namespace => {
      const attempt = { type, namespace, asCaller };
      const list = await this.attempt(attempt, async () =>
        (await request.client()).list(resource, { namespace, labelSelector }),
      );
      if (list && resource.namespaced) this.refusals.succeeded(attempt);
      return list?.items;
    });
  }

  private failed(error: unknown, attempt?: Attempt): void {
    if (attempt && hasStatus(error, 403)) this.refusals.add(attempt);
    else this.report(problemOf(error, attempt));
  }

  private async informer(
    type: ObjectToFetch,
    { apiVersion, kind }: ApiResource,
    namespace?: string,
    labelSelector?: string,
  ): Promise<Informer> {
    const {
      cluster: { perUser },
      timeoutMs,
    } = this.options;
    const keeping =
      type === POD_METRICS
        ? METRICS
        : { idleMs: perUser ? IDLE_MS.perUser : IDLE_MS.shared };
    const informer = this.connection.cache.informer(
      { apiVersion, kind, namespace, labelSelector },
      keeping,
    );
    this.informers.add(informer);
    if (informer.status().state === 'starting' && !this.outage) {
      const since = remembered(firstWanted, informer, () => performance.now());
      const waitMs =
        Math.min(this.endsAt, since + timeoutMs) - performance.now();
      if (waitMs > 0) await informer.settled(waitMs);
    }
    return informer;
  }

  private isReadable(informer: Informer, type: ObjectToFetch): boolean {
    const { inSync, ageMs, error } = informer.status();
    if (inSync && !this.outage) return true;
    const { perUser } = this.options.cluster;
    const cause =
      this.outage ??
      error ??
      new Error(`The cluster has not listed its ${type.plural} yet`);
    // An expired watch is mended by the next list.
    if (!hasStatus(cause, 410))
      this.failed(cause, {
        type,
        namespace: informer.scope.namespace,
        asCaller: perUser,
      });
    // A right that was withdrawn takes the old objects with it.
    if (
      ageMs === undefined ||
      hasStatus(error, 403) ||
      (perUser && hasStatus(cause, 401))
    )
      return false;
    if (type !== POD_METRICS && !hasStatus(cause, 410))
      this.markStale(
        inSync ? Math.min(ageMs, this.connection.silentForMs) : ageMs,
      );
    return true;
  }
}

/** No namespaces means all. `undefined` if none could be read. */
async function inEachScope(
  { namespaced }: ApiResource,
  namespaces: string[],
  read: (namespace?: string) => Promise<KubeObject[] | undefined>,
): Promise<KubeObject[] | undefined> {
  const scopes = namespaced && namespaces.length > 0 ? namespaces : [undefined];
  const lists = await Promise.all(scopes.map(read));
  return lists.some(Boolean) ? lists.flatMap(list => list ?? []) : undefined;
}
