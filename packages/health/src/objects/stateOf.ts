import { getAt, textAt } from '@berth/manifests';
import type { HealthReport } from './HealthReport';
import { autoscalerState } from './autoscalers';
import type { Inventory } from './Inventory';
import { podState } from './podState';
import { rolloutState } from './rollout';
import { serviceState } from './services';
import type { Item } from './types';

const READY_CONDITIONS: unknown[] = ['Ready', 'Available', 'Healthy'];

/** `undefined` for what has no state, such as a ConfigMap. */
export function stateOf(
  item: Item,
  inventory: Inventory,
): HealthReport | undefined {
  switch (item.type) {
    case 'pods':
      return podState(item.object);
    case 'deployments':
    case 'statefulsets':
    case 'daemonsets':
    case 'replicasets':
    case 'jobs':
    case 'cronjobs':
      return rolloutState(item);
    case 'services':
      return serviceState(item, inventory);
    case 'horizontalpodautoscalers':
      return autoscalerState(item);
    case 'persistentvolumes':
    case 'persistentvolumeclaims': {
      const text = item.object.status?.phase ?? 'Pending';
      return { level: text === 'Bound' ? 'ok' : 'waiting', text };
    }
    case 'customresources':
      return customState(item.object.status);
    default:
      return undefined;
  }
}

function customState(status: unknown): HealthReport | undefined {
  const conditions = getAt(status, ['conditions']);
  const condition: unknown = Array.isArray(conditions)
    ? conditions.find(each => READY_CONDITIONS.includes(textAt(each, ['type'])))
    : undefined;
  const phase = textAt(status, ['phase']);
  const type = textAt(condition, ['type']);
  if (!type) return phase ? { level: 'waiting', text: phase } : undefined;
  return textAt(condition, ['status']) === 'True'
    ? { level: 'ok', text: phase ?? type }
    : {
        level:
          textAt(condition, ['status']) === 'False' ? 'warning' : 'waiting',
        text: phase ?? `Not ${type.toLowerCase()}`,
        detail: textAt(condition, ['message']),
      };
}
