import { attempt } from './attempt';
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

/** For a map of objects by a name that holds within a namespace. */
export const keyIn = (namespace: string | undefined, name: string) =>
  `${namespace} ${name}`;

const keyOf = ({ object: { metadata } }: Item) =>
  keyIn(metadata.namespace, metadata.name);

/** Works something out at most once for each inventory, and only if it is asked for. */
export function indexed<T>(
  build: (inventory: Inventory) => T,
): (inventory: Inventory) => T {
  const built = new WeakMap<Inventory, T>();
  return inventory => {
    if (!built.has(inventory)) built.set(inventory, build(inventory));
    return built.get(inventory)!;
  };
}

/** One cluster's objects, in the order of their names, and who owns whom. */
export class Inventory {
  /** Those that have turned out to have an unexpected shape. */
  readonly unreadable = new Set<Item>();
  private readonly byType: Map<string, Item[]>;
  private readonly byOwner: Map<Item | undefined, Item[]>;
  private readonly byName = new Map<string, Map<string, Item>>();

  constructor(private readonly byUid: ReadonlyMap<string, Item>) {
    const sorted = this.readEach([...byUid.values()], item => [
      { item, key: keyOf(item) },
    ])
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .map(({ item }) => item);
    this.byType = Map.groupBy(sorted, item => item.type);
    this.byOwner = Map.groupBy(sorted, item => this.ownerOf(item));
  }

  /** If `read` throws, the item is unreadable, and the others are none the worse. */
  read<T>(item: Item, read: () => T): T | undefined {
    return attempt(read, () => this.unreadable.add(item));
  }

  /** A `flatMap` that leaves out the unreadable. */
  readEach<I extends Item, T>(items: I[], read: (item: I) => T[]): T[] {
    return items.flatMap(item => this.read(item, () => read(item)) ?? []);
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

  named<T extends Exclude<ObjectType, 'customresources'>>(
    type: T,
    namespace: string | undefined,
    name: string,
  ): Item<T> | undefined {
    const items = this.byType.get(type) ?? [];
    const names =
      this.byName.get(type) ?? new Map(items.map(item => [keyOf(item), item]));
    this.byName.set(type, names);
    return names.get(keyIn(namespace, name)) as Item<T> | undefined;
  }

  ownerOf(item: Item): Item | undefined {
    return this.read(item, () => {
      const owners = item.object.metadata.ownerReferences ?? [];
      const owner = owners.find(({ controller }) => controller) ?? owners[0];
      return owner && this.byUid.get(owner.uid);
    });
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
      item => this.isWorkload(item),
    );
  }

  isWorkload(item: Item): item is Workload {
    return item.type === 'replicasets'
      ? !this.ownerOf(item)
      : WORKLOAD_TYPES.some(type => type === item.type);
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
