import type { ConditionReport } from '@berth/kube';
import { checkExternalHosts, describeFindings } from '@berth/manifests';
import { condition, conditionOf } from '../../../platform/status/conditions';
import type { Facts } from '../Facts';
import { accessPolicyOf, isShared, type Managed } from '../resources';

export const SYNCED = 'All subresources synced';

export const ORDER = [
  'Ready',
  'Failed',
  'Running',
  'Finished',
  'InternalRulesValid',
  'ExternalRulesValid',
  'LegacyRoutingActive',
  'StandardRoutingReady',
  'SharedRoutingResources',
  'RoutePathConflict',
];

const STALLED_AFTER_MS = 10 * 60_000;

/** The verdict on an access policy, and the `Ready` condition of one that is invalid. */
export function judgePolicy(
  resource: Managed,
  { hasUnresolvedRules, warnings }: Facts,
): { conditions: ConditionReport[]; notReady?: ConditionReport } {
  const hosts = checkExternalHosts(accessPolicyOf(resource));
  const internal = condition(
    'InternalRulesValid',
    !hasUnresolvedRules,
    'ApplicationReconciled',
    hasUnresolvedRules
      ? 'Internal rules are invalid, since the ports of a target are not known'
      : 'Internal rules are valid',
  );
  const external = condition(
    'ExternalRulesValid',
    hosts.length === 0,
    'ApplicationReconciled',
    hosts.length > 0
      ? 'External rules are invalid – hostname may be empty or duplicate, or the hostname may not be a valid DNS name'
      : 'External rules are valid',
  );
  if (!hasUnresolvedRules && hosts.length === 0)
    return { conditions: [internal, external] };
  const [failed, other] = hasUnresolvedRules
    ? [internal, external]
    : [external, internal];
  // In this format an Application keeps a condition once it has had it, and a SKIPJob does not.
  const keepsOther =
    resource.kind === 'Application' && conditionOf(resource.status, other.type);
  const unresolved = warnings
    .filter(({ reason }) => reason === 'InvalidAccessPolicy')
    .map(({ message }) => ({
      field: 'spec.accessPolicy.outbound.rules',
      message,
    }));
  return {
    conditions: keepsOther ? [failed, other] : [failed],
    notReady: condition(
      'Ready',
      false,
      'InvalidConfig',
      describeFindings([...(hasUnresolvedRules ? unresolved : []), ...hosts]),
    ),
  };
}

/** The state of Gateway API routing, and the `Ready` condition while that does not serve. */
export function judgeRouting(
  resource: Managed,
  { standard, pathConflict }: Facts,
): {
  conditions: ConditionReport[];
  notReady?: ConditionReport;
  migrationStartedAt?: string;
} {
  if (!standard) return { conditions: [] };
  const { waitingFor, legacyActive } = standard;
  const migrationStartedAt = legacyActive
    ? (resource.status?.migrationStartedAt ??
      new Date().toISOString().replace(/\.\d+Z$/, 'Z'))
    : undefined;
  const stalled =
    migrationStartedAt &&
    Date.now() - Date.parse(migrationStartedAt) > STALLED_AFTER_MS;
  const unready = stalled ? 'MigrationStalled' : 'StandardRoutingNotReady';
  const serving = condition(
    'StandardRoutingReady',
    !waitingFor,
    waitingFor ? unready : 'StandardRoutingReady',
    waitingFor || 'Gateway API routing is ready',
  );
  const conditions = [
    condition(
      'LegacyRoutingActive',
      legacyActive,
      legacyActive ? 'LegacyRoutingActive' : 'LegacyRoutingInactive',
      legacyActive
        ? 'Legacy routing serves until Gateway API routing is ready'
        : 'Legacy routing is not in use',
    ),
    serving,
  ];
  if (isShared(resource))
    conditions.push(
      condition(
        'SharedRoutingResources',
        true,
        'SharedRoutingResourcesActive',
        'The listener and the certificate are shared with the other Routings of the hostname',
      ),
    );
  if (pathConflict)
    conditions.push(
      condition(
        'RoutePathConflict',
        true,
        'OverlappingPathPrefix',
        pathConflict,
      ),
    );
  return {
    conditions,
    migrationStartedAt,
    notReady: waitingFor ? { ...serving, type: 'Ready' } : undefined,
  };
}
