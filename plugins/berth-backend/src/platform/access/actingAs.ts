import type { Identity } from '@berth/kube';
import { SHARED_USER } from '@berth/manifests';
import type { Cluster } from '../clusters';
import { Recent } from '../caching/Recent';
import { remembered } from '../remembered';
import { readClusterGroups, type ClusterGroups } from './clusterGroups';
import type { IdentityMapping, Names } from './identity';
import {
  PERSON_EXTRA,
  readImpersonationRights,
  type ImpersonationRights,
} from './impersonationRights';

/** Whom Berth stands in for in a cluster. Access reviews and impersonation both use it, so they agree. */
export interface Acting {
  identity: Identity;
  /** The person's groups that Berth may not act as. */
  leftOut: string[];
  /** Why Berth may not act for them at all. `identity` then has all their names, for reads from the cache. */
  refusal?: string;
  /** Whether a list of their RBAC rules is the whole truth. */
  rbacAlone: boolean;
}

/** Short, since a review that is reused is older by this much. */
const RIGHTS_MS = 1_000;
const recentRights = new WeakMap<Cluster, Recent<ImpersonationRights>>();

export async function actingAs(
  cluster: Cluster,
  names: Names,
): Promise<Acting> {
  const recent = remembered(recentRights, cluster, () => new Recent(RIGHTS_MS));
  const [rights, groups] = await Promise.all([
    recent.get('', () => readImpersonationRights(cluster.client)),
    readClusterGroups(cluster),
  ]);
  return {
    ...chooseIdentity(names, rights, groups, cluster.settings.identity),
    rbacAlone: rights.rbacAlone,
  };
}

/** The person's own name if Berth may use it, or else the shared user, with those of their groups that it may use. */
export function chooseIdentity(
  names: Names,
  rights: ImpersonationRights,
  known: ClusterGroups,
  { userPrefix = '', groupPrefix = '' }: IdentityMapping = {},
): Omit<Acting, 'rbacAlone'> {
  const spellings = [
    // The catalog has names in lower case only. A prefix is the administrator's, and exact.
    ...names.groups.map(group =>
      [
        group,
        ...rights.groups.spellingsOf(group),
        ...known.spellingsOf(group),
      ].filter(name => name.startsWith(groupPrefix)),
    ),
    ...known.containing(names.user).map(group => [group]),
  ].map(each => each.filter(isSafeToSend));
  const allowed = (name: string) => rights.groups.allows(name);
  const all = inOrder(spellings.flat());
  const groups = all.filter(allowed);
  const leftOut = inOrder(
    spellings.flatMap(each => (each.some(allowed) ? [] : each.slice(0, 1))),
  );

  const listed = rights.users
    .spellingsOf(names.user)
    .filter(name => name.startsWith(userPrefix) && isSafeToSend(name));
  const user = listed.includes(names.user)
    ? names.user
    : (listed[0] ?? (rights.users.any && names.user));
  if (user) return { identity: { user, groups }, leftOut };
  // A service has no groups, so the shared user would be of no use to it.
  if (rights.shared && !names.isService) {
    const extra = { [PERSON_EXTRA]: [names.user] };
    return { identity: { user: SHARED_USER, groups, extra }, leftOut };
  }
  return {
    identity: { user: names.user, groups: all },
    leftOut: [],
    refusal: `Berth may not act as ${names.user} in this cluster; an administrator can allow it in the chart's selfService.impersonate`,
  };
}

/** A header loses the spaces around it, so that `admins ` would arrive as `admins`. */
function isSafeToSend(name: string): boolean {
  return !/^system:|^\s|\s$|\p{Cc}/u.test(name);
}

function inOrder(names: string[]): string[] {
  return [...new Set(names)].sort();
}
