import type { Item, ObjectType } from './types';

const WORKLOAD_TYPES = [
  'deployments',
  'statefulsets',
  'daemonsets',
  'replicasets',
  'cronjobs',
  'jobs',
] as const;

export type Workload = Item<(typeof WORKLOAD_TYPES)[number]>;

export const uidOf = (item: Item) => item.object.metadata.uid;

const sortKey = ({ object: { metadata } }: Item) =>
  `${metadata.namespace} ${metadata.name}`;

/** One cluster's objects, in the order of their names, and who owns whom. */
export class Inventory {
  private readonly byType: Map<string, Item[]>;
  private readonly byOwner: Map<Item | undefined, Item[]>;

  constructor(private readonly byUid: ReadonlyMap<string, Item>) {
    const sorted = [...byUid.values()]
      .map(item => ({ item, key: sortKey(item) }))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .map(({ item }) => item);
    this.byType = Map.groupBy(sorted, item => item.type);
    this.byOwner = Map.groupBy(sorted, item => this.ownerOf(item));
  }

  get size(): number {
    return this.byUid.size;
  }

  get(uid: string): Item | undefined {
    return this.byUid.get(uid);
  }

  all<T extends ObjectType>(type: T): Item<T>[] {
    return (this.byType.get(type) ?? []) as Item<T>[];
  }

  ownerOf({ object: { metadata } }: Item): Item | undefined {
    const owners = metadata.ownerReferences ?? [];
    const owner = owners.find(({ controller }) => controller) ?? owners[0];
    return owner && this.byUid.get(owner.uid);
  }

  childrenOf(owner: Item): Item[] {
    return this.byOwner.get(owner) ?? [];
  }

  ownedBy<T extends ObjectType>(owner: Item, type: T): Item<T>[] {
    return this.childrenOf(owner).filter(
      item => item.type === type,
    ) as Item<T>[];
  }

  /** A ReplicaSet counts only if its owner is not shown. */
  workloads(): Workload[] {
    return WORKLOAD_TYPES.flatMap(type => this.all(type) as Workload[]).filter(
      item => item.type !== 'replicasets' || !this.ownerOf(item),
    );
  }

  /** What a person would say runs the pod: the Deployment, not its ReplicaSet. */
  workloadOf(pod: Item<'pods'>): Item | undefined {
    const owner = this.ownerOf(pod);
    const above = owner && this.ownerOf(owner);
    return above && (owner.type === 'replicasets' || above.type === 'cronjobs')
      ? above
      : owner;
  }

  podsOf(item: Item): Item<'pods'>[] {
    if (item.type === 'pods') return [item];
    return [
      item,
      ...this.ownedBy(item, 'replicasets'),
      ...this.ownedBy(item, 'jobs'),
    ].flatMap(owner => this.ownedBy(owner, 'pods'));
  }
}
