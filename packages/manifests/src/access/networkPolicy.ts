import type {
  INetworkPolicyEgressRule,
  INetworkPolicyIngressRule,
  INetworkPolicyPeer,
  INetworkPolicyPort,
} from 'kubernetes-models/networking.k8s.io/v1';
import { KINDS } from '../site/kinds';
import type { Site } from '../site/siteOf';
import { cloudSqlHosts } from '../workload/gcp';
import { SIDECAR_PORT } from '../workload/monitoring';
import { unlessEmpty, type Draft } from '../workload/Plan';
import type { Workload } from '../workload/Workload';
import { cidrOf } from './addresses';
import type { ResolvedRule } from './outbound';
import { peerOf, peerOfRule, tcp } from './peers';
import type { External } from './schema';

/** None without a rule, unless it is to be `closed` to all inbound traffic that no rule admits. */
export function networkPolicy(
  name: string,
  app: string,
  ingress: INetworkPolicyIngressRule[],
  egress: INetworkPolicyEgressRule[] = [],
  closed = ingress.length > 0,
): Draft[] {
  if (!closed && egress.length === 0) return [];
  return [
    {
      ...KINDS.networkPolicy,
      metadata: { name },
      spec: {
        podSelector: { matchLabels: { app } },
        policyTypes: [
          ...(closed ? ['Ingress'] : []),
          ...(egress.length > 0 ? ['Egress'] : []),
        ],
        ingress: closed ? ingress : undefined,
        egress: unlessEmpty(egress),
      },
    },
  ];
}

/** None without a peer: a rule with no `from` admits everyone. */
export function admitting(
  from: INetworkPolicyPeer[],
  ports?: INetworkPolicyPort[],
): INetworkPolicyIngressRule[] {
  return from.length > 0 ? [{ from, ports }] : [];
}

export function accessPolicy(
  workload: Workload,
  traffic: {
    /** The peers of each entrance that leads to it. */
    entrances?: INetworkPolicyPeer[][];
    /** Absent for every port. */
    ports?: INetworkPolicyPort[];
    outbound: ResolvedRule[];
  },
  { scraper }: Site,
): Draft[] {
  const { app, namespace, mesh, spec } = workload;
  const { entrances = [], ports, outbound } = traffic;
  const callers = spec.accessPolicy?.inbound?.rules ?? [];
  return networkPolicy(
    app,
    app,
    [
      ...entrances.flatMap(peers => admitting(peers, ports)),
      ...admitting(mesh === 'sidecar' && scraper ? [peerOf(scraper)] : [], [
        tcp(SIDECAR_PORT.name),
      ]),
      ...admitting(
        callers.map(rule => peerOfRule(rule, namespace)),
        ports,
      ),
    ],
    [
      ...cloudSqlHosts(workload).flatMap(toAddress),
      ...outbound
        .filter(resolved => resolved.ports.length > 0)
        .map(resolved => ({
          to: [peerOfRule(resolved.rule, namespace)],
          ports: resolved.ports,
        })),
      ...(spec.accessPolicy?.outbound?.external ?? []).flatMap(toAddress),
    ],
    // An empty list of callers means nobody, with or without a default-deny policy.
    spec.accessPolicy?.inbound ? true : undefined,
  );
}

function toAddress({ ip, ports = [] }: External): INetworkPolicyEgressRule[] {
  const cidr = cidrOf(ip);
  return cidr && ports.length > 0
    ? [{ to: [{ ipBlock: { cidr } }], ports: ports.map(one => tcp(one.port)) }]
    : [];
}
