import type { Kind, KubeObject, ObjectRef, OwnerReference } from './types';

export function refOf(object: KubeObject): ObjectRef {
  const { name, namespace } = object.metadata;
  const ref = { apiVersion: object.apiVersion, kind: object.kind, name };
  return namespace ? { ...ref, namespace } : ref;
}

/** `namespace/name`, or the bare name of a cluster-scoped object. */
export function keyOf(named: { name: string; namespace?: string }): string {
  return named.namespace ? `${named.namespace}/${named.name}` : named.name;
}

export function splitKey(key: string): { name: string; namespace?: string } {
  const slash = key.indexOf('/');
  return slash < 0
    ? { name: key }
    : { namespace: key.slice(0, slash), name: key.slice(slash + 1) };
}

/** How messages name an object: `Deployment shop/web`. */
export function describeRef(ref: ObjectRef): string {
  return `${ref.kind} ${keyOf(ref)}`;
}

/** The API group of an `apiVersion`; empty for the core group. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

/** Whether two kinds are the same, whatever their versions. */
export function sameKind(a: Kind, b: Kind): boolean {
  return a.kind === b.kind && groupOf(a.apiVersion) === groupOf(b.apiVersion);
}

export function controllerOf(object: KubeObject): OwnerReference | undefined {
  return object.metadata.ownerReferences?.find(owner => owner.controller);
}

/**
 * Whether resource version `a` is later than `b`. Kubernetes orders the
 * versions of one resource as decimal numbers of any length. An aggregated API
 * may use other strings, which are never called later.
 */
export function isLaterVersion(a: string, b: string): boolean {
  if (!/^\d+$/.test(a) || !/^\d+$/.test(b)) return false;
  return a.length === b.length ? a > b : a.length > b.length;
}
