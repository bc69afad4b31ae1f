import {
  ownedIn,
  owns,
  type Informer,
  type Live,
  type Owner,
  type WatchCache,
} from '@berth/kube';
import {
  CLUSTER_QUOTA,
  GROUP,
  PAAS_NS,
  type Claims,
  type Paas,
  type PaasNs,
} from '@berth/manifests';
import {
  CLUSTER_ROLE_BINDING,
  NAMESPACE,
  ROLE_BINDING,
  type Binding,
  type ClusterQuota,
} from './kinds';
import { asOwner } from './ownership';

interface Informers {
  namespaces: Informer;
  nested: Informer<PaasNs>;
  clusterQuotas: Informer<ClusterQuota>;
  groups: Informer;
  roleBindings: Informer<Binding>;
  clusterRoleBindings: Informer<Binding>;
}

/** What the cache holds around one Paas. */
export class Surroundings implements Claims {
  readonly serves: { clusterQuotas: boolean; groups: boolean };
  /** The namespaces that it owns now. */
  readonly namespaces: Live[];
  /** The PaasNS objects in each of those. */
  readonly contents: Map<string, PaasNs[]>;
  readonly owner: Owner;
  private boundElsewhere?: Set<string>;

  private constructor(
    paas: Live<Paas>,
    readonly informers: Informers,
  ) {
    const served = (informer: Informer) => informer.status().state !== 'absent';
    // Going on would delete the namespaces that PaasNS objects asked for.
    if (!served(informers.nested))
      throw new Error('The cluster does not serve PaasNS; install its CRD');
    this.owner = asOwner(paas);
    this.serves = {
      clusterQuotas: served(informers.clusterQuotas),
      groups: served(informers.groups),
    };
    this.namespaces = ownedIn(informers.namespaces, this.owner);
    this.contents = new Map(
      this.namespaces.map(({ metadata: { name } }) => [
        name,
        informers.nested.list({ namespace: name }),
      ]),
    );
  }

  /** Throws unless every cache is in sync, so that nothing unknown is taken to be absent. */
  static async of(paas: Live<Paas>, cache: WatchCache): Promise<Surroundings> {
    const informers = {
      namespaces: cache.informer(NAMESPACE),
      nested: cache.informer<PaasNs>(PAAS_NS),
      clusterQuotas: cache.informer<ClusterQuota>(CLUSTER_QUOTA),
      groups: cache.informer(GROUP),
      roleBindings: cache.informer<Binding>(ROLE_BINDING),
      clusterRoleBindings: cache.informer<Binding>(CLUSTER_ROLE_BINDING),
    };
    await Promise.all(
      Object.values(informers).map(informer => informer.synced()),
    );
    return new Surroundings(paas, informers);
  }

  namespaceIsTaken(name: string): boolean {
    return this.isForeign(this.informers.namespaces.get(name));
  }

  quotaIsTaken(name: string): boolean {
    return this.isForeign(this.informers.clusterQuotas.get(name));
  }

  groupIsTaken(name: string): boolean {
    if (!this.serves.groups) return false;
    const { groups, roleBindings, clusterRoleBindings } = this.informers;
    if (groups.get(name)) return this.isForeign(groups.get(name));
    this.boundElsewhere ??= new Set(
      [...roleBindings.list(), ...clusterRoleBindings.list()]
        .filter(
          binding =>
            !this.contents.has(binding.metadata.namespace ?? '') &&
            this.isForeign(binding),
        )
        .flatMap(({ subjects = [] }) =>
          subjects
            .filter(({ kind }) => kind === 'Group')
            .map(subject => subject.name),
        ),
    );
    return this.boundElsewhere.has(name);
  }

  /** What an earlier Paas of this name left is on its way out, and the applier waits for that. */
  private isForeign(object: Live | undefined): boolean {
    if (!object || owns(this.owner, object)) return false;
    const owners = object.metadata.ownerReferences ?? [];
    const { kind, metadata } = this.owner.resource;
    return !(
      owners.length === 1 &&
      owners[0].kind === kind &&
      owners[0].name === metadata.name
    );
  }
}
