import type { ResourceState } from './selfService';
import type { Ability } from './workloads';

/** The kinds that a team deploys. @public */
export type DeployableKind = 'Application' | 'SKIPJob' | 'Routing';

/** Names a deployable within one cluster. @public */
export interface DeployableRef {
  kind: DeployableKind;
  namespace: string;
  name: string;
}

/** An Application, a SKIPJob or a Routing. @public */
export interface DeployableSummary extends DeployableRef {
  state: ResourceState;
  /** How its pods are doing. Only Berth's own controller reports it. */
  rollout?: { health: string; message: string };
  image?: string;
  schedule?: string;
  hostnames: string[];
}

/** One end of a {@link Call}. @public */
export interface Party {
  /** `Host` is outside the cluster. `Unknown` is named by a rule, and is absent or hidden from the caller. */
  kind: DeployableKind | 'Host' | 'Unknown';
  name: string;
  namespace?: string;
}

/** Traffic that at least one of its two ends asks for. @public */
export interface Call {
  direction: 'in' | 'out';
  party: Party;
  verdict: 'allowed' | 'blocked' | 'unknown';
  /** Why it is not allowed, or the paths of a Routing. */
  note?: string;
}

/** All that the page of one deployable shows, but for its workloads. @public */
export interface DeployableDetails extends DeployableSummary {
  /** As its author would write it. */
  manifest: Record<string, unknown>;
  /** Changes when `manifest` does. An edit sends it back. */
  version: string;
  /** The spec before the last change that was made through Berth's routes. */
  previousSpec?: Record<string, unknown>;
  /** The tool that would undo a change. */
  managedBy?: 'Argo CD' | 'Flux';
  objects: { kind: string; name: string; status: string; message: string }[];
  warnings: string[];
  calls: Call[];
  abilities: Record<'edit' | 'pause' | 'delete' | 'run', Ability>;
}

/** One limited resource, in Kubernetes quantities. @public */
export interface QuotaLine {
  resource: string;
  /** What is left for this deployable, counting what it uses now as free. */
  free: string;
  /** With its fewest pods. Absent if they do not say, which a quota refuses. */
  needed?: string;
  /** With as many pods as the autoscaler may start. */
  neededAtMost?: string;
  fits: 'yes' | 'not-at-most' | 'no';
}

/** What a create or an edit would do. @public */
export interface DeployablePreview {
  /** The objects that Berth's controller makes of it. */
  objects: object[];
  /** On an edit, those that it makes of the stored one. */
  objectsBefore?: object[];
  quota: QuotaLine[];
  warnings: string[];
}
