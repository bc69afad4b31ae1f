import type { HealthReport } from './HealthReport';
import { counted } from '../wording';
import type { Inventory, Workload } from './Inventory';
import { isActive, isReady } from './podState';
import { templateOf } from './rollout';
import type { Item } from './types';

type Service = Item<'services'>;

/** Otherwise its endpoints are kept by someone else. */
export function selectsPods({ object: { spec } }: Service): boolean {
  return (
    spec?.type !== 'ExternalName' &&
    Object.keys(spec?.selector ?? {}).length > 0
  );
}

function matcherOf(service: Service) {
  const { metadata, spec } = service.object;
  const pairs = Object.entries(spec?.selector ?? {});
  const selects = selectsPods(service);
  return ({ object }: Item, labels: Record<string, string> = {}) =>
    selects &&
    object.metadata.namespace === metadata.namespace &&
    pairs.every(([key, value]) => labels[key] === value);
}

export function podsBehind(service: Service, inventory: Inventory) {
  const matches = matcherOf(service);
  return inventory
    .all('pods')
    .filter(
      pod => isActive(pod.object) && matches(pod, pod.object.metadata.labels),
    );
}

/** Those whose pods it would select, whether or not they have any. */
export function workloadsBehind(
  service: Service,
  inventory: Inventory,
): Workload[] {
  const matches = matcherOf(service);
  return inventory
    .workloads()
    .filter(item => matches(item, templateOf(item)?.metadata?.labels));
}

export function endpointsOf(service: Service, inventory: Inventory): number {
  const takesAny = service.object.spec?.publishNotReadyAddresses;
  return podsBehind(service, inventory).filter(({ object }) =>
    takesAny ? object.status?.podIP : isReady(object),
  ).length;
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
