import type {
  ClientPodStatus,
  FetchResponse,
  KubernetesRequestAuth,
} from '@backstage/plugin-kubernetes-common';
import type { ObjectToFetch } from '@backstage/plugin-kubernetes-node';
import { uidOf, type Item } from '@berth/health';
import {
  keyOf,
  type KubeObject,
  type LabelSelector,
  type Query,
} from '@berth/kube';
import type { Caller } from '../platform/access/Caller';
import { withoutSecrets } from '../platform/access/withoutSecrets';
import type { Cluster } from '../platform/clusters';
import type { TabContribution } from '../platform/clusters/contributions';
import type { Recent } from '../platform/caching/Recent';
import { namespacesOf } from '../platform/namespacesOf';
import type { ObjectSource } from './ObjectSource';
import { qualifiedName } from './objectTypes';
import { POD_METRICS, podStatusesOf } from './podMetrics';
import { hiddenProblem, hiddenTogether } from './problemOf';
import { ID, type Search } from './searchOf';

export interface ReadingOptions {
  caller: Caller;
  auth: KubernetesRequestAuth;
  search: Search;
  /** Further selectors, from other features. */
  also: LabelSelector[];
  /** The objects of the search's subject, which take the place of its selector. */
  members?: Item[];
  /** Whether config lists the kind. No caller can start a watch on any other. */
  mayWatch(type: ObjectToFetch): boolean;
  /** The qualified names of kinds whose objects bring all that they own. */
  operands: string[];
  /** All that is hidden is then told in one line. A query's reply has an entry for each kind. */
  isForPeople?: boolean;
  masks: NonNullable<TabContribution['mask']>[];
  /** Lets a stream, which reads every second, reuse its own lists of uncached kinds. */
  lists?: Recent<KubeObject[] | undefined>;
}

/** The objects of one type. */
export interface Group {
  type: ObjectToFetch;
  objects: KubeObject[];
}

/** Children before their own children, so that each step finds the owners of the next. */
const OWNED_TYPES = ['replicasets', 'jobs', 'pods'];
const OWNER_TYPES = [
  'deployments',
  'statefulsets',
  'daemonsets',
  'cronjobs',
  'customresources',
  'replicasets',
  'jobs',
];
const NAMESPACE_WIDE_TYPES = ['resourcequotas', 'limitranges'];

/** Finds one entity's objects in one cluster, as far as the caller may see them. */
export class ClusterReading {
  private readonly hidden: ObjectToFetch[] = [];

  constructor(
    private readonly cluster: Cluster,
    private readonly source: ObjectSource,
    private readonly options: ReadingOptions,
  ) {}

  /** What matches, and what that owns. A type that could not be read has no group. */
  async find(types: ObjectToFetch[]): Promise<Group[]> {
    const groups = (
      await Promise.all(types.map(type => this.matching(type)))
    ).filter(group => group !== undefined);
    const objectsOf = (test: (type: ObjectToFetch) => boolean) =>
      groups.flatMap(({ type, objects }) => (test(type) ? objects : []));
    const operands = objectsOf(type => this.isOperand(type));
    for (const group of operands.length > 0 ? groups : []) {
      if (!isSecret(group.type) && this.options.mayWatch(group.type))
        await this.addOwned(group, operands);
    }
    for (const objectType of OWNED_TYPES) {
      const owners = objectsOf(type => OWNER_TYPES.includes(type.objectType));
      const group = groups.find(({ type }) => type.objectType === objectType);
      if (group && owners.length > 0) await this.addOwned(group, owners);
    }
    return groups;
  }

  /** Adds the quotas and limits that hold for what was found, which carry no entity's labels. */
  async addLimits(groups: Group[]): Promise<void> {
    const namespaces = namespacesOf(groups.flatMap(({ objects }) => objects));
    const limits = groups.filter(({ type }) =>
      NAMESPACE_WIDE_TYPES.includes(type.objectType),
    );
    await Promise.all(limits.map(group => this.add(group, namespaces, [{}])));
  }

  async toResources(groups: Group[]): Promise<FetchResponse[]> {
    const resources = await Promise.all(
      groups.map(async ({ type, objects }) => {
        let visible = await this.source.whole(
          await this.visible(type, [...new Set(objects)]),
        );
        visible.sort((a, b) =>
          keyOf(a.metadata) < keyOf(b.metadata) ? -1 : 1,
        );
        const { caller, masks } = this.options;
        const about = { type: type.objectType, cluster: this.cluster, caller };
        for (const mask of visible.length > 0 ? masks : [])
          visible = await mask(visible, about);
        return {
          type: type.objectType,
          resources: isSecret(type) ? visible.map(withoutSecrets) : visible,
        };
      }),
    );
    const seesAny = resources.some(group => group.resources.length > 0);
    const problems =
      this.options.isForPeople && this.hidden.length > 0
        ? [hiddenTogether(this.hidden, seesAny)]
        : this.hidden.map(hiddenProblem);
    problems.forEach(problem => this.source.report(problem));
    return resources as FetchResponse[];
  }

  async metricsOf(pods: KubeObject[]): Promise<ClientPodStatus[]> {
    const names = pods.map(({ metadata }) => ({ name: metadata.name }));
    return podStatusesOf(
      pods,
      await this.source.cached(POD_METRICS, namespacesOf(pods), names),
    );
  }

  private async matching(type: ObjectToFetch): Promise<Group | undefined> {
    const { search, also, mayWatch, members } = this.options;
    if (members && !isSecret(type) && mayWatch(type)) {
      const own = members.filter(item => item.type === type.objectType);
      const uids = new Set(own.map(uidOf));
      const names = own.map(({ object }) => ({ name: object.metadata.name }));
      const found = await this.source.cached(type, search.namespaces, names);
      return (
        found && {
          type,
          objects: found.filter(({ metadata }) => uids.has(metadata.uid!)),
        }
      );
    }
    if (isSecret(type) || !mayWatch(type)) {
      const objects = await this.uncached(type);
      return objects && { type, objects };
    }
    const select = (...selectors: LabelSelector[]) =>
      this.source.cached(
        type,
        search.namespaces,
        selectors.map(selector => ({ selector })),
      );
    const linked = this.isOperand(type) && search.linked ? [search.linked] : [];
    const objects = await select(search.selector, ...linked);
    if (!objects) return undefined;
    for (const selector of also) {
      // An object with an id of its own has said whose it is.
      for (const object of (await select(selector)) ?? [])
        if (object.metadata.labels?.[ID] === undefined) objects.push(object);
    }
    return { type, objects };
  }

  /** Secrets are read as the caller, and never kept. */
  private uncached(type: ObjectToFetch): Promise<KubeObject[] | undefined> {
    const { caller, auth, search, lists } = this.options;
    const asCaller =
      this.cluster.perUser || (isSecret(type) && this.cluster.switchedOn);
    const client = async () =>
      asCaller ? caller.clientIn(this.cluster, auth) : this.cluster.client;
    const list = () =>
      this.source.listed(type, search.namespaces, {
        client,
        asCaller,
        labelSelector: search.selector.toString(),
      });
    return lists
      ? lists.get(`${this.cluster.name} ${qualifiedName(type)}`, list)
      : list();
  }

  private isOperand(type: ObjectToFetch): boolean {
    return this.options.operands.includes(qualifiedName(type));
  }

  private addOwned(group: Group, owners: KubeObject[]): Promise<void> {
    return this.add(
      group,
      namespacesOf(owners),
      owners.map(({ metadata }) => ({ ownerUid: metadata.uid })),
    );
  }

  private async add(
    group: Group,
    namespaces: string[],
    queries: Query[],
  ): Promise<void> {
    if (namespaces.length === 0) return;
    const found = await this.source.cached(group.type, namespaces, queries);
    group.objects = group.objects.concat(found ?? []);
  }

  /** What was read with Berth's rights must show nobody more than their own. */
  private async visible(
    type: ObjectToFetch,
    objects: KubeObject[],
  ): Promise<KubeObject[]> {
    const { cluster, source } = this;
    const { caller } = this.options;
    const open =
      cluster.settings.workloadsVisibleTo === 'everyone' && !isSecret(type);
    if (objects.length === 0 || !cluster.switchedOn || cluster.perUser || open)
      return objects;

    const resource = await source.resourceOf(type);
    if (!resource) return [];
    const right = {
      apiVersion: resource.apiVersion,
      kind: resource.kind,
      verb: 'list',
    };
    const namespaces = objects.map(({ metadata }) => metadata.namespace);
    const allowed = await source.attempt(undefined, () =>
      caller.namespacesWith(cluster, right, namespaces),
    );
    if (!allowed) {
      if (!source.outage) return [];
      source.markStale(cluster.own.silentForMs);
      return objects.filter(({ metadata: { namespace } }) =>
        caller.mightHave(cluster, { ...right, namespace }),
      );
    }
    const visible = objects.filter(({ metadata }) =>
      allowed.has(metadata.namespace),
    );
    if (visible.length < objects.length) this.hidden.push(type);
    return visible;
  }
}

function isSecret({ group, plural }: ObjectToFetch): boolean {
  return group === '' && plural === 'secrets';
}
