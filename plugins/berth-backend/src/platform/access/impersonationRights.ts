import type { KubeClient } from '@berth/kube';
import { foldCase, SHARED_USER } from '@berth/manifests';
import { reviewRules, rulesFor, type Rule } from './reviewRules';

/** The impersonation extra that names the person behind the shared user. */
export const PERSON_EXTRA = 'berth.dev/user';

/** The users, or the groups, that Berth may act as. */
export class AllowedNames {
  readonly any: boolean;
  readonly listed: string[];
  private readonly byFolded: Map<string, string[]>;

  constructor(rules: Pick<Rule, 'resourceNames'>[]) {
    this.any = rules.some(({ resourceNames }) => !resourceNames?.length);
    this.listed = [
      ...new Set(rules.flatMap(({ resourceNames }) => resourceNames ?? [])),
    ].sort();
    this.byFolded = Map.groupBy(this.listed, name => foldCase(name));
  }

  allows(name: string): boolean {
    return this.any || this.spellingsOf(name).includes(name);
  }

  /** The listed names that differ from this one in case at most. */
  spellingsOf(name: string): string[] {
    return this.byFolded.get(foldCase(name)) ?? [];
  }
}

export interface ImpersonationRights {
  users: AllowedNames;
  groups: AllowedNames;
  /** Whether Berth may act as the shared user, and name any person beside it. */
  shared: boolean;
  /** `false` if the cluster cannot list them. Any name is then tried. */
  known: boolean;
  /** `false` if the cluster has an authorizer that lists no rules, such as a webhook. */
  rbacAlone: boolean;
}

const TIMEOUT_MS = 10_000;
const ANY = new AllowedNames([{}]);

/** Asks the cluster whom the client may act as, so that the chart's values are the only list. */
export async function readImpersonationRights(
  client: KubeClient,
): Promise<ImpersonationRights> {
  // A RoleBinding grants no impersonation of users or groups.
  const rules = await reviewRules(client, { timeoutMs: TIMEOUT_MS });
  const rbacAlone = !rules.incomplete;
  const allowed = (group: string, resource: string) =>
    new AllowedNames(rulesFor(rules, { verb: 'impersonate', group, resource }));
  const users = allowed('', 'users');
  // A cloud's own authorizer lists no rules, and may grant what RBAC does not.
  if (!rbacAlone && !users.any && users.listed.length === 0)
    return { users: ANY, groups: ANY, shared: false, known: false, rbacAlone };
  return {
    users,
    groups: allowed('', 'groups'),
    shared:
      users.allows(SHARED_USER) &&
      allowed('authentication.k8s.io', `userextras/${PERSON_EXTRA}`).any,
    known: true,
    rbacAlone,
  };
}
