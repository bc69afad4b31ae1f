import {
  counted,
  uidOf,
  type Inventory,
  podsBehind,
  workloadsBehind,
  type Item,
  type HealthReport,
} from '@berth/health';
import { routesOf } from './links';

export interface TopologyNode {
  id: string;
  /** The object that it opens. For a group of pods, the first of them. */
  uid: string;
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

/** Ingress → Service → workload → pods. Many pods become one node for each state. */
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
  const connect = (source: Item, target: Item) => {
    const [from, to] = [source, target].map(item => places.get(uidOf(item)));
    if (from && to && from !== to) edges.set(`${from} ${to}`, { from, to });
  };

  const services = inventory.all('services');
  for (const item of [...inventory.all('ingresses'), ...services]) add([item]);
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

  for (const ingress of inventory.all('ingresses')) {
    const names = new Set(routesOf(ingress).map(route => route.service));
    for (const service of services) {
      const { name, namespace } = service.object.metadata;
      if (names.has(name) && namespace === ingress.object.metadata.namespace)
        connect(ingress, service);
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
    omitted: nodes.size - shown.length,
  };
}
