import { isMember, ownerOf, PAAS, sameName, type Paas } from '@berth/manifests';
import type { Caller } from '../../platform/access/Caller';
import { groupEntityRef } from '../../platform/access/identity';
import type { Cluster } from '../../platform/clusters';

/** `approvers` are entity references, and `groups` the cluster's names. */
export function isApprover(
  groups: string[],
  { settings }: Cluster,
  approvers: string[],
): boolean {
  return groups.some(group =>
    approvers.includes(groupEntityRef(group, settings.identity) ?? ''),
  );
}

/** Makes the test of whether the caller may see a Paas. */
export async function sightOf(
  caller: Caller,
  cluster: Cluster,
  approvers: string[],
): Promise<(paas: Paas) => boolean> {
  const groups = caller.findNames(cluster)?.groups ?? [];
  if (
    isApprover(groups, cluster, approvers) ||
    (await caller.may(cluster, { ...PAAS, verb: 'list' }))
  )
    return () => true;
  const names = caller.namesIn(cluster);
  return paas =>
    isMember(paas, names) || groups.some(own => sameName(ownerOf(paas), own));
}
