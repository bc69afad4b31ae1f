import type { Finding } from '@berth/health';
import type { Informer, Live } from '@berth/kube';
import { ownerOf, PAAS_NS, type Paas, type PaasNs } from '@berth/manifests';
import { projectReadPermission } from '@berth/plugin-berth-common';
import { groupEntityRef } from '../platform/access/identity';
import type { Cluster } from '../platform/clusters';
import type {
  HealthSource,
  JudgedKind,
  ProjectFacts,
} from '../platform/clusters/contributions';
import { judgeState } from '../platform/status/judgeState';
import { stateOf } from '../platform/status/stateOf';
import { ownedAmong } from './routes/namespacesLost';

const CONDITIONS: Record<string, Omit<Finding, 'cause'> | undefined> = {
  OverQuota: {
    level: 'broken',
    title: 'More is used than the quota allows',
    nextStep:
      'Request more quota, or scale something down. Until then, no new pod starts.',
  },
  NamespacesHeld: {
    level: 'warning',
    title: 'A namespace is held for deletion',
    nextStep:
      "Ask an administrator to release or restore it on the PaasConfig's page.",
  },
};

export function teamOf(paas: Paas, { settings }: Cluster): string | undefined {
  const group = ownerOf(paas);
  return group && groupEntityRef(group, settings.identity);
}

export function projectFindings(
  paas: Live<Paas>,
): Pick<ProjectFacts, 'findings' | 'verdict'> {
  const { findings, verdict } = judgeState(paas, stateOf(paas), Date.now());
  for (const { type, status, message } of paas.status?.conditions ?? []) {
    const finding =
      status === 'True' && Object.hasOwn(CONDITIONS, type) && CONDITIONS[type];
    if (finding) findings.push({ ...finding, cause: message });
  }
  return { findings, verdict };
}

export function projectFacts(
  paas: Live<Paas>,
  cluster: Cluster,
  namespaces: Informer,
): ProjectFacts {
  return {
    object: paas,
    team: teamOf(paas, cluster),
    namespaces: ownedAmong(namespaces, paas).map(
      ({ metadata }) => metadata.name,
    ),
    ...projectFindings(paas),
  };
}

const NESTED: JudgedKind = {
  ...PAAS_NS,
  type: 'Project',
  permission: projectReadPermission,
  judge(object, { now }) {
    const nested = object as Live<PaasNs>;
    const { findings } = judgeState(
      nested,
      stateOf({ ...nested, spec: nested.spec }),
      now,
    );
    if (findings.length === 0) return undefined;
    return {
      findings,
      withoutPods: { state: 'degraded', summary: findings[0].title },
    };
  },
};

/** A nested namespace has a row only while it cannot be made. */
export const nestedNamespaceHealth: HealthSource = async ({ settings }) =>
  settings.selfService ? [NESTED] : [];
