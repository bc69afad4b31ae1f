import type { IRoleBinding } from 'kubernetes-models/rbac.authorization.k8s.io/v1';
import type { INamespace } from 'kubernetes-models/v1';
import type { Manifest } from '../Manifest';
import { entryOf } from '../names';
import type { PaasConfig } from '../paas-config/schema';
import { namespacesOf, type PaasNamespace } from './namespacesOf';
import { limitRange, resourceQuota } from './quota';
import type { Paas } from './schema';
import { subjectsOf, type Subject } from './subjectsOf';

/** On every object of a Paas, with its name as the value. */
export const PAAS_LABEL = 'cpet.belastingdienst.nl/managed-by-paas';

const RBAC = 'rbac.authorization.k8s.io';

/** The objects of a Paas that `validatePaas` accepts. */
export function renderPaas(paas: Paas, config: PaasConfig): Manifest[] {
  return namespacesOf(paas, config).flatMap(entry => [
    namespace(entry, config),
    resourceQuota(entry),
    ...limitRange(entry),
    ...roleBindings(entry, paas, config),
  ]);
}

function namespace(
  { name, quota }: PaasNamespace,
  config: PaasConfig,
): Manifest<INamespace> {
  return {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: {
      name,
      labels: { [config.spec.quota_label || 'clusterquotagroup']: quota.name },
    },
  };
}

function roleBindings(
  entry: PaasNamespace,
  paas: Paas,
  config: PaasConfig,
): Manifest<IRoleBinding>[] {
  const subjectsByRole = new Map<string, Map<string, Subject>>();
  for (const key of entry.groups.toSorted()) {
    const roles = entryOf(paas.spec.groups, key)?.roles;
    const clusterRoles = (roles?.length ? roles : ['default']).flatMap(
      role => entryOf(config.spec.rolemappings, role) ?? [],
    );
    for (const clusterRole of clusterRoles) {
      for (const subject of subjectsOf(paas, key)) {
        const subjects = subjectsByRole.get(clusterRole) ?? new Map();
        subjectsByRole.set(
          clusterRole,
          subjects.set(`${subject.kind} ${subject.name}`, subject),
        );
      }
    }
  }
  return [...subjectsByRole].map(([clusterRole, subjects]) => ({
    apiVersion: `${RBAC}/v1`,
    kind: 'RoleBinding',
    metadata: { name: `paas-${clusterRole}`, namespace: entry.name },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: clusterRole },
    subjects: [...subjects.values()].map(subject => ({
      apiGroup: RBAC,
      ...subject,
    })),
  }));
}
