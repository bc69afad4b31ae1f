import { uidOf, type Item } from '@berth/health';
import type {
  ClusterUpdate,
  PodUsage,
  WorkloadsMessage,
  WorkloadsProblem,
  WorkloadsSearch,
} from '@berth/plugin-berth-common';

export interface ClusterState {
  cluster: ClusterUpdate['cluster'];
  /** By UID. It is the same map for as long as no object changes. */
  items: ReadonlyMap<string, Item>;
  errors: WorkloadsProblem[];
  usage: Record<string, PodUsage | undefined>;
  /** Set while the cluster is out of touch: when its objects were last known to be right. */
  freshAt?: number;
}

export interface Workloads {
  searched?: WorkloadsSearch;
  clusters: ReadonlyMap<string, ClusterState>;
  /** The clusters that the current stream has spoken of. The others show what an earlier one said. */
  heard: ReadonlySet<string>;
  /** Counts the messages that may have changed the health. */
  changes: number;
}

export const NO_WORKLOADS: Workloads = {
  clusters: new Map(),
  heard: new Set(),
  changes: 0,
};

/** The state after one more message. Messages of unknown types change nothing. */
export function fold(
  state: Workloads,
  message: WorkloadsMessage,
  now: number,
): Workloads {
  if (message.type === 'searched') {
    const { searched } = message;
    const kept = [...state.clusters].filter(([name]) =>
      searched.clusters.includes(name),
    );
    return { ...state, searched, clusters: new Map(kept), heard: new Set() };
  }
  if (message.type !== 'cluster') return state;

  const { cluster, errors, staleForMs, usage } = message;
  const before = state.heard.has(cluster.name)
    ? state.clusters.get(cluster.name)
    : undefined;
  const items = updated(before?.items ?? new Map(), message);
  const isChange =
    items !== before?.items || errors.length !== before.errors.length;
  return {
    ...state,
    changes: state.changes + Number(isChange),
    heard: new Set(state.heard).add(cluster.name),
    clusters: new Map(state.clusters).set(cluster.name, {
      cluster,
      errors,
      items,
      usage: usage ?? before?.usage ?? {},
      freshAt: staleForMs === undefined ? undefined : now - staleForMs,
    }),
  };
}

function updated(
  before: ClusterState['items'],
  { changed, removed }: ClusterUpdate,
): ClusterState['items'] {
  if (changed.length + removed.length === 0) return before;
  const items = new Map(before);
  for (const uid of removed) items.delete(uid);
  for (const item of changed as Item[]) items.set(uidOf(item), item);
  return items;
}
