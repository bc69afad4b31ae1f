import type { Informer } from '../cache/Informer';
import { controllerOf } from '../objects/identity';
import { LabelSelector } from '../objects/LabelSelector';
import type { KubeObject, Live, OwnerReference } from '../objects/types';

/** On whose behalf objects are applied. */
export interface Owner {
  resource: Live;
  /**
   * Put on every object, and unique to the resource. They mark what an owner
   * reference cannot: an object in another namespace, or one that lost its reference.
   */
  labels: Record<string, string>;
}

export function owns(owner: Owner, object: KubeObject): boolean {
  const { ownerReferences = [], labels = {} } = object.metadata;
  if (ownerReferences.length > 0) {
    const { uid } = owner.resource.metadata;
    const controller = controllerOf(object);
    return controller
      ? controller.uid === uid
      : ownerReferences.some(reference => reference.uid === uid);
  }
  const identity = Object.entries(owner.labels);
  return (
    identity.length > 0 &&
    identity.every(([key, value]) => labels[key] === value)
  );
}

/** Absent where the garbage collector would not honour one. */
export function ownerReferencesFor(
  { resource }: Owner,
  object: KubeObject,
): OwnerReference[] | undefined {
  const { name, namespace, uid } = resource.metadata;
  if (namespace && namespace !== object.metadata.namespace) return undefined;
  return [
    {
      apiVersion: resource.apiVersion,
      kind: resource.kind,
      name,
      uid,
      controller: true,
      blockOwnerDeletion: true,
    },
  ];
}

export function describeConflict(owner: Owner, object: KubeObject): string {
  const holder = controllerOf(object) ?? object.metadata.ownerReferences?.[0];
  if (!holder)
    return 'the name is taken by an object that was made by other means; remove it, or choose another name';
  if (
    holder.kind === owner.resource.kind &&
    holder.name === owner.resource.metadata.name
  ) {
    return `it belongs to an earlier ${holder.kind} of this name; wait until it has been deleted`;
  }
  return `the name is taken by ${holder.kind} ${holder.name}; choose another name`;
}

export function ownedIn(informer: Informer, owner: Owner): Live[] {
  const byReference = informer.list({ ownerUid: owner.resource.metadata.uid });
  const byLabels =
    Object.keys(owner.labels).length > 0
      ? informer.list({ selector: LabelSelector.fromLabels(owner.labels) })
      : [];
  return [...new Set([...byReference, ...byLabels])].filter(live =>
    owns(owner, live),
  );
}
