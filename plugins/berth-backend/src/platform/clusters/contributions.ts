import type { CustomResourceMatcher } from '@backstage/plugin-kubernetes-common';
import type { Kind, KubeObject, LabelSelector } from '@berth/kube';
import type { Caller } from '../access/Caller';
import type { Cluster } from './Cluster';
import type { Need } from './Need';

/** What a domain adds to the Kubernetes tab. None of these may reject. */
export interface TabContribution {
  /** Finds more objects for an entity that is known by its `kubernetes-id`. */
  selectorFor?(
    cluster: Cluster,
    kubernetesId: string,
  ): LabelSelector | undefined;
  /** Names more custom kinds. The tab then also shows what their objects own. */
  kindsIn?(cluster: Cluster): Promise<CustomResourceMatcher[]>;
  /** Takes values out of the objects of one type before they leave. Of the caller, only `isNobodyIn` may matter. */
  mask?(
    objects: KubeObject[],
    about: { type: string; cluster: Cluster; caller: Caller },
  ): Promise<KubeObject[]>;
}

/** What a domain does in a cluster beyond its controllers, for the administrators' page. */
export type NeedsOf = (cluster: Cluster) => Need[];

/** The kinds of a domain whose objects become catalog entities, beside projects and Applications. */
export interface InventorySource {
  type: 'HelmApp' | 'OperatorApp';
  kindsIn(cluster: Cluster): Promise<Kind[]>;
  /** Whether an object of one of those kinds is something that a team runs. */
  isApp(object: KubeObject): boolean;
}
