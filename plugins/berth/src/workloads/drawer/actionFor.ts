import type { Item } from '@berth/health';
import type { Ability, NamespaceAbilities } from '@berth/plugin-berth-common';
import type { ObjectAddress, ObjectApi } from '../ObjectApi';

export interface Action {
  label: string;
  /** What the user is asked to agree to. */
  effect: string;
  done: string;
  /** `undefined` until it is known. */
  ability?: Ability;
  run(api: ObjectApi, address: ObjectAddress): Promise<void>;
}

type Restartable = Item<'deployments' | 'statefulsets' | 'daemonsets'>;

export function actionFor(
  item: Item,
  abilities: NamespaceAbilities | undefined,
): Action | undefined {
  switch (item.type) {
    case 'pods':
      return {
        label: 'Delete pod',
        effect: item.object.metadata.ownerReferences?.length
          ? 'Its owner starts another if it still needs one.'
          : 'Nothing owns this pod, so it will not come back.',
        done: 'The pod is being deleted.',
        ability: abilities?.deletePod,
        run: (api, address) => api.deletePod(address),
      };
    case 'deployments':
    case 'statefulsets':
    case 'daemonsets':
      return {
        label: 'Restart rollout',
        effect: effectOfRestart(item),
        done: 'The restart has been requested.',
        ability: abilities?.restart[item.type],
        run: (api, address) => api.restart(item.type, address),
      };
    default:
      return undefined;
  }
}

function effectOfRestart({ type, object }: Restartable): string {
  const strategy =
    type === 'deployments'
      ? object.spec?.strategy
      : object.spec?.updateStrategy;
  if (strategy?.type === 'Recreate')
    return 'All its pods stop before new ones start, so it will be down for a while.';
  if (strategy?.type === 'OnDelete')
    return 'Its pods are replaced only as you delete them.';
  return 'Its pods are replaced a few at a time.';
}
