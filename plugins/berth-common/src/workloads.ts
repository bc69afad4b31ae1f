import type {
  ClusterObjects,
  KubernetesFetchError,
} from '@backstage/plugin-kubernetes-common';

/** Something that could not be read. `message` is one line for people. @public */
export type WorkloadsProblem = KubernetesFetchError & { message: string };

/** One cluster's part of a workloads reply: the stock shape, with more fields. @public */
export interface ClusterWorkloads extends ClusterObjects {
  errors: WorkloadsProblem[];
  /** Present when the cluster is out of touch: the age of the oldest objects shown. */
  staleForMs?: number;
}

/** What was looked for, which explains an empty result. @public */
export interface WorkloadsSearch {
  labelSelector: string;
  /** Empty means all. */
  namespaces: string[];
  clusters: string[];
}

/** The reply of `POST /resources/workloads/query`. @public */
export interface WorkloadsResponse {
  items: ClusterWorkloads[];
  searched: WorkloadsSearch;
}

/** What a pod's containers use together: cores, and bytes. @public */
export interface PodUsage {
  cpu: number;
  memory: number;
}

/**
 * What changed in one cluster since its last message on this stream. The first
 * message of a cluster holds all of its objects, and comes even if it has none.
 *
 * @public
 */
export interface ClusterUpdate {
  type: 'cluster';
  cluster: ClusterWorkloads['cluster'];
  /** New and changed objects, each with `apiVersion`, `kind` and `metadata.uid`. `type` is as in `resources`. */
  changed: { type: string; object: object }[];
  /** The UIDs of the objects that are gone. */
  removed: string[];
  /** These three replace their earlier values. */
  errors: WorkloadsProblem[];
  staleForMs?: number;
  /** By pod UID. Absent if it has not changed. */
  usage?: Record<string, PodUsage>;
}

/**
 * One line of `POST /resources/workloads/stream`, whose body is that of the
 * query. `searched` comes first, and a heartbeat at least every 5 s. After `end`
 * the reply closes: with `reconnect`, a new request with fresh tokens can go on.
 *
 * @public
 */
export type WorkloadsMessage =
  | { type: 'searched'; searched: WorkloadsSearch }
  | ClusterUpdate
  | { type: 'heartbeat' }
  | { type: 'end'; message: string; reconnect: boolean };

/** Whether the caller may do something, and if not, why. @public */
export interface Ability {
  allowed: boolean;
  reason?: string;
}

/** The reply of `GET /clusters/:cluster/namespaces/:namespace/abilities`. @public */
export interface NamespaceAbilities {
  readLogs: Ability;
  deletePod: Ability;
  /** By `deployments`, `statefulsets` and `daemonsets`. */
  restart: Record<string, Ability>;
}
