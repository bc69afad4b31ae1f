import { attempt } from './attempt';
import { entrancesOf, isRouting } from './entrances';
import { keyIn, type Inventory } from './Inventory';
import {
  autoscalersOf,
  certificatesOn,
  gapIn,
  mountedBy,
  routesWithGaps,
  waysFrom,
  waysTo,
  type Way,
} from './links';
import { isRoute, type Backend } from './routes';
import { selectionOf, selectionsWith, type Selection } from './services';
import type { Item } from './types';

/**
 * All that must work for these objects to work: what they own, what their pods
 * mount, their autoscalers, and the way to the pods. Other apps on the same
 * route are left out. Objects that run nothing themselves, such as routes, lead
 * on to the Services and pods that answer for them.
 */
export function partsOf(roots: Item[], inventory: Inventory): Set<Item> {
  const parts = new Set<Item>();
  const addAll = (items: Item[]) => items.forEach(item => parts.add(item));
  const addOwned = (items: Item[]) => {
    const added = new Set(items.filter(item => !parts.has(item)));
    for (const item of added) {
      parts.add(item);
      for (const child of inventory.childrenOf(item)) added.add(child);
    }
  };
  const forEachPart = (visit: (item: Item) => void) =>
    [...parts].forEach(item => inventory.read(item, () => visit(item)));
  const addWay = (way: Way) =>
    addAll([way.route, ...certificatesOn(way, inventory)]);
  const followed = new Set<Selection>();
  const follow = (selection: Selection | undefined) =>
    selection && !followed.has(selection) && followed.add(selection);

  addOwned(roots);
  forEachPart(item => waysFrom(item, inventory).forEach(addWay));
  const runsPods = [...parts].some(
    item => item.type === 'pods' || inventory.isWorkload(item),
  );
  if (runsPods) {
    forEachPart(item => {
      for (const selection of selectionsWith(item, inventory))
        if (follow(selection)) addAll(selection.services);
      if (inventory.isWorkload(item)) addAll(strayNamesakeOf(item, inventory));
    });
    // A route that fails only another app must not count against this one.
    const isOwnConcern = (way: Way) =>
      !routesWithGaps(inventory).has(way.route) || gapIn(way, inventory);
    forEachPart(item => {
      if (item.type === 'services')
        waysTo(item, inventory).filter(isOwnConcern).forEach(addWay);
    });
  } else {
    forEachPart(item =>
      addAll(
        waysFrom(item, inventory).flatMap(
          way => inventory.named('services', way.namespace, way.service) ?? [],
        ),
      ),
    );
    forEachPart(item => {
      const selection =
        item.type === 'services' ? selectionOf(item, inventory) : undefined;
      if (!selection || !follow(selection)) return;
      addOwned(selection.workloads);
      addOwned(selection.pods.map(pod => inventory.workloadOf(pod) ?? pod));
    });
  }
  forEachPart(item =>
    addAll([...mountedBy(item, inventory), ...autoscalersOf(item, inventory)]),
  );
  return parts;
}

/** A Service with the workload's name that selects nothing was meant for it. */
function strayNamesakeOf({ object }: Item, inventory: Inventory): Item[] {
  const { namespace, name } = object.metadata;
  const service = inventory.named('services', namespace, name);
  const selection = service && selectionOf(service, inventory);
  return selection?.pods.length === 0 && selection.workloads.length === 0
    ? [service!]
    : [];
}

const known = new WeakMap<object, Map<string, Backend[]>>();

/** Remembered, since many apps can share one route. */
function backendsByService(route: Item): Map<string, Backend[]> {
  const backends =
    known.get(route.object) ??
    Map.groupBy(entrancesOf(route), each =>
      keyIn(each.namespace, each.service),
    );
  known.set(route.object, backends);
  return backends;
}

/** The http(s) URLs that lead to the Services among the parts, or all of a route's if it leads to none of them. */
export function addressesOf(parts: Iterable<Item>): string[] {
  const items = [...parts];
  const services = new Set(
    items.flatMap(({ type, object }) =>
      type === 'services'
        ? (attempt(() =>
            keyIn(object.metadata.namespace, object.metadata.name),
          ) ?? [])
        : [],
    ),
  );
  const urls = items
    .filter(item => isRoute(item) || isRouting(item))
    .flatMap(route => {
      const all = backendsByService(route);
      const own =
        all.size < services.size
          ? [...all.keys()].filter(key => services.has(key))
          : [...services].filter(key => all.has(key));
      return (own.length > 0 ? own : [...all.keys()])
        .flatMap(key => all.get(key)!)
        .flatMap(({ url }) => url ?? []);
    });
  return [...new Set(urls)].sort();
}
