import { NotAllowedError } from '@backstage/errors';
import type { BasicPermission } from '@backstage/plugin-permission-common';
import type { KubeObject } from '@berth/kube';
import type { Ability } from '@berth/plugin-berth-common';
import type { Visit } from '../http/Visit';
import type { Right } from './Right';

export const ALLOWED: Ability = { allowed: true };

export const refused = (reason: string): Ability => ({
  allowed: false,
  reason,
});

export function insist({ allowed, reason }: Ability): void {
  if (!allowed) throw new NotAllowedError(reason);
}

/** The ability, unless the permission policy would refuse its route. */
export async function permitted(
  visit: Visit,
  permission: BasicPermission,
  ability = ALLOWED,
): Promise<Ability> {
  return !ability.allowed || (await visit.permits(permission))
    ? ability
    : refused(`You lack the permission ${permission.name}`);
}

/** What the cluster says. `reason` is given unless Berth may not act for the caller at all. */
export async function granted(
  { caller, cluster }: Visit,
  right: Right,
  reason: string,
): Promise<Ability> {
  return (await caller.may(cluster, right))
    ? ALLOWED
    : refused((await caller.refusalIn(cluster)) ?? reason);
}

/** What both the cluster and the permission policy say. `what` names the objects, as in `apps`. */
export async function abilityTo(
  visit: Visit,
  permission: BasicPermission,
  right: Right,
  what: string,
): Promise<Ability> {
  const { verb, namespace } = right;
  const reason = `This needs the right to ${verb} ${what}${namespace ? ` in ${namespace}` : ''}`;
  return permitted(visit, permission, await granted(visit, right, reason));
}

/** Nothing can be done to an object that is on its way out. */
export function unlessDeleted(
  { metadata }: KubeObject,
  ability: Ability,
): Ability {
  return ability.allowed && metadata.deletionTimestamp
    ? refused('It is being deleted')
    : ability;
}
