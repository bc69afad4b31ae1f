import { findingIf, type Finding } from '../../core/Manifest';
import { entryOf } from '../../core/names';
import type { PaasNamespace } from './namespacesOf';
import type { Paas } from './schema';

const MAX_GRANTS = 50_000;

/** Bounds the subjects of all RoleBindings, whose number is a product of the spec's sizes. */
export function checkGrants(
  { spec }: Paas,
  namespaces: PaasNamespace[],
): Finding[] {
  let grants = 0;
  const isTooMany = namespaces.some(({ groups }) => {
    for (const key of groups)
      grants += entryOf(spec.groups, key)?.users?.length || 1;
    return grants > MAX_GRANTS;
  });
  return findingIf(
    isTooMany,
    'spec.groups',
    'give access more than 50,000 times, counting each group or listed user once for each namespace; name groups with query, or have each namespace list the groups that it needs',
  );
}
