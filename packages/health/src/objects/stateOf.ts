import type { HealthReport } from './HealthReport';
import { autoscalerState } from './autoscalers';
import type { Inventory } from './Inventory';
import { podState } from './podState';
import { reportedState } from './reportedState';
import { rolloutState } from './rollout';
import { serviceState } from './services';
import type { Item } from './types';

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
      return reportedState(item.object)?.report;
    default:
      return undefined;
  }
}
