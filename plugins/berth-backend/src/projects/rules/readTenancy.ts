import {
  ownedIn,
  owns,
  type Informer,
  type KubeObject,
  type Live,
  type Owner,
  type WatchCache,
} from '@berth/kube';
import {
  bindingsByGroup,
  CLUSTER_QUOTA,
  GROUP,
  KINDS,
  PAAS_LABEL,
  PAAS_NS,
  type Paas,
  type StoredBinding,
  type Tenancy,
} from '@berth/manifests';

const groupIndexes = new WeakMap<
  WatchCache,
  { revisions: string; index: Map<string, StoredBinding[]> }
>();

export function asOwner(paas: Paas): Owner {
  return {
    resource: paas as Live<Paas>,
    labels: { [PAAS_LABEL]: paas.metadata.name },
  };
}

/** The cache, as a plan reads it. Throws unless it is in sync, so that nothing unknown is taken to be absent. */
export async function readTenancy(cache: WatchCache): Promise<Tenancy> {
  const informers = {
    Namespace: cache.informer(KINDS.namespace),
    RoleBinding: cache.informer(KINDS.roleBinding),
    ClusterResourceQuota: cache.informer(CLUSTER_QUOTA),
    Group: cache.informer(GROUP),
  };
  const nested = cache.informer(PAAS_NS);
  await Promise.all(
    [nested, ...Object.values(informers)].map(informer => informer.synced()),
  );
  const served = (informer: Informer) => informer.status().state !== 'absent';
  // Going on would delete the namespaces that PaasNS objects asked for.
  if (!served(nested))
    throw new Error('The cluster does not serve PaasNS; install its CRD');
  const serves = {
    clusterQuotas: served(informers.ClusterResourceQuota),
    groups: served(informers.Group),
  };
  const bindings = [informers.RoleBinding];
  if (serves.groups)
    bindings.push(await cache.informer(KINDS.clusterRoleBinding).synced());

  return {
    serves,
    get: (kind, name) => informers[kind].get(name) as never,
    owns: (paas, object) => owns(asOwner(paas), object as KubeObject),
    ownedBy: (paas, kind) => ownedIn(informers[kind], asOwner(paas)) as never,
    nestedIn: namespace => nested.list({ namespace }),
    bindingsOf(group) {
      const revisions = bindings.map(({ revision }) => revision).join();
      if (groupIndexes.get(cache)?.revisions !== revisions) {
        const all = bindings.flatMap(informer => informer.list());
        const index = bindingsByGroup(all as KubeObject[] as StoredBinding[]);
        groupIndexes.set(cache, { revisions, index });
      }
      return groupIndexes.get(cache)!.index.get(group) ?? [];
    },
  };
}
