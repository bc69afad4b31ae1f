import type { InstallStep } from '@berth/manifests';
import { jsonMapIn } from '../../platform/lenientJson';
import { GRANTING_KINDS, grantsOf, ROLE_KINDS } from './grantsOf';
import { bundleRefOf } from './readBundle';
import type { BundleGrants } from './unpackGrants';

interface Granted {
  grants: Map<InstallStep, string[]>;
  /** Why some may be missing. */
  unread?: string;
}

const UNMATCHED = 'its bundle does not hold the roles that the plan names';

/** What each role and binding among the steps of one operator grants. `bundle` is what they point to. */
export function grantsOfSteps(
  steps: InstallStep[],
  bundle: BundleGrants | undefined,
): Granted {
  const grants = new Map<InstallStep, string[]>();
  const generated: { step: InstallStep; account?: string }[] = [];
  const files = Map.groupBy(
    bundle?.files ?? [],
    ({ kind, name }) => `${kind} ${name}`,
  );
  let account: string | undefined;
  for (const step of steps) {
    const { kind, name, manifest } = step.resource;
    if (kind === 'ServiceAccount') account = name;
    if (!GRANTING_KINDS.includes(kind)) continue;
    const inline = bundleRefOf(step) ? undefined : jsonMapIn(manifest);
    const own = inline
      ? grantsOf(inline)
      : files.get(`${kind} ${name}`)?.flatMap(file => file.grants);
    if (own) grants.set(step, own);
    else generated.push({ step, account });
  }

  let unread = bundle?.unread;
  for (const kind of ROLE_KINDS) {
    const asked = bundle?.generated.filter(each => each.kind === kind) ?? [];
    const [roles, bindings] = [kind, `${kind}Binding`].map(wanted =>
      generated.filter(({ step }) => step.resource.kind === wanted),
    );
    if (roles.length !== asked.length || bindings.length !== asked.length)
      unread ??= UNMATCHED;
    // A generated role's name is a hash. OLM lists each account's roles after it, in the order of the CSV.
    const byAccount = Map.groupBy(asked, each => each.account);
    const paired = roles.map(role => byAccount.get(role.account!)?.shift());
    const isPaired = roles.length === asked.length && paired.every(Boolean);
    // Where that fails, as for the account `default`, the first role carries them all.
    if (isPaired)
      roles.forEach(({ step }, at) => grants.set(step, paired[at]!.grants));
    else if (roles.length > 0 && asked.length > 0)
      grants.set(
        roles[0].step,
        asked.flatMap(each =>
          each.grants.map(line => `${line} (for ${each.account})`),
        ),
      );
  }
  return { grants, unread };
}
