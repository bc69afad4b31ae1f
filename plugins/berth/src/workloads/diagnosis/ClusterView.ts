import {
  formatDuration,
  Inventory,
  stateOf,
  type HealthReport,
  type Item,
} from '@berth/health';
import type {
  HealthProblem,
  WorkloadsProblem,
} from '@berth/plugin-berth-common';
import type { ClusterState } from '../stream/fold';

/** All that the tab shows of one cluster's objects at one moment. */
export interface ClusterView extends Omit<ClusterState, 'items'> {
  title: string;
  inventory: Inventory;
  /** Says how old the objects are, while the cluster does not answer. */
  outOfTouch?: string;
  /** The backend's problems with an object, or with a pod among others. */
  problemsOf(item: Item): HealthProblem[];
  /** An object's own state, at the level of its worst problem if it has one. */
  stateOf(item: Item): HealthReport | undefined;
  now: number;
}

const inventories = new WeakMap<ClusterState['items'], Inventory>();

/** `problems` are of any cluster, the worst first. */
export function viewOf(
  state: ClusterState,
  problems: HealthProblem[],
  now: number,
): ClusterView {
  const { cluster, errors, freshAt, items } = state;
  const inventory = inventories.get(items) ?? new Inventory(items);
  inventories.set(items, inventory);
  const byUid = Map.groupBy(
    problems
      .filter(problem => problem.cluster === cluster.name)
      .flatMap(problem => {
        const { object, pods } = problem;
        const uids = pods.map(
          name =>
            inventory.named('pods', object.namespace, name)?.object.metadata
              .uid,
        );
        return [...new Set([object.uid, ...uids])].map(uid => ({
          uid,
          problem,
        }));
      }),
    ({ uid }) => uid,
  );
  const problemsOf = ({ object }: Item) =>
    (byUid.get(object.metadata.uid) ?? []).map(({ problem }) => problem);
  const podsKnown = !errors.some(hidesPods);
  return {
    ...state,
    title: cluster.title ?? cluster.name,
    inventory,
    now,
    outOfTouch:
      freshAt === undefined || items.size === 0
        ? undefined
        : `Out of touch: shown as it was ${formatDuration(now - freshAt)} ago`,
    problemsOf,
    stateOf(item) {
      if (item.type === 'services' && !podsKnown) return undefined;
      const own = stateOf(item, inventory);
      return own && { ...own, level: problemsOf(item)[0]?.level ?? own.level };
    },
  };
}

function hidesPods(problem: WorkloadsProblem): boolean {
  return (
    !('resourcePath' in problem) ||
    !problem.resourcePath ||
    /^\/api\/v1\/(namespaces\/[^/]+\/)?pods$/.test(problem.resourcePath)
  );
}
