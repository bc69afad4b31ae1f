import type {
  ClusterObjects,
  KubernetesFetchError,
  ObjectsByEntityResponse,
} from '@backstage/plugin-kubernetes-common';
import { Type, type Static } from '@sinclair/typebox';
import {
  AtLeast,
  Fields,
  flag,
  Foreign,
  List,
  MapOf,
  number,
  OneOf,
  Optional,
  text,
  texts,
} from '../api/schema';
import { Ability, Manifest } from '../platform/schemas';

const ClusterAttributes = Type.Unsafe<ClusterObjects['cluster']>(
  AtLeast({ name: text }),
);

/** Something that could not be read. `message` is one line for people. @public */
export type WorkloadsProblem = KubernetesFetchError & { message: string };
const WorkloadsProblem = Type.Unsafe<WorkloadsProblem>(
  AtLeast({ errorType: text, message: text }),
);

/** One cluster's part of a workloads reply: the stock shape, with more fields. @public */
export interface ClusterWorkloads extends ClusterObjects {
  errors: WorkloadsProblem[];
  /** Present when the cluster is out of touch: the age of the oldest objects shown. */
  staleForMs?: number;
}
const ClusterWorkloads = Type.Unsafe<ClusterWorkloads>(
  Fields({
    cluster: ClusterAttributes,
    resources: List(Fields({ type: text, resources: List(Manifest) })),
    podMetrics: List(Foreign()),
    // A module's objects provider gives its own, with no `message`.
    errors: List(Foreign()),
    staleForMs: Optional(number),
  }),
);

/** What was looked for, which explains an empty result. @public */
export type WorkloadsSearch = Static<typeof WorkloadsSearch>;
export const WorkloadsSearch = Fields({
  labelSelector: text,
  /** Empty means all. */
  namespaces: texts,
  clusters: texts,
});

/** The reply of `POST /resources/workloads/query`. @public */
export interface WorkloadsResponse {
  items: ClusterWorkloads[];
  searched: WorkloadsSearch;
}

/** A module's objects provider leaves `searched` out. */
export const WorkloadsReply = Type.Unsafe<ObjectsByEntityResponse>(
  Fields({
    items: List(ClusterWorkloads),
    searched: Optional(WorkloadsSearch),
  }),
);

/** What a pod's containers use together: cores, and bytes. @public */
export type PodUsage = Static<typeof PodUsage>;
export const PodUsage = Fields({
  cpu: number,
  memory: number,
});

/**
 * What changed in one cluster since its last message on this stream. The first
 * message of a cluster holds all of its objects, and comes even if it has none.
 *
 * @public
 */
export type ClusterUpdate = Static<typeof ClusterUpdate>;
export const ClusterUpdate = Fields({
  type: OneOf(['cluster']),
  cluster: ClusterAttributes,
  /** New and changed objects, each with `apiVersion`, `kind` and `metadata.uid`. `type` is as in `resources`. */
  changed: List(Fields({ type: text, object: Manifest })),
  /** The UIDs of the objects that are gone. */
  removed: texts,
  /** These three replace their earlier values. */
  errors: List(WorkloadsProblem),
  staleForMs: Optional(number),
  /** By pod UID. Absent if it has not changed. */
  usage: Optional(MapOf(PodUsage)),
});

/**
 * One line of `POST /resources/workloads/stream`, whose body is that of the
 * query. `searched` comes first, and a heartbeat at least every 5 s. After `end`
 * the reply closes: with `reconnect`, a new request with fresh tokens can go on.
 *
 * @public
 */
export type WorkloadsMessage = Static<typeof WorkloadsMessage>;
export const WorkloadsMessage = Type.Union([
  Fields({ type: OneOf(['searched']), searched: WorkloadsSearch }),
  ClusterUpdate,
  Fields({ type: OneOf(['heartbeat']) }),
  Fields({ type: OneOf(['end']), message: text, reconnect: flag }),
]);

/** The reply of `GET /clusters/:cluster/namespaces/:namespace/abilities`. @public */
export type NamespaceAbilities = Static<typeof NamespaceAbilities>;
export const NamespaceAbilities = Fields({
  readLogs: Ability,
  openTerminal: Ability,
  deletePod: Ability,
  /** By `deployments`, `statefulsets` and `daemonsets`. */
  restart: MapOf(Ability),
});
