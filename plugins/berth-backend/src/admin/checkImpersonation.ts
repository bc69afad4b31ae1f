import {
  GROUP,
  ownGroupsOf,
  PAAS,
  SHARED_USER,
  subjectsOf,
} from '@berth/manifests';
import type { ClusterReport } from '@berth/plugin-berth-common';
import {
  PERSON_EXTRA,
  readImpersonationRights,
  type ImpersonationRights,
} from '../platform/access/impersonationRights';
import type { Cluster } from '../platform/clusters';

type Report = NonNullable<ClusterReport['impersonation']>;

const MAX_UNLISTED = 200;

/** Whom self-service may act as, and which rights it lacks to act for anybody. */
export async function checkImpersonation(
  cluster: Cluster,
): Promise<Pick<ClusterReport, 'impersonation' | 'missingRights'>> {
  const rights = await readImpersonationRights(cluster.client);
  if (!rights.known) return { missingRights: [] };
  const { users, groups, shared } = rights;
  const wantsShared = users.listed.includes(SHARED_USER) && !users.any;
  const lacks = {
    users: !users.any && users.listed.length === 0,
    groups: wantsShared && !groups.any && groups.listed.length === 0,
    [`userextras.authentication.k8s.io/${PERSON_EXTRA}`]:
      wantsShared && !shared,
  };
  const unlisted = await unlistedMembers(cluster, rights);
  return {
    impersonation: {
      users: users.any
        ? 'any'
        : users.listed.filter(name => name !== SHARED_USER),
      groups: groups.any ? 'any' : groups.listed,
      sharedUser: wantsShared && shared ? SHARED_USER : undefined,
      unlistedCount: unlisted.length,
      unlisted: unlisted.slice(0, MAX_UNLISTED),
    },
    missingRights: Object.entries(lacks)
      .filter(([, isMissing]) => isMissing)
      .map(([resource]) => ({
        resource,
        verbs: ['impersonate'],
        neededBy: ['self-service'],
      })),
  };
}

/** Those whom a project gives a role that they cannot use in the portal. */
async function unlistedMembers(
  { cache, client }: Cluster,
  { users, groups }: ImpersonationRights,
): Promise<Report['unlisted']> {
  if (users.any && groups.any) return [];
  const paases = cache.informer(PAAS);
  // The report has a line of its own for a cache that is out of touch.
  if (!(await paases.settled()).inSync) return [];
  const servesGroups = await client.discovery.find(GROUP);
  return paases
    .list()
    .flatMap(paas => {
      const own = servesGroups ? ownGroupsOf(paas) : [];
      return Object.keys(paas.spec.groups ?? {})
        .flatMap(key => {
          const name = own.find(group => group.key === key)?.name;
          return name
            ? { kind: 'Group' as const, name }
            : subjectsOf(paas, key);
        })
        .filter(
          ({ kind, name }) => !(kind === 'User' ? users : groups).allows(name),
        )
        .map(subject => ({ project: paas.metadata.name, ...subject }));
    })
    .sort((a, b) => a.project.localeCompare(b.project));
}
