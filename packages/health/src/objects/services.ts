import type { HealthReport } from './HealthReport';
import { counted } from '../wording';
import { indexed, keyIn, type Inventory, type Workload } from './Inventory';
import { isActive, isReady } from './podState';
import { templateOf } from './rollout';
import type { Item, Pod } from './types';

type Service = Item<'services'>;

/** Otherwise its endpoints are kept by someone else. */
function selectsPods({ object: { spec } }: Service): boolean {
  return (
    spec?.type !== 'ExternalName' &&
    Object.keys(spec?.selector ?? {}).length > 0
  );
}

/** What one selector selects. Services with the same selector share one. */
export interface Selection {
  services: Service[];
  /** The active ones. */
  pods: Item<'pods'>[];
  /** Those whose pods it would select, whether or not they have any. */
  workloads: Workload[];
  ready: number;
  addressed: number;
}

const pairsIn = ({ object }: Item, labels: Record<string, string> = {}) =>
  Object.entries(labels).map(([key, value]) =>
    keyIn(object.metadata.namespace, `${key}=${value}`),
  );

/** Each selector is tried only on the objects that have its rarest label. */
const selections = indexed(inventory => {
  const selectors = Map.groupBy(
    inventory.readEach(inventory.all('services'), service =>
      selectsPods(service)
        ? [{ service, pairs: pairsIn(service, service.object.spec?.selector) }]
        : [],
    ),
    ({ pairs }) => pairs.sort().join(),
  );
  const withPair = new Map<string, Set<Item<'pods'> | Workload>>(
    [...selectors.values()].flatMap(([{ pairs }]) =>
      pairs.map(pair => [pair, new Set()]),
    ),
  );
  for (const item of [...inventory.all('pods'), ...inventory.workloads()])
    inventory.read(item, () => {
      if (item.type === 'pods' && !isActive(item.object)) return;
      const { metadata } =
        item.type === 'pods' ? item.object : (templateOf(item) ?? {});
      for (const pair of pairsIn(item, metadata?.labels))
        withPair.get(pair)?.add(item);
    });

  const ofService = new Map<Item, Selection>();
  const ofSelected = new Map<Item, Selection[]>();
  for (const alike of selectors.values()) {
    const [rarest, ...others] = alike[0].pairs
      .map(pair => withPair.get(pair)!)
      .sort((a, b) => a.size - b.size);
    const selected = [...rarest].filter(item =>
      others.every(items => items.has(item)),
    );
    const pods = selected.filter(item => item.type === 'pods');
    const count = (holds: (pod: Pod) => unknown) =>
      pods.filter(pod => inventory.read(pod, () => holds(pod.object))).length;
    const selection = {
      services: alike.map(({ service }) => service),
      pods,
      workloads: selected.filter(item => item.type !== 'pods'),
      ready: count(isReady),
      addressed: count(({ status }) => status?.podIP),
    };
    for (const service of selection.services) ofService.set(service, selection);
    for (const item of selected)
      if (!ofSelected.get(item)?.push(selection))
        ofSelected.set(item, [selection]);
  }
  return { ofService, ofSelected };
});

export function selectionOf(service: Service, inventory: Inventory) {
  return selections(inventory).ofService.get(service);
}

/** The selections that a pod or a workload is in. */
export function selectionsWith(item: Item, inventory: Inventory): Selection[] {
  return selections(inventory).ofSelected.get(item) ?? [];
}

export function podsBehind(service: Service, inventory: Inventory) {
  return selectionOf(service, inventory)?.pods ?? [];
}

export function workloadsBehind(service: Service, inventory: Inventory) {
  return selectionOf(service, inventory)?.workloads ?? [];
}

function endpointsOf(service: Service, inventory: Inventory): number {
  const { ready = 0, addressed = 0 } = selectionOf(service, inventory) ?? {};
  return service.object.spec?.publishNotReadyAddresses ? addressed : ready;
}

export function serviceState(
  service: Service,
  inventory: Inventory,
): HealthReport {
  if (!selectsPods(service))
    return {
      level: 'ok',
      text: service.object.spec?.externalName ?? 'No selector',
    };
  const endpoints = endpointsOf(service, inventory);
  return endpoints > 0
    ? { level: 'ok', text: counted(endpoints, 'endpoint') }
    : { level: 'waiting', text: 'No endpoints' };
}
