import { counted } from '@berth/health';
import type { ClusterReport } from '@berth/plugin-berth-common';

/** Whom people act as in the cluster, in a sentence. */
export function describeImpersonation({
  users,
  groups,
  sharedUser,
}: NonNullable<ClusterReport['impersonation']>): string {
  if (users === 'any' || groups === 'any')
    return `Berth may act as any ${users === 'any' ? 'user' : 'group'}, which equals cluster-admin.`;
  const actors = [
    users.length > 0 && counted(users.length, 'listed user'),
    sharedUser &&
      `${sharedUser} for ${users.length > 0 ? 'everyone else' : 'everyone'}`,
  ].filter(Boolean);
  return actors.length > 0
    ? `Berth acts as ${actors.join(', and as ')}. It uses ${counted(groups.length, 'listed group')}, and leaves a person’s others out.`
    : 'Berth may act as nobody.';
}
