import { isCustom } from '../objects/custom';
import type { Inventory } from '../objects/Inventory';
import { mountedBy } from '../objects/links';
import { SEVERITY } from '../objects/podState';
import { isRoute } from '../objects/routes';
import type { Item } from '../objects/types';
import { diagnoseAutoscaler } from './diagnoseAutoscaler';
import { diagnoseCertificate } from './diagnoseCertificate';
import { diagnoseClaim } from './diagnoseClaim';
import { diagnoseRoute } from './diagnoseRoute';
import { diagnoseService } from './diagnoseService';
import { diagnoseWorkload } from './diagnoseWorkload';
import type { Diagnosis, Facts, Finding } from './Diagnosis';
import { diagnosePods } from './pods/diagnosePods';

const isBroken = ({ level }: Finding) => level === 'broken';

/** What needs attention, the worst first. A fault is told once, where it is deepest, and its effects are left out. */
export function diagnose(facts: Facts): Diagnosis[] {
  const { inventory } = facts;
  const each = <T extends Item>(
    items: T[],
    find: (item: T, facts: Facts) => Finding | undefined,
  ): Diagnosis[] =>
    inventory.readEach(items, subject => {
      const finding = find(subject, facts);
      return finding ? [{ ...finding, subject, pods: [] }] : [];
    });
  const custom = inventory.all('customresources');
  const ofNeeds = [
    ...each(inventory.all('persistentvolumeclaims'), diagnoseClaim),
    ...each(
      custom.filter(item => isCustom(item, 'Certificate')),
      diagnoseCertificate,
    ),
  ];
  const blocked = addBlockedPods(ofNeeds, inventory);
  const ofPods = diagnosePods(facts, blocked);
  const explained = new Set(
    [...ofNeeds, ...ofPods]
      .filter(isBroken)
      .flatMap(({ pods }) => pods)
      .flatMap(pod => [inventory.ownerOf(pod), inventory.workloadOf(pod)]),
  );
  return [
    ...ofNeeds,
    ...ofPods,
    ...each(inventory.workloads(), item =>
      diagnoseWorkload(item, facts, explained.has(item)),
    ),
    ...each(inventory.all('services'), diagnoseService),
    ...each(
      [...inventory.all('ingresses'), ...custom.filter(isRoute)],
      diagnoseRoute,
    ),
    ...each(inventory.all('horizontalpodautoscalers'), diagnoseAutoscaler),
  ]
    .filter(diagnosis => isText(diagnosis, inventory))
    .sort((a, b) => SEVERITY[b.level] - SEVERITY[a.level]);
}

/** Adds to each broken claim or certificate the pods that wait for it, and returns them all. */
function addBlockedPods(needs: Diagnosis[], inventory: Inventory): Set<Item> {
  const broken = new Map(
    needs.filter(isBroken).map(each => [each.subject, each]),
  );
  return new Set(
    inventory.readEach(broken.size > 0 ? inventory.all('pods') : [], pod => {
      if (pod.object.status?.phase !== 'Pending') return [];
      const causes = mountedBy(pod, inventory).flatMap(
        need => broken.get(need) ?? [],
      );
      for (const { pods } of causes) pods.push(pod);
      return causes.length > 0 ? [pod] : [];
    }),
  );
}

/** These fields are passed on as the object had them. */
function isText(
  { subject, pods, evidence = '', log }: Diagnosis,
  inventory: Inventory,
) {
  if (
    typeof evidence === 'string' &&
    (!log || typeof log.container === 'string')
  )
    return true;
  inventory.unreadable.add(pods[0] ?? subject);
  return false;
}
