import {
  LabelSelector,
  ownedIn,
  refOf,
  type ChangeSet,
  type KubeClient,
  type Live,
  type TaskDefinition,
  type WatchCache,
} from '@berth/kube';
import {
  accountsOf,
  CAPABILITY_BINDING_LABELS,
  capabilityBinding,
  isOfCapability,
  KINDS,
  oncePer,
  type Account,
  type Paas,
  type PaasConfig,
} from '@berth/manifests';
import { readPaasConfig } from '../../rules/readPaasConfig';
import { asOwner } from '../../rules/readTenancy';
import type { Binding } from '../kinds';
import { isHeld, paasKeysOf, paasOf } from '../ownership';
import { membershipWatches, readMembers } from './membership';
import { writeShared } from './writeShared';

const KEY = 'bindings';
const selector = LabelSelector.fromLabels(CAPABILITY_BINDING_LABELS);

const idOf = ({ namespace, name }: { namespace?: string; name: string }) =>
  `${namespace}/${name}`;
const idsIn = oncePer(({ subjects }: Binding) => new Set(subjects?.map(idOf)));

function subjectIds(binding: Binding | undefined): ReadonlySet<string> {
  if (!binding || !selector.matches(binding.metadata.labels)) return new Set();
  return idsIn(binding);
}

/** Computes each capability's ClusterRoleBinding from all Paases. */
export const capabilityBindingsTask: TaskDefinition = {
  name: 'Capability',
  watches: [
    ...membershipWatches(KEY),
    { scope: KINDS.clusterRoleBinding, affected: () => [KEY] },
  ],
  keys: async () => [KEY],

  async run(_key, context) {
    const { cache } = context;
    const config = await readPaasConfig(cache);
    const bindings = await cache.informer(KINDS.clusterRoleBinding).synced();
    const { paases, namespaces, has } = await readMembers(cache);
    const present = bindings.list({ selector });
    const held = present
      .flatMap(({ roleRef, subjects = [] }) =>
        subjects.map(({ name, namespace = '' }) => ({
          role: roleRef.name,
          name,
          namespace,
        })),
      )
      .filter(({ namespace }) => {
        const paas = paasOf(namespaces.get(namespace), cache);
        return paas && isHeld(paas, context);
      });
    const staysInHeld = (paas: Paas) => (account: Account) => {
      const { name } = capabilityBinding(account.role, []).metadata;
      const namespace = namespaces.get(account.namespace);
      return (
        namespace !== undefined &&
        isOfCapability(namespace, paas, config) &&
        subjectIds(bindings.get(name)).has(idOf(account))
      );
    };
    const granted = paases
      .filter(paas => !isHeld(paas, context))
      .flatMap(paas =>
        accountsOf(paas, config, staysInHeld(paas)).filter(({ namespace }) =>
          has(paas, namespace),
        ),
      );

    const byRole = new Map([
      ...present.map(({ roleRef }): [string, Account[]] => [roleRef.name, []]),
      ...Map.groupBy([...held, ...granted], ({ role }) => role),
    ]);
    const changes: ChangeSet = [];
    for (const [role, accounts] of byRole) {
      const wanted = capabilityBinding(role, accounts);
      const live = bindings.get(wanted.metadata.name);
      const ids = subjectIds(live);
      if (live && !selector.matches(live.metadata.labels)) {
        if (accounts.length > 0)
          changes.push({
            ref: refOf(live),
            action: 'conflict',
            message:
              'the name is taken by a binding that was made by other means; remove it',
          });
      } else if (accounts.length === 0) {
        if (live) changes.push(await writeShared(undefined, live, context));
      } else if (
        ids.size !== wanted.subjects.length ||
        !accounts.every(account => ids.has(idOf(account)))
      ) {
        changes.push(await writeShared(wanted, live, context));
      }
    }
    return changes;
  },
};

/** The names of the bindings that lack an account of this Paas. */
export function missingBindings(
  paas: Paas,
  config: PaasConfig,
  cache: WatchCache,
): string[] {
  const bindings = cache.informer(KINDS.clusterRoleBinding);
  const names = accountsOf(paas, config).flatMap(account => {
    const { name } = capabilityBinding(account.role, []).metadata;
    return subjectIds(bindings.get(name)).has(idOf(account)) ? [] : [name];
  });
  return [...new Set(names)];
}

/** The Paases with an account in `binding` and not in its `other` version. */
export function bindingChangeAffects(
  binding: Live,
  cache: WatchCache,
  other?: Live,
): string[] {
  const unchanged = subjectIds(other as Binding | undefined);
  return [...subjectIds(binding as Binding)]
    .filter(id => !unchanged.has(id))
    .flatMap(id => paasKeysOf(id.split('/')[0], cache));
}

/** Needs no PaasConfig, so that rights never outlive a Paas and pass to the next namespace of the same name. */
export async function withdrawAccounts(
  paas: Live<Paas>,
  { client, cache }: { client: KubeClient; cache: WatchCache },
): Promise<void> {
  const [bindings, namespaces] = await cache.synced(
    KINDS.clusterRoleBinding,
    KINDS.namespace,
  );
  const own = new Set(
    ownedIn(namespaces, asOwner(paas)).map(({ metadata }) => metadata.name),
  );
  for (const live of bindings.list({ selector })) {
    const { subjects: present = [] } = live;
    const subjects = present.filter(
      ({ namespace = '' }) => !own.has(namespace),
    );
    if (subjects.length === present.length) continue;
    const rest = { ...live, subjects };
    const { action, message } = await writeShared(
      subjects.length > 0 ? rest : undefined,
      live,
      { client, cache, mode: 'active' },
    );
    if (action === 'failed')
      throw new Error(`ClusterRoleBinding ${live.metadata.name}: ${message}`);
  }
}
