import type { Informer, Live, WatchCache } from '@berth/kube';
import { KINDS, type RenderContext, type Warning } from '@berth/manifests';
import type { INetworkPolicySpec } from 'kubernetes-models/networking.k8s.io/v1';
import { BASELINE_LABEL } from './baselineTask';
import { TermIndex } from '../../platform/caching/TermIndex';
import { accessPolicyOf, type Managed } from './resources';

/** The directions in which a NetworkPolicy isolates every pod of its namespace. */
export function deniedDirections(policy: Live): string[] {
  const spec = policy.spec as INetworkPolicySpec;
  const { matchLabels = {}, matchExpressions = [] } = spec.podSelector ?? {};
  if (Object.keys(matchLabels).length + matchExpressions.length > 0) return [];
  const opensAll: Record<string, boolean | undefined> = {
    Ingress: spec.ingress?.some(rule => !rule.from && !rule.ports),
    Egress: spec.egress?.some(rule => !rule.to && !rule.ports),
  };
  return (spec.policyTypes ?? []).filter(type => !opensAll[type]);
}

/** Whether it isolates the pods of `app`: with all of the namespace, or by their label. */
export function closes(
  policy: Live,
  app: string,
  type: 'Ingress' | 'Egress',
): boolean {
  const { podSelector, policyTypes = [] } = policy.spec as INetworkPolicySpec;
  return podSelector?.matchLabels?.app === app
    ? policyTypes.includes(type)
    : deniedDirections(policy).includes(type);
}

const denials = new TermIndex(policy =>
  deniedDirections(policy).map(type => `${type} ${policy.metadata.namespace}`),
);

/** An access policy only adds exceptions, so it needs a policy to make them to. */
export async function defaultDenyWarnings(
  resource: Managed,
  { site }: RenderContext,
  cache: WatchCache,
): Promise<Warning[]> {
  if (!accessPolicyOf(resource)) return [];
  const { namespace } = resource.metadata;
  const policies: Informer = await cache.informer(KINDS.networkPolicy).synced();
  const open = ['Ingress', 'Egress'].filter(
    type => denials.find(policies, `${type} ${namespace}`).length === 0,
  );
  if (open.length === 0) return [];
  return [
    {
      reason: 'NoDefaultDeny',
      message: `spec.accessPolicy has no default-deny policy behind it for ${open.join(' or ').toLowerCase()}: a direction without rules is open to all, and one with rules is closed to all else${site.asSkiperator ? ', DNS included' : ''}; label namespace ${namespace} with ${BASELINE_LABEL}=true`,
    },
  ];
}
