import type { KubeObject, Live, ObjectOf, WatchCache } from '@berth/kube';
import { KINDS, PAAS_LABEL } from '@berth/manifests';

/** Other Secrets stay out of the cache. */
export const PAAS_SECRETS = { ...KINDS.secret, labelSelector: PAAS_LABEL };

export const CLAIM = { apiVersion: 'v1', kind: 'PersistentVolumeClaim' };

/** Of the ResourceQuota in each namespace. */
export const QUOTA_NAME = 'paas';

type Quantities = Record<string, string>;

export type Binding = Live<ObjectOf<typeof KINDS.roleBinding>>;
export type ResourceQuota = Live<ObjectOf<typeof KINDS.resourceQuota>>;

export type ClusterQuota = Live<
  KubeObject & {
    spec?: {
      selector?: { labels?: { matchLabels?: Record<string, string> } };
      quota?: { hard?: Quantities };
    };
    status?: {
      total?: { used?: Quantities };
      namespaces?: { namespace: string; status?: { used?: Quantities } }[];
    };
  }
>;

/** Throws unless the cache has listed the ResourceQuotas. */
export function quotaIn(cache: WatchCache, namespace: string) {
  return cache.informer(KINDS.resourceQuota).get(QUOTA_NAME, namespace);
}
