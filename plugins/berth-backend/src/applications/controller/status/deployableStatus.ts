import {
  isProblem,
  type ChangeSet,
  type ConditionReport,
  type Outcome,
} from '@berth/kube';
import {
  APPLICATION,
  describeFindings,
  isWorkload,
  SKIP_JOB,
  subresourceKey,
  workloadKindOf,
  type Application,
  type WorkloadStatus,
} from '@berth/manifests';
import { carriedHealth } from '../../../platform/status/carriedHealth';
import { condition } from '../../../platform/status/conditions';
import type { Facts } from '../Facts';
import { hostsOf, isShared, isStandard, type Managed } from '../resources';
import { judgePolicy, judgeRouting, ORDER, SYNCED } from './conditions';

export type Status = Omit<WorkloadStatus, 'conditions'> & {
  conditions: ConditionReport[];
};
type SyncState = NonNullable<WorkloadStatus['summary']>;

/** Tools that read this format match on these words. */
const REPLICAS_ARE_TEXT =
  'Failed to get replicas from application spec: json: cannot unmarshal string into Go value of type v1alpha1.Replicas';

/** The status in Skiperator's format. `Ready` means applied, not rolled out. */
export function deployableStatus(
  resource: Managed,
  outcome: Outcome,
  facts?: Facts,
): Status {
  const { status: previous = {} } = resource;
  const { changes, failure } = outcome;
  const applied = facts && (!failure || failure.reason === 'ApplyFailed');
  const { summary, conditions, ...rest } =
    facts && !failure
      ? succeeded(resource, facts)
      : failed(resource, outcome, facts);
  return {
    accessPolicies: previous.accessPolicies ?? '',
    applicationKind: previous.applicationKind,
    health: carriedHealth(resource),
    hostnames: previous.hostnames,
    subresources: previous.subresources ?? {},
    ...(applied && {
      accessPolicies: 'Pending',
      applicationKind:
        resource.kind === APPLICATION.kind
          ? workloadKindOf(resource as Application)
          : undefined,
      hostnames: hostsOf(resource).length > 0 ? facts.hostnames : undefined,
      subresources: subresourcesOf(changes, previous),
      rollout: facts.rollout,
      warnings:
        facts.warnings.length > 0
          ? facts.warnings.slice(0, 50).map(warning => ({
              reason: warning.reason,
              message: describeFindings([warning]),
            }))
          : undefined,
    }),
    ...rest,
    summary: stamped(summary!, previous.summary),
    conditions: ORDER.flatMap(
      type => conditions.find(one => one.type === type) ?? [],
    ),
  };
}

/** Of two conditions of one type, the first counts. */
function succeeded(resource: Managed, facts: Facts): Status {
  const policy = isWorkload(resource)
    ? judgePolicy(resource, facts)
    : undefined;
  const routing = policy?.notReady ? undefined : judgeRouting(resource, facts);
  const conflict = facts.withheld?.length
    ? condition(
        'Ready',
        false,
        facts.standard ? 'GatewayAPIConflict' : 'HostnameConflict',
        describeFindings(
          facts.withheld.map(({ message }) => ({
            field: policy ? 'spec.ingresses' : 'spec.hostname',
            message,
          })),
        ),
      )
    : undefined;
  const wrong = conflict ?? policy?.notReady;
  let summary = { status: 'Synced', message: SYNCED };
  if (wrong && resource.kind !== SKIP_JOB.kind)
    summary = { status: 'Error', message: wrong.message };
  else if (routing?.notReady)
    summary = { status: 'Progressing', message: routing.notReady.message };
  return {
    summary,
    ...(policy && {
      accessPolicies: policy.notReady ? 'InvalidConfig' : 'Ready',
    }),
    migrationStartedAt: routing?.migrationStartedAt,
    conditions: [
      wrong ?? routing?.notReady ?? [],
      facts.run ?? condition('Ready', true, 'Reconciled', SYNCED),
      policy?.conditions ?? [],
      routing?.conditions ?? [],
    ].flat(),
  };
}

function failed(
  resource: Managed,
  { changes, failure }: Outcome,
  facts?: Facts,
): Status {
  const { kind, spec, status } = resource;
  let { reason, message } = failure!;
  let summary = message;
  if (reason === 'ReconcileFailed') reason = 'ResourceGenerationFailure';
  if (reason === 'ApplyFailed') {
    reason = 'ProcessorFailure';
    summary = `failed to process ${kind.toLowerCase()} resources, see subresource status: found ${changes.filter(isProblem).length} errors`;
    message = describeFindings(facts?.refusable ?? []) || message;
  }
  if (
    reason === 'InternalError' &&
    'replicas' in spec &&
    typeof spec.replicas === 'string'
  )
    summary = REPLICAS_ARE_TEXT;
  const outdated = [
    ...(isShared(resource) ? [] : ['SharedRoutingResources']),
    ...(isStandard(resource)
      ? []
      : ['LegacyRoutingActive', 'StandardRoutingReady', 'RoutePathConflict']),
  ];
  // A Job that was made or has ended must be remembered, whatever else went wrong.
  const jobApplied = changes.some(
    one => one.ref.kind === 'Job' && !isProblem(one),
  );
  return {
    summary: { status: 'Error', message: summary },
    migrationStartedAt: isStandard(resource)
      ? status?.migrationStartedAt
      : undefined,
    conditions: [
      condition('Ready', false, reason, message),
      ...((jobApplied && facts?.run) || []),
      ...((status?.conditions ?? []) as ConditionReport[]).filter(
        ({ type }) => !outdated.includes(type),
      ),
    ],
  };
}

function subresourcesOf(changes: ChangeSet, previous: WorkloadStatus) {
  const entries = changes
    .filter(({ action }) => action !== 'ignored' && action !== 'deleted')
    .map(change => {
      const { kind } = change.ref;
      const key = subresourceKey(change.ref);
      const state = isProblem(change)
        ? { status: 'Error', message: `${kind} ${change.message}` }
        : { status: 'Synced', message: `${kind} has finished synchronizing` };
      return [key, stamped(state, previous.subresources?.[key])] as const;
    });
  return Object.fromEntries(entries);
}

/** The time moves only with the state, so that a pass with nothing to do writes nothing. */
function stamped(state: SyncState, previous: SyncState | undefined): SyncState {
  const same =
    previous?.status === state.status && previous?.message === state.message;
  return {
    ...state,
    timestamp: same ? previous?.timestamp : new Date().toISOString(),
  };
}
