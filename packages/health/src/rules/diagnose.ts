import { hostnameTroubleOf } from '../objects/applications';
import { isAtMaximum, loadOf } from '../objects/autoscalers';
import { uidOf, type Inventory } from '../objects/Inventory';
import { isActive, isReady, restartsOf, SEVERITY } from '../objects/podState';
import {
  endpointsOf,
  podsBehind,
  selectsPods,
  workloadsBehind,
} from '../objects/services';
import { stateOf } from '../objects/stateOf';
import type { Item } from '../objects/types';
import { counted, formatPairs, msSince } from '../wording';
import { diagnosePod } from './diagnosePod';
import {
  diagnoseWorkload,
  isSuperseded,
  mayHideRefusal,
} from './diagnoseWorkload';
import type { Diagnosis, Facts, Finding } from './Diagnosis';

/** A Service is often applied a moment before its pods. */
const NEW_SERVICE_MS = 10_000;

/** What needs attention in one cluster: the worst first, and causes before their effects. */
export function diagnose(facts: Facts): Diagnosis[] {
  const { inventory } = facts;
  const ofPods = diagnosePods(facts);
  const failing = new Set<Item>(ofPods.flatMap(({ pods }) => pods));
  const each = <T extends Item>(
    items: T[],
    find: (item: T) => Finding | undefined,
  ) =>
    items.flatMap(subject => {
      const finding = find(subject);
      return finding ? [{ ...finding, subject, pods: [] }] : [];
    });
  return [
    ...ofPods,
    ...each(inventory.workloads(), item => diagnoseWorkload(item, facts)),
    ...each(inventory.all('services'), item =>
      diagnoseService(item, facts, failing),
    ),
    ...each(inventory.all('horizontalpodautoscalers'), diagnoseAutoscaler),
    ...each(inventory.all('customresources'), item =>
      diagnoseCustomResource(item, inventory),
    ),
  ].sort((a, b) => SEVERITY[b.level] - SEVERITY[a.level]);
}

/** The objects whose events may name a cause that their status does not. One pod speaks for its workload. */
export function suspectsOf(inventory: Inventory): Item[] {
  const unwell = inventory
    .all('pods')
    .filter(
      ({ object }) =>
        isActive(object) &&
        object.spec?.nodeName &&
        (!isReady(object) || restartsOf(object) >= 3),
    );
  const byOwner = Map.groupBy(unwell, pod => inventory.ownerOf(pod) ?? pod);
  return [
    ...inventory.workloads().filter(mayHideRefusal),
    ...[...byOwner.values()].map(([pod]) => pod),
  ];
}

function diagnosePods({ inventory, events, now }: Facts): Diagnosis[] {
  const pods = inventory.all('pods').filter(pod => matters(pod, inventory));
  const byOwner = Map.groupBy(pods, pod => inventory.ownerOf(pod) ?? pod);
  const found = [...byOwner.values()].flatMap(siblings => {
    const [shared = []] = siblings.flatMap(pod => {
      const own = events.get(uidOf(pod));
      return own ? [own] : [];
    });
    return siblings.flatMap(pod => {
      const own = events.get(uidOf(pod));
      const finding = diagnosePod(pod.object, own ?? shared, now);
      const subject = inventory.workloadOf(pod) ?? pod;
      return finding ? [{ finding, subject, pod }] : [];
    });
  });
  const alike = Map.groupBy(
    found,
    ({ subject, finding }) =>
      `${uidOf(subject)} ${finding.title} ${finding.log?.container}`,
  );
  return [...alike.values()].map(group => {
    group.sort((a, b) => SEVERITY[b.finding.level] - SEVERITY[a.finding.level]);
    const [{ finding, subject }] = group;
    return { ...finding, subject, pods: group.map(({ pod }) => pod) };
  });
}

/** A failed pod that has been replaced is history. */
function matters(pod: Item<'pods'>, inventory: Inventory): boolean {
  const owner = inventory.ownerOf(pod);
  if (pod.object.status?.phase !== 'Failed' || !owner) return true;
  return owner.type === 'jobs' && !isSuperseded(owner, inventory);
}

function diagnoseService(
  service: Item<'services'>,
  { inventory, sees, now }: Facts,
  failing: Set<Item>,
): Finding | undefined {
  if (!sees('Pod') || !selectsPods(service) || endpointsOf(service, inventory))
    return undefined;
  const { metadata, spec } = service.object;
  const title = 'Service has no endpoints';
  const pods = podsBehind(service, inventory);
  if (pods.length > 0)
    return pods.some(pod => failing.has(pod))
      ? {
          level: 'broken',
          title,
          cause: `It selects ${counted(pods.length, 'pod')} and none is ready, so requests to it fail.`,
          nextStep: 'Correct the fault in the pods. The Service then recovers.',
        }
      : undefined;
  if (msSince(metadata.creationTimestamp, now) < NEW_SERVICE_MS)
    return undefined;
  const [workload] = workloadsBehind(service, inventory);
  return workload
    ? {
        level: 'warning',
        title,
        cause: `The ${workload.object.kind} ${workload.object.metadata.name} behind it has no pods, so requests to it fail.`,
        nextStep: 'Scale it up, or correct what keeps its pods from starting.',
      }
    : {
        level: 'warning',
        title,
        cause: `No pod of this component has the labels that it selects: ${formatPairs(spec?.selector)}.`,
        nextStep: "Make the selector match the pods' labels.",
      };
}

function diagnoseAutoscaler(
  item: Item<'horizontalpodautoscalers'>,
): Finding | undefined {
  const { spec } = item.object;
  if (!spec || !isAtMaximum(item)) return undefined;
  return {
    level: 'warning',
    title: 'Autoscaler at its maximum',
    cause: `${spec.scaleTargetRef.name} has ${counted(spec.maxReplicas, 'pod')}, and cannot get more if its load grows.`,
    nextStep:
      'Raise the maximum, or give each pod more resources, or find out what causes the load.',
    evidence: loadOf(item).join('; '),
  };
}

function diagnoseCustomResource(
  item: Item<'customresources'>,
  inventory: Inventory,
): Finding | undefined {
  const hostname = hostnameTroubleOf(item);
  if (hostname?.health === 'Degraded')
    return {
      level: 'broken',
      title: 'Hostname is not served',
      cause: `Requests from outside do not reach ${item.object.metadata.name}, since its route or its certificate has failed.`,
      nextStep:
        'Correct its ingresses, or show these words to whoever runs the gateway and the certificates.',
      evidence: hostname.message,
    };
  const state = stateOf(item, inventory);
  if (state?.level !== 'warning') return undefined;
  return {
    level: 'warning',
    title: `${item.object.kind} is not ready`,
    cause: `Its controller reports: ${state.text}.`,
    nextStep: 'Read its events, and the status in its YAML.',
    evidence: state.detail,
  };
}
