import {
  namespacesOf,
  validatePaas,
  type Finding,
  type Paas,
  type PaasConfig,
  type Rules,
} from '@berth/manifests';
import type { Cluster } from '../../clusters';
import { rulesOf } from '../../rulesOf';
import { NAMESPACE } from '../namespacesLost';

/**
 * The rules of the PaasConfig, and that no namespace is someone else's. The
 * cluster may have no webhook, so this holds at the request and at the write.
 */
export async function checkPaas(
  paas: Paas,
  {
    cluster,
    config,
    uid,
    opens,
  }: {
    cluster: Cluster;
    config: PaasConfig;
    /** Of the stored Paas. */
    uid?: string;
    opens?: Rules['opens'];
  },
): Promise<Finding[]> {
  const namespaces = await cluster.cache.informer(NAMESPACE).synced();
  const isTaken = (name: string) => {
    const { metadata } = namespaces.get(name) ?? {};
    return (
      metadata && !metadata.ownerReferences?.some(owner => owner.uid === uid)
    );
  };
  return [
    ...validatePaas(paas, config, { ...rulesOf(cluster), opens }),
    ...namespacesOf(paas, config)
      .filter(({ name }) => isTaken(name))
      .map(({ name, field }) => ({
        field,
        message: `the namespace ${name} exists and is not this project's; choose another name`,
      })),
  ];
}
