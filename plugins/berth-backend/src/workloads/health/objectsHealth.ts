import { isRoute, tallyOfPods, uidOf, WATCHED, type Item } from '@berth/health';
import type { KubeObject, LabelSelector } from '@berth/kube';
import type {
  ClusterWorkloads,
  WorkloadsProblem,
} from '@berth/plugin-berth-common';
import { Assessment } from './Assessment';
import type { Lookout } from './Lookout';
import { combine, plain, type Outcome } from './outcomes';

const RUNNING = /\/(pods|deployments|statefulsets|daemonsets|cronjobs|jobs)$/;

/**
 * The health of what the tab finds of an entity in one cluster. `undefined` if nothing is there.
 * Without a lookout, as when a module fetches the objects, the rules have nothing else to go by.
 */
export async function objectsHealth(
  { cluster, resources, errors, staleForMs }: ClusterWorkloads,
  lookout?: Lookout,
  selector?: LabelSelector,
): Promise<Outcome | undefined> {
  const blinding = errors.filter(hidesWorkloads);
  const blind = blinding
    .slice(0, 1)
    .map(({ message }) => plain('unknown', message));
  if (staleForMs !== undefined && blind.length > 0) return blind[0];

  const items = resources.flatMap(({ type, resources: objects }) =>
    WATCHED.some(watched => watched.type === type)
      ? (objects as KubeObject[]).map(object => ({ type, object }) as Item)
      : [],
  );
  const outcomes = await Promise.all(
    [...Map.groupBy(items, ({ object }) => object.metadata.namespace)].map(
      async ([namespace, found]) => {
        if (!namespace) return [];
        const assessment =
          (await lookout?.assess(namespace)) ??
          (await Assessment.of(
            cluster.name,
            namespace,
            found.map(item => ({ item })),
            {
              events: new Map(),
              sees: kind => kind === 'Pod' && blind.length === 0,
            },
          ));
        // The tab lists a route only where config names its kind.
        const routes = assessment.facts.inventory
          .all('customresources')
          .filter(
            item =>
              isRoute(item) &&
              assessment.thingOf(item) &&
              selector?.matches(item.object.metadata.labels),
          );
        const uids = new Set([...found, ...routes].map(uidOf));
        return assessment.ofObjects([...uids]) ?? [];
      },
    ),
  );
  const whole = combine([...outcomes.flat(), ...blind]);
  const runs = items.some(
    item => item.type === 'pods' && item.object.status?.phase === 'Running',
  );
  return whole?.state === 'healthy' && runs
    ? { ...whole, summary: tallyOfPods(items) }
    : whole;
}

/** What could not be read may be what is broken. */
function hidesWorkloads(problem: WorkloadsProblem): boolean {
  return (
    !('resourcePath' in problem) ||
    !problem.resourcePath ||
    RUNNING.test(problem.resourcePath)
  );
}
