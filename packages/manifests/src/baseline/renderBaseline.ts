import type { INetworkPolicyEgressRule } from 'kubernetes-models/networking.k8s.io/v1';
import { peerOf, tcp } from '../access/peers';
import type { Manifest } from '../Manifest';
import { KINDS } from '../site/kinds';
import { meshModeOf, type RenderContext } from '../site/RenderContext';
import type { Pods } from '../site/schema';
import { ISTIO_NAMESPACE, type Site } from '../site/siteOf';
import { unlessEmpty } from '../workload/Plan';

/** In an ambient mesh, the kubelet's probes come from here. */
const AMBIENT_PROBES = '169.254.7.127/32';
const KUBE_DNS = {
  namespace: 'kube-system',
  podLabels: { 'k8s-app': 'kube-dns' },
};
const ISTIOD = { namespace: ISTIO_NAMESPACE, podLabels: { app: 'istiod' } };

/** The policy that access policies make exceptions to, and the mesh's counterpart of it. */
export function renderBaseline(
  namespace: string,
  { site, cluster }: RenderContext,
): Manifest[] {
  const hasIstio = cluster.serves(KINDS.sidecar);
  const { egress, collector } = site.baseline;
  const ranges = egress.map(({ cidr, except }) => ({
    ipBlock: { cidr, except: unlessEmpty(except) },
  }));
  const defaultDeny = {
    ...KINDS.networkPolicy,
    metadata: { name: 'default-deny', namespace },
    spec: {
      podSelector: {},
      policyTypes: ['Ingress', 'Egress'],
      // The empty list is applied, so that a rule which someone adds is removed.
      ingress:
        meshModeOf(cluster, namespace) === 'ambient'
          ? [{ from: [{ ipBlock: { cidr: AMBIENT_PROBES } }] }]
          : [],
      egress: [
        ...(ranges.length > 0 ? [{ to: ranges }] : []),
        toDns(site),
        ...(hasIstio ? [to(ISTIOD, [15012])] : []),
        ...(collector ? [to(collector, [4317, 4318])] : []),
      ],
    },
  };
  const sidecar = {
    ...KINDS.sidecar,
    metadata: { name: 'sidecar', namespace },
    spec: { outboundTrafficPolicy: { mode: 'REGISTRY_ONLY' } },
  };
  return hasIstio ? [defaultDeny, sidecar] : [defaultDeny];
}

/** The text of a pull secret, from each registry's `auth` value. */
export function dockerConfigOf(auths: Record<string, string>): string {
  const sorted = Object.keys(auths)
    .sort()
    .map(registry => [registry, { auth: auths[registry].replace(/\n$/, '') }]);
  return `${JSON.stringify({ auths: Object.fromEntries(sorted) })}\n`;
}

function to(pods: Pods, ports: number[]): INetworkPolicyEgressRule {
  return { to: [peerOf(pods)], ports: ports.map(tcp) };
}

/** A policy sees the pod's port, not the Service's, and OpenShift's DNS pods listen on 5353. */
function toDns({ openShift, baseline }: Site): INetworkPolicyEgressRule {
  const usual = openShift ? { namespace: 'openshift-dns' } : KUBE_DNS;
  return {
    to: [peerOf(baseline.dns ?? usual)],
    ports: (openShift ? [53, 5353] : [53]).flatMap(port => [
      tcp(port),
      { port, protocol: 'UDP' as const },
    ]),
  };
}
