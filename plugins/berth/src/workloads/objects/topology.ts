import {
  counted,
  entrancesOf,
  isApplication,
  isRouting,
  uidOf,
  type Inventory,
  podsBehind,
  workloadsBehind,
  type Item,
  type HealthReport,
} from '@berth/health';

export interface TopologyNode {
  id: string;
  /** The object that it opens. For a group of pods, the first of them. An address has none, and its `id` is its URL. */
  uid?: string;
  kind: string;
  label: string;
  state?: Pick<HealthReport, 'level' | 'text'>;
}

export interface Topology {
  nodes: TopologyNode[];
  edges: { from: string; to: string }[];
  /** How many nodes did not fit. */
  omitted: number;
}

const MAX_SINGLE_PODS = 3;
const MAX_NODES = 60;
const MAX_ADDRESSES = 6;

/** Address → route → Service → workload → pods. Many pods become one node for each state. */
export function topologyOf(
  inventory: Inventory,
  stateOf: (item: Item) => HealthReport | undefined,
): Topology {
  const nodes = new Map<string, TopologyNode>();
  /** By an object's UID, the node that stands for it. */
  const places = new Map<string, string>();
  const edges = new Map<string, Topology['edges'][number]>();
  const add = (members: Item[], id = uidOf(members[0])) => {
    const { kind, metadata } = members[0].object;
    const state = stateOf(members[0]);
    nodes.set(id, {
      id,
      uid: metadata.uid,
      kind,
      label:
        members.length > 1 ? counted(members.length, 'pod') : metadata.name,
      state: state && { level: state.level, text: state.text },
    });
    for (const member of members) places.set(uidOf(member), id);
  };
  const join = (from?: string, to?: string) => {
    if (from && to && from !== to) edges.set(`${from} ${to}`, { from, to });
  };
  const connect = (source: Item, target: Item) =>
    join(places.get(uidOf(source)), places.get(uidOf(target)));

  const entrances = entrancesIn(inventory);
  const urls = new Set(
    entrances.flatMap(({ ways }) => ways.flatMap(({ url }) => url ?? [])),
  );
  for (const id of [...urls].slice(0, MAX_ADDRESSES))
    nodes.set(id, {
      id,
      kind: 'Address',
      label: id.replace(/^https?:\/\/|\/$/g, ''),
    });
  for (const { route } of entrances)
    if (route.type !== 'customresources' || !isApplication(route)) add([route]);
  const services = inventory.all('services');
  for (const service of services) add([service]);
  const podsByWorkload = Map.groupBy(inventory.all('pods'), pod =>
    inventory.workloadOf(pod),
  );
  const workloads = inventory
    .workloads()
    .filter(item => inventory.ownerOf(item)?.type !== 'cronjobs');
  for (const workload of new Set([...workloads, ...podsByWorkload.keys()])) {
    if (workload) add([workload]);
    const pods = podsByWorkload.get(workload) ?? [];
    if (pods.length <= MAX_SINGLE_PODS) pods.forEach(pod => add([pod]));
    else
      for (const [text, group] of Map.groupBy(pods, pod => stateOf(pod)?.text))
        add(group, `${workload && uidOf(workload)} ${text}`);
    if (workload) pods.forEach(pod => connect(workload, pod));
  }

  for (const { route, ways } of entrances) {
    for (const { url, namespace, service } of ways) {
      const target = inventory.named('services', namespace, service);
      const isDrawn = places.has(uidOf(route));
      if (target && isDrawn) connect(route, target);
      const next = isDrawn ? route : target;
      if (url && next) join(url, places.get(uidOf(next)));
    }
  }
  for (const service of services.slice(0, MAX_NODES)) {
    for (const workload of workloadsBehind(service, inventory))
      connect(service, workload);
    for (const pod of podsBehind(service, inventory))
      connect(service, inventory.workloadOf(pod) ?? pod);
  }

  const shown = [...nodes.values()].slice(0, MAX_NODES);
  const ids = new Set(shown.map(({ id }) => id));
  return {
    nodes: shown,
    edges: [...edges.values()].filter(
      ({ from, to }) => ids.has(from) && ids.has(to),
    ),
    omitted: nodes.size - shown.length + Math.max(0, urls.size - MAX_ADDRESSES),
  };
}

/** What leads in, each with its ways to the Services here, or all of its ways if it has none of those. */
function entrancesIn(inventory: Inventory) {
  return [
    ...inventory.all('ingresses'),
    ...inventory.all('customresources'),
  ].flatMap(route => {
    const owner = inventory.ownerOf(route);
    const all = entrancesOf(route);
    // A Routing or an Application stands for the routes that are made of it.
    const isMade =
      owner?.type === 'customresources' &&
      (isRouting(owner) || isApplication(owner));
    if (isMade || (all.length === 0 && route.type !== 'ingresses')) return [];
    const here = all.filter(({ namespace, service }) =>
      inventory.named('services', namespace, service),
    );
    return { route, ways: here.length > 0 ? here : all };
  });
}
