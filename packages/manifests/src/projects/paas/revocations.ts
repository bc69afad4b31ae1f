import { isSame } from '../../core/isSame';
import type { Manifest } from '../../core/Manifest';
import { entryOf } from '../../core/names';
import type { PaasConfig } from '../paas-config/schema';
import type { PaasPlan } from './planPaas';
import type { Paas } from './schema';
import { ownGroupsOf, rolesOf, subjectsOf } from './subjectsOf';
import type { Stored } from './Tenancy';

/** A binding or a Group that gives more than the spec does. Without `rest`, nothing of it remains. */
interface Revocation {
  stored: Stored;
  rest?: Manifest;
}

const idOf = ({ kind, name }: { kind: string; name: string }) =>
  `${kind} ${name}`;

/** The part of the PaasConfig's rolemappings that a Paas uses. */
export function roleMappingsOf(
  paas: Paas,
  config: PaasConfig,
): Record<string, string[]> {
  return Object.fromEntries(
    Object.keys(paas.spec.groups ?? {})
      .flatMap(key => rolesOf(paas, key))
      .map(role => [role, entryOf(config.spec.rolemappings, role) ?? []]),
  );
}

/**
 * The access that an invalid Paas has given and no longer names. Roles mean what
 * they did when it was last valid, so that a new PaasConfig alone locks nobody out.
 */
export function revocationsOf(plan: PaasPlan): Revocation[] {
  const { paas, config, around, namespaces } = plan;
  const bound = paas.status?.rolemappings;
  const gives = (key: string, clusterRole: string) =>
    !bound ||
    rolesOf(paas, key).some(role =>
      (
        entryOf(bound, role) ?? entryOf(config.spec.rolemappings, role)
      )?.includes(clusterRole),
    );
  const ownGroups = ownGroupsOf(paas);
  const subjects = new Map(
    Object.keys(paas.spec.groups ?? {}).map(key => [
      key,
      new Set(subjectsOf(paas, key).map(idOf)),
    ]),
  );
  for (const { key, name } of ownGroups)
    subjects.get(key)!.add(idOf({ kind: 'Group', name }));
  const access = new Map(namespaces.map(({ name, groups }) => [name, groups]));

  const ofBindings = around.tenancy
    .ownedBy(paas, 'RoleBinding')
    .flatMap(binding => {
      const { roleRef, subjects: present = [], metadata } = binding;
      const keys = (
        access.get(metadata.namespace!) ?? [...subjects.keys()]
      ).filter(key => gives(key, roleRef.name));
      const named = new Set(
        keys.flatMap(key => [...(subjects.get(key) ?? [])]),
      );
      const kept = present.filter(subject => named.has(idOf(subject)));
      if (kept.length === present.length) return [];
      return narrowed(binding, kept.length > 0 && { roleRef, subjects: kept });
    });
  const ofGroups = around.tenancy.ownedBy(paas, 'Group').flatMap(group => {
    const wanted = ownGroups.find(({ name }) => name === group.metadata.name);
    const members = new Set(wanted?.users);
    const present = group.users ?? [];
    const users = present.filter(user => members.has(user));
    if (wanted && users.length === present.length) return [];
    return narrowed(group, wanted !== undefined && { users });
  });
  return [...ofBindings, ...ofGroups];
}

function narrowed(stored: Stored, body: object | false): Revocation {
  if (!body) return { stored };
  const { apiVersion, kind } = stored;
  const { name, namespace, labels, ownerReferences } = stored.metadata;
  const metadata = { name, namespace, labels, ownerReferences };
  return { stored, rest: { apiVersion, kind, metadata, ...body } };
}

/** Whether `after` differs from `before` in access alone, and gives nobody any that is new. */
export function onlyRevokes(before: Paas, after: Paas): boolean {
  const within = (part: string[], whole: string[]) => {
    const all = new Set(whole);
    return part.every(item => all.has(item));
  };
  const members = (paas: Paas, key: string) => subjectsOf(paas, key).map(idOf);
  // An empty list of groups means all of them.
  const admitted = ({ spec }: Paas, namespace: string) => {
    const { groups } = spec.namespaces![namespace];
    return groups?.length ? groups : Object.keys(spec.groups ?? {});
  };
  return (
    isSame(apartFromAccess(before), apartFromAccess(after)) &&
    Object.keys(after.spec.groups ?? {}).every(
      key =>
        entryOf(before.spec.groups, key) &&
        within(members(after, key), members(before, key)) &&
        within(rolesOf(after, key), rolesOf(before, key)),
    ) &&
    Object.keys(after.spec.namespaces ?? {}).every(key =>
      within(admitted(after, key), admitted(before, key)),
    )
  );
}

function apartFromAccess({ metadata, spec }: Paas) {
  const { groups: _groups, namespaces = {}, ...rest } = spec;
  const secrets = Object.fromEntries(
    Object.entries(namespaces).map(([key, entry]) => [
      key,
      entry.secrets ?? {},
    ]),
  );
  return [metadata.labels ?? {}, secrets, rest];
}
