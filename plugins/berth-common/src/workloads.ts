import type {
  ClusterObjects,
  KubernetesFetchError,
} from '@backstage/plugin-kubernetes-common';

/** One cluster's part of a workloads reply: the stock shape, with more fields. @public */
export interface ClusterWorkloads extends ClusterObjects {
  errors: (KubernetesFetchError & { message: string })[];
  /** Present when the cluster is out of touch: the age of the oldest objects shown. */
  staleForMs?: number;
}

/** The reply of `POST /resources/workloads/query`. @public */
export interface WorkloadsResponse {
  items: ClusterWorkloads[];
  /** What was looked for, which explains an empty result. */
  searched: { labelSelector: string; namespace?: string; clusters: string[] };
}
