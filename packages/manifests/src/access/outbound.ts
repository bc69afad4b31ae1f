import type { INetworkPolicyPort } from 'kubernetes-models/networking.k8s.io/v1';
import type { ClusterView } from '../site/RenderContext';
import { warnIf } from '../workload/Plan';
import type { Warning } from '../workload/statusSchema';
import type { Workload } from '../workload/Workload';
import { labelsOfRule } from './peers';
import type { Rule } from './schema';

export interface ResolvedRule {
  rule: Rule;
  /** With none, the rule is left out. */
  ports: INetworkPolicyPort[];
  warnings: Warning[];
}

const LISTED = 5;

export function resolveOutbound(
  caller: Workload,
  cluster: ClusterView,
): ResolvedRule[] {
  return (caller.spec.accessPolicy?.outbound?.rules ?? []).map(rule => {
    const { application: target } = rule;
    const labels = labelsOfRule(rule);
    const namespaces = labels
      ? cluster.namespacesWith(labels).sort()
      : [rule.namespace || caller.namespace];
    const refusing = namespaces.filter(
      namespace => !admits(target, namespace, caller, cluster),
    );
    const notAdmitted = warnIf(
      refusing.length > 0,
      'NotAdmittedByTarget',
      `The inbound rules of ${target} in ${listOf(refusing)} do not admit ${caller.app} from ${caller.namespace}; ask its owners to add it`,
    );
    if (rule.ports?.length)
      return {
        rule,
        ports: inOrder(rule.ports as INetworkPolicyPort[]),
        warnings: notAdmitted,
      };
    const lacking = namespaces.filter(name => !cluster.service(target, name));
    const ports = namespaces
      .flatMap(namespace => cluster.service(target, namespace)?.ports ?? [])
      .map(({ port, targetPort, protocol = 'TCP' }) => ({
        port: targetPort || port,
        protocol,
      }));
    const cause =
      namespaces.length === 0
        ? `expected namespace, but found none for application ${target}`
        : `there is no Service ${target} with ports in ${listOf(lacking.length > 0 ? lacking : namespaces)}; deploy it, or list the rule's ports`;
    return {
      rule,
      ports: inOrder(ports),
      warnings: [
        ...warnIf(
          ports.length === 0 || lacking.length > 0,
          'InvalidAccessPolicy',
          `failed to set ports for outbound rules: ${cause}`,
        ),
        ...notAdmitted,
      ],
    };
  });
}

/** Only an Application's rules are known, so any other target is taken to admit the caller. */
function admits(
  target: string,
  namespace: string,
  caller: Workload,
  cluster: ClusterView,
): boolean {
  const app = cluster.application(target, namespace);
  if (!app) return true;
  const callerLabels = cluster.namespaceLabels(caller.namespace);
  return (app.spec.accessPolicy?.inbound?.rules ?? []).some(rule => {
    if (rule.application !== caller.app) return false;
    const labels = labelsOfRule(rule);
    return labels
      ? Object.entries(labels).every(([key, is]) => callerLabels[key] === is)
      : (rule.namespace || namespace) === caller.namespace;
  });
}

/** Numbers ascending, then names. */
function inOrder(ports: INetworkPolicyPort[]): INetworkPolicyPort[] {
  const rank = ({ port = 0 }: INetworkPolicyPort) =>
    typeof port === 'number'
      ? `0${String(port).padStart(10, '0')}`
      : `1${port}`;
  return [...ports].sort((a, b) =>
    rank(a) === rank(b) ? 0 : Number(rank(a) > rank(b)) || -1,
  );
}

function listOf(namespaces: string[]): string {
  const more = namespaces.length - LISTED;
  return `${namespaces.slice(0, LISTED).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}
