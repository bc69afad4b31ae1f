/** Names a kind the way a manifest does. */
export interface Kind {
  apiVersion: string;
  kind: string;
}

/** A kind that says which type its objects have. `~object` exists for the compiler alone. */
export type KindOf<T> = Kind | (Kind & { '~object'?: T });

/** The objects of a kind. */
export type ObjectOf<K> = K extends { '~object'?: infer T }
  ? KubeObject & T
  : KubeObject;

/** Names one object. */
export interface ObjectRef extends Kind {
  name: string;
  namespace?: string;
}

export interface OwnerReference extends Kind {
  name: string;
  uid: string;
  controller?: boolean;
  blockOwnerDeletion?: boolean;
}

interface ManagedFieldsEntry {
  manager?: string;
  operation?: string;
  subresource?: string;
  time?: string;
  fieldsV1?: object;
}

interface ObjectMeta {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string | null;
  deletionTimestamp?: string | null;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: OwnerReference[];
  managedFields?: ManagedFieldsEntry[];
}

/** Any Kubernetes object, as plain JSON. */
export interface KubeObject extends Kind {
  metadata: ObjectMeta;
  spec?: unknown;
  status?: unknown;
}

/** An object that came from the API server. */
export type Live<T extends KubeObject = KubeObject> = T & {
  metadata: { uid: string; resourceVersion: string };
};
