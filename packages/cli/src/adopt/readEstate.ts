import type { Kind, KubeClient, Live } from '@berth/kube';
import {
  activeConfig,
  CLUSTER_QUOTA,
  GROUP,
  KINDS,
  PAAS,
  PAAS_CONFIG,
  PAAS_NS,
  type Manifest,
  type Paas,
  type PaasConfig,
  type PaasNs,
  type Pod,
} from '@berth/manifests';
import type { IRoleBinding } from 'kubernetes-models/rbac.authorization.k8s.io/v1';
import type { IResourceQuota } from 'kubernetes-models/v1';

/** A namespace that is to be taken in, and what it holds. */
export interface Candidate {
  name: string;
  namespace: Live;
  bindings: Manifest<IRoleBinding>[];
  quotas: Manifest<IResourceQuota>[];
  limitRanges: Manifest[];
  pods: Pod[];
}

/** What a cluster has that bears on an adoption. */
export type Estate = Awaited<ReturnType<typeof readEstate>>;

/** It only reads. A name that no namespace has gives no candidate. */
export async function readEstate(client: KubeClient, names: string[]) {
  if (!(await client.discovery.find(PAAS)))
    throw new Error('the cluster does not serve Paas; install the CRDs first');
  const list = async <T>(kind: Kind, namespace?: string) =>
    (await client.list(kind, { namespace })).items as T[];
  const { config, problem } = activeConfig(await list<PaasConfig>(PAAS_CONFIG));
  if (!config) throw new Error(problem);

  const served = new Set<string>();
  for (const kind of [CLUSTER_QUOTA, GROUP])
    if (await client.discovery.find(kind)) served.add(kind.kind);
  const namespaces = await list<Live>(KINDS.namespace);
  const candidates: Candidate[] = [];
  for (const namespace of namespaces) {
    const { name } = namespace.metadata;
    if (!names.includes(name)) continue;
    candidates.push({
      name,
      namespace,
      bindings: await list(KINDS.roleBinding, name),
      quotas: await list(KINDS.resourceQuota, name),
      limitRanges: await list(KINDS.limitRange, name),
      pods: await list(KINDS.pod, name),
    });
  }
  return {
    config,
    paases: await list<Live<Paas>>(PAAS),
    nested: await list<PaasNs>(PAAS_NS),
    namespaces,
    candidates,
    serves: ({ kind }: Kind) => served.has(kind),
  };
}
