import { uidOf, type Inventory } from '../objects/Inventory';
import { waysTo } from '../objects/links';
import { templateOf } from '../objects/rollout';
import { selectionOf, type Selection } from '../objects/services';
import type { Item } from '../objects/types';
import { formatPairs, listed, msSince, quoted } from '../wording';
import type { Facts, Finding } from './Diagnosis';
import { PATIENCE } from './patience';

type Service = Item<'services'>;

/** Only its own faults. Pods that fail, or that are not wanted, are not the Service's doing. */
export function diagnoseService(
  service: Service,
  facts: Facts,
): Finding | undefined {
  const ageMs = msSince(service.object.metadata.creationTimestamp, facts.now);
  if (ageMs < PATIENCE.apply) return undefined;
  const selection = facts.sees('Pod') && selectionOf(service, facts.inventory);
  return (
    (selection
      ? (selectsNothing(service, selection, facts) ??
        missesPort(service, selection, facts))
      : undefined) ?? withoutAddress(service, facts, ageMs)
  );
}

function selectsNothing(
  service: Service,
  { pods, workloads }: Selection,
  { inventory, sees }: Facts,
): Finding | undefined {
  if (pods.length + workloads.length > 0) return undefined;
  const { metadata, spec } = service.object;
  // An operator keeps Services for roles that no pod has just now, such as a database's replicas.
  if (
    metadata.ownerReferences?.length &&
    waysTo(service, inventory).length === 0
  )
    return undefined;
  const mayBeIdle = !sees('Deployment') || !sees('StatefulSet');
  return {
    level: mayBeIdle ? 'warning' : 'broken',
    title: 'Service has no endpoints',
    cause: `No pod has the labels that the Service ${metadata.name} selects: ${formatPairs(spec?.selector)}.`,
    nextStep: "Make the selector match the pods' labels.",
  };
}

const declared = new WeakMap<Selection, Set<string | number>>();

/** The names and numbers of the ports of its pods, and of those to come. */
function portsOf(selection: Selection, inventory: Inventory) {
  const ports =
    declared.get(selection) ??
    new Set(
      inventory.readEach([...selection.pods, ...selection.workloads], item => {
        const { spec } =
          item.type === 'pods' ? item.object : (templateOf(item) ?? {});
        return [...(spec?.containers ?? []), ...(spec?.initContainers ?? [])]
          .flatMap(container => container.ports ?? [])
          .flatMap(({ name, containerPort }) =>
            name ? [name, containerPort] : containerPort,
          );
      }),
    );
  declared.set(selection, ports);
  return ports;
}

function missesPort(
  service: Service,
  selection: Selection,
  { inventory }: Facts,
): Finding | undefined {
  if (selection.pods.length === 0) return undefined;
  const { metadata, spec } = service.object;
  const ports = portsOf(selection, inventory);
  const targets = (spec?.ports ?? []).map(
    ({ port, targetPort }) => targetPort ?? port,
  );
  const lacking = targets.filter(target => !ports.has(target));
  const named = lacking.find(target => typeof target === 'string');
  // A program may listen on a number that its pod does not declare.
  const isDoubtful =
    ports.size > 0 &&
    spec?.clusterIP !== 'None' &&
    targets.length > 0 &&
    lacking.length === targets.length;
  if (!named && !isDoubtful) return undefined;
  const others =
    ports.size > 0
      ? ` They have the ${listed('port', [...ports].slice(0, 10))}.`
      : '';
  return {
    level: named ? 'broken' : 'warning',
    title: 'Service targets a missing port',
    cause: `The Service ${metadata.name} sends requests to ${named ? `a port named ${named}` : listed('port', lacking)}, which none of its pods declares.${others}`,
    nextStep:
      "Correct the Service's targetPort, or declare that port on the container.",
  };
}

function withoutAddress(
  service: Service,
  { events }: Facts,
  ageMs: number,
): Finding | undefined {
  const { metadata, spec, status } = service.object;
  if (
    spec?.type !== 'LoadBalancer' ||
    status?.loadBalancer?.ingress?.length ||
    ageMs < PATIENCE.start
  )
    return undefined;
  const evidence = events
    .get(uidOf(service))
    ?.find(({ type }) => type === 'Warning')?.message;
  if (!evidence && ageMs < PATIENCE.slow) return undefined;
  return {
    level: evidence ? 'broken' : 'warning',
    title: 'Load balancer has no address',
    cause: `The Service ${metadata.name} has not been given a load balancer${evidence ? `: ${quoted(evidence)}` : '.'}`,
    nextStep:
      'Ask the platform team whether the cluster provides them, or use an Ingress or an HTTPRoute.',
    evidence,
  };
}
