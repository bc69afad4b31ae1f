/** The reply of every route that lists. @public */
export interface ItemList<T> {
  items: T[];
}

/** A cluster on which people can create projects and Applications. @public */
export interface SelfServiceCluster {
  name: string;
  title?: string;
}

/** Whether a controller has applied a resource as it is now. @public */
export interface ResourceState {
  phase: 'pending' | 'ready' | 'failed' | 'paused' | 'deleting';
  message?: string;
}

/** An Application. @public */
export interface ApplicationSummary {
  name: string;
  namespace: string;
  image: string;
  state: ResourceState;
  /** The entity reference of the first group of its project. */
  owner?: string;
  /** Selects its objects and pods, and no others. */
  labelSelector: string;
}

/** What the form of an Application, a job or a Routing offers the caller. @public */
export interface ApplicationOptions {
  /** Where they may create one. */
  namespaces: string[];
  /** Why that is nowhere, if the permission policy is the cause. */
  reason?: string;
  /** The user that images run as, unless the cluster picks one. */
  userId?: number;
  /** Whether Berth reconciles it, and not Skiperator. */
  ownController: boolean;
}

/** An entry of `error.findings` in the reply to a refused write. @public */
export interface FieldFinding {
  /** A path in the posted manifest, such as `spec.image`. */
  field: string;
  message: string;
}
