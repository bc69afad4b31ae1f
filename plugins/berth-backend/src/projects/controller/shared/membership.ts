import { owns, type Live, type TaskWatch, type WatchCache } from '@berth/kube';
import { KINDS, PAAS, PAAS_CONFIG, type Paas } from '@berth/manifests';
import { asOwner } from '../../rules/readTenancy';

/** The changes that can alter who has a capability, for a task with this one key. */
export function membershipWatches(key: string): TaskWatch[] {
  const affected: TaskWatch['affected'] = ({ before, after }) => {
    const [was, is] = [before, after].map(object =>
      JSON.stringify({
        ...object?.metadata,
        resourceVersion: undefined,
        managedFields: undefined,
      }),
    );
    return was === is ? [] : [key];
  };
  return [PAAS, PAAS_CONFIG, KINDS.namespace].map(scope => ({
    scope,
    affected,
  }));
}

/** The Paases that are not being deleted, and a test of whether one really has a namespace that it asks for. */
export async function readMembers(cache: WatchCache) {
  const [paases, namespaces] = await cache.synced(PAAS, KINDS.namespace);
  if (paases.status().state === 'absent')
    throw new Error('The cluster does not serve Paas; install its CRD');
  return {
    namespaces,
    paases: paases.list().filter(({ metadata }) => !metadata.deletionTimestamp),
    has(paas: Live<Paas>, name: string): boolean {
      const namespace = namespaces.get(name);
      return namespace !== undefined && owns(asOwner(paas), namespace);
    },
  };
}
