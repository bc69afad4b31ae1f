import { groupOf, reviewAccess, type KubeClient } from '@berth/kube';
import type { Right } from './Right';

/** Whether the client's own credential has the right. `undefined` if the cluster does not serve the kind. */
export async function berthMay(
  client: KubeClient,
  { verb, namespace, ...kind }: Right,
): Promise<boolean | undefined> {
  const served = await client.discovery.find(kind);
  const act = {
    verb,
    group: groupOf(kind.apiVersion),
    resource: served?.plural,
    namespace,
  };
  return served && (await reviewAccess(client, act)).allowed;
}
