import { inTurn } from '@berth/kube';
import {
  activeConfig,
  impactOf,
  PAAS,
  rulesFrom,
  type ConfigImpact,
  type PaasConfig,
  type Rules,
} from '@berth/manifests';
import type { Cluster } from '../../platform/clusters';
import { within } from '../../platform/caching/within';
import { Keyring, keyringErrorOnly } from '../rules/Keyring';
import { readTenancy } from '../rules/readTenancy';

/** What saving `after` in place of `before` would do, as far as can be told by the `deadline` of `performance.now()`. */
export async function readImpact(
  cluster: Cluster,
  { before: stored, after }: { before?: PaasConfig | null; after: PaasConfig },
  { deadline, mostItems }: { deadline: number; mostItems: number },
): Promise<ConfigImpact> {
  const { config: before } = activeConfig(stored ? [stored] : []);
  const hasSameKeys = before && Keyring.isSameIn(before, after);
  // With the same keys, the same secrets open, and trying each would take most of the time.
  const sideOf = async (config: PaasConfig) => ({
    config,
    rules: {
      ...rulesFrom(cluster.settings),
      opens: hasSameKeys ? undefined : await openerOf(config, cluster),
    },
  });
  const [paases, tenancy, was, will] = await within(
    deadline - performance.now(),
    'The cluster',
    Promise.all([
      cluster.cache.informer(PAAS).synced(),
      readTenancy(cluster.cache),
      before && sideOf(before),
      sideOf(after),
    ]),
  );
  return impactOf(
    { before: was, after: will, paases: paases.list(), tenancy },
    {
      mostItems,
      goOn: () => inTurn(() => performance.now() < deadline),
    },
  );
}

async function openerOf(
  config: PaasConfig,
  { client }: Cluster,
): Promise<Rules['opens']> {
  const keyring = await Keyring.fetch(client, config).catch(keyringErrorOnly);
  return keyring instanceof Keyring ? keyring.opens : () => false;
}
