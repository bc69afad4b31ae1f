import {
  inTurn,
  refOf,
  type ChangeSet,
  type TaskDefinition,
} from '@berth/kube';
import {
  acknowledgedIn,
  KINDS,
  PAAS,
  PAAS_CONFIG,
  type Rules,
} from '@berth/manifests';
import { observePaas } from '../controller/observePaas';
import { paasOf } from '../controller/ownership';
import { membershipWatches } from '../controller/shared/membership';
import { patchShared } from '../controller/shared/writeShared';
import { readPaasConfig } from '../rules/readPaasConfig';
import { acknowledging } from './editableConfig';

const KEY = 'acknowledgements';

/** An acknowledgement counts once: its name is taken off the list when it is spent, so that a later namesake is held again. */
export function acknowledgementsTask(rules: Rules): TaskDefinition {
  return {
    name: 'Acknowledgement',
    watches: membershipWatches(KEY),
    keys: async () => [KEY],

    async run(_key, context): Promise<ChangeSet> {
      const { cache, mode } = context;
      const configs = await cache.list(PAAS_CONFIG);
      if (configs.every(each => acknowledgedIn(each).size === 0)) return [];
      const config = await readPaasConfig(cache);
      const [namespaces] = await cache.synced(KINDS.namespace, PAAS);
      const open: string[] = [];
      for (const name of acknowledgedIn(config)) {
        await inTurn();
        const paas = paasOf(namespaces.get(name), cache);
        if (!paas) continue;
        const { held, lost } = await observePaas(paas, cache, rules);
        if (lost.includes(name) || held.some(each => each.name === name))
          open.push(name);
      }
      if (open.length === acknowledgedIn(config).size) return [];
      if (mode === 'active')
        await patchShared(config, acknowledging(config, open), context);
      return [{ ref: refOf(config), action: 'configured' }];
    },
  };
}
