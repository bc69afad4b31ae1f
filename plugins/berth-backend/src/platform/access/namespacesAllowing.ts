import type { Informer, Kind } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import type { Visit } from '../http/Visit';
import type { Right } from './Right';

const sortedNames = new WeakMap<
  Informer,
  { revision: number; names: string[] }
>();

/** The namespaces in which the caller has the right, by name. Those being deleted are left out. */
export async function namespacesAllowing(
  { caller, cluster }: Pick<Visit, 'caller' | 'cluster'>,
  right: Right,
): Promise<string[]> {
  const namespaces = await cluster.cache.informer(KINDS.namespace).synced();
  const has = (name: string) => {
    const found = namespaces.get(name);
    return found !== undefined && !found.metadata.deletionTimestamp;
  };
  const all = () => {
    const { revision } = namespaces;
    if (sortedNames.get(namespaces)?.revision !== revision) {
      const names = namespaces.list().map(({ metadata }) => metadata.name);
      sortedNames.set(namespaces, {
        revision,
        names: names.filter(has).sort(),
      });
    }
    return [...sortedNames.get(namespaces)!.names];
  };
  const allowed = await caller.where(cluster, right, { has, all });
  return allowed === 'everywhere' ? all() : allowed.sort();
}

/** The namespaces in which the caller may create this kind. Throws for a service that is nobody in the cluster. */
export async function writableNamespaces(
  visit: Visit,
  type: Kind,
): Promise<string[]> {
  visit.caller.namesIn(visit.cluster);
  return namespacesAllowing(visit, { ...type, verb: 'create' });
}
