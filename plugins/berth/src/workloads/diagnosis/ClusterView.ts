import {
  hostnameTroubleOf,
  Inventory,
  isActive,
  isReady,
  rolloutState,
  stateOf,
  type Item,
  counted,
  formatDuration,
  diagnose,
  type Diagnosis,
  type Facts,
  type HealthReport,
} from '@berth/health';
import type { WorkloadsProblem } from '@berth/plugin-berth-common';
import type { ClusterState } from '../stream/fold';

/** All that the tab shows of one cluster at one moment. */
export interface ClusterView extends Omit<ClusterState, 'items'> {
  title: string;
  inventory: Inventory;
  diagnoses: Diagnosis[];
  health: HealthReport;
  /** An object's own state, at the level of its diagnosis if it has one. */
  stateOf(item: Item): HealthReport | undefined;
  now: number;
}

const inventories = new WeakMap<ClusterState['items'], Inventory>();

export function inventoryOf({ items }: ClusterState): Inventory {
  const inventory = inventories.get(items) ?? new Inventory(items);
  inventories.set(items, inventory);
  return inventory;
}

export function viewOf(
  state: ClusterState,
  events: Facts['events'],
  now: number,
): ClusterView {
  const inventory = inventoryOf(state);
  const podsKnown = !state.errors.some(hidesPods);
  const facts = {
    inventory,
    events,
    sees: (kind: string) => kind === 'Pod' && podsKnown,
    now,
  };
  const diagnoses = diagnose(facts);
  const levels = new Map<Item, Diagnosis['level']>();
  for (const { subject, pods, level } of diagnoses)
    for (const item of [subject, ...pods])
      if (!levels.has(item)) levels.set(item, level);
  return {
    ...state,
    title: state.cluster.title ?? state.cluster.name,
    inventory,
    diagnoses,
    now,
    health: withAge(healthOf(facts, diagnoses, state.errors), state, now),
    stateOf(item) {
      if (item.type === 'services' && !podsKnown) return undefined;
      const own = stateOf(item, inventory);
      return own && { ...own, level: levels.get(item) ?? own.level };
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

function healthOf(
  { inventory, sees }: Facts,
  diagnoses: Diagnosis[],
  errors: WorkloadsProblem[],
): HealthReport {
  const podsKnown = sees('Pod');
  const pods = inventory
    .all('pods')
    .map(({ object }) => object)
    .filter(isActive);
  const ready = pods.filter(isReady).length;
  const tally = `${ready} of ${counted(pods.length, 'pod')} ready`;
  if (diagnoses.length > 0)
    return {
      level: diagnoses[0].level,
      text: `Needs attention: ${counted(diagnoses.length, 'problem')}${pods.length > 0 ? `, ${tally}` : ''}`,
    };
  // What could not be read may be what is broken.
  if (
    (!podsKnown && pods.length === 0) ||
    (errors.length > 0 && inventory.size === 0)
  )
    return { level: 'warning', text: 'Health unknown' };
  if (inventory.size === 0) return { level: 'waiting', text: 'Nothing found' };
  const changing = inventory
    .workloads()
    .some(item => rolloutState(item).level === 'waiting');
  if (changing || ready < pods.length)
    return {
      level: 'waiting',
      text: `In progress: ${pods.length > 0 ? tally : 'no pods yet'}`,
    };
  if (inventory.all('customresources').some(hostnameTroubleOf))
    return {
      level: 'waiting',
      text: 'In progress: a hostname is not served yet',
    };
  if (ready === 0) return { level: 'ok', text: 'No pods are running' };
  const running = `${counted(ready, 'pod')} running`;
  return podsKnown
    ? { level: 'ok', text: `Healthy: ${running}` }
    : { level: 'warning', text: `Partly known: ${running}` };
}

function withAge(
  health: HealthReport,
  { freshAt, items }: ClusterState,
  now: number,
): HealthReport {
  if (freshAt === undefined || items.size === 0) return health;
  return {
    level: health.level === 'broken' ? 'broken' : 'warning',
    text: `Out of touch: shown as it was ${formatDuration(now - freshAt)} ago`,
  };
}
