import { isMap } from '@berth/manifests';
import { mapsIn, type Json } from '../olm/describedApis';

const words = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter(each => typeof each === 'string') : [];

export const ROLE_KINDS = ['Role', 'ClusterRole'];
export const GRANTING_KINDS = [
  ...ROLE_KINDS,
  'RoleBinding',
  'ClusterRoleBinding',
];

/** What a role or a binding from a package's author allows, a line for each rule. */
export function grantsOf({ rules, aggregationRule, roleRef, subjects }: Json) {
  const named = ({ kind, name }: Json) => words([kind, name]).join(' ');
  return [
    ...mapsIn(rules).map(describeRule),
    ...(aggregationRule
      ? ['Every rule of the ClusterRoles that it selects by label']
      : []),
    ...(isMap(roleRef)
      ? mapsIn(subjects).map(each => `${named(roleRef)} to ${named(each)}`)
      : []),
  ];
}

function describeRule(rule: Json): string {
  const targets = words(rule.apiGroups).flatMap(group =>
    words(rule.resources).map(name => (group ? `${name}.${group}` : name)),
  );
  const names = words(rule.resourceNames);
  const only = names.length > 0 ? ` (only ${names.join(', ')})` : '';
  return `${words(rule.verbs).join(', ')}: ${[...targets, ...words(rule.nonResourceURLs)].join(', ')}${only}`;
}
