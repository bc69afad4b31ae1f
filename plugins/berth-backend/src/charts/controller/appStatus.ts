import type { Outcome, StatusReport } from '@berth/kube';
import type { App } from '@berth/manifests';
import { carriedHealth } from '../../platform/status/carriedHealth';
import { condition } from '../../platform/status/conditions';
import type { Deployed } from '../helm/releaseRecord';
import { reasonOf, releaseStatusOf } from './AppError';
import type { ReleaseFacts } from './observeRelease';
import type { MergedValues } from './observeValues';

export interface AppFacts {
  values: MergedValues;
  release: ReleaseFacts;
}

const MAX_REASON = 4_096;
const READY = ['deployed', 'values-merged'];
const UNDECIDED = ['waiting', 'pending-install', 'pending-upgrade'];
/** The runtime's own reasons, in the words of the format. */
const RUNTIME_FAILURES: Record<string, string | undefined> = {
  ApplyFailed: 'values-not-written',
  ReconcileFailed: 'unknown-error',
};

export function appStatus(
  app: App,
  { failure }: Outcome,
  facts?: AppFacts,
): StatusReport {
  const status = failure
    ? (RUNTIME_FAILURES[failure.reason] ?? releaseStatusOf(failure.reason))
    : facts!.release.status;
  const message = (failure?.message ?? facts!.release.reason)
    .slice(0, MAX_REASON)
    .toWellFormed();
  const { lastDeployed, ...versions } = running(app, facts);
  const warnings = facts?.values.warnings ?? [];
  const merged = facts && failure?.reason !== 'ApplyFailed';
  const isReady = UNDECIDED.includes(status)
    ? undefined
    : READY.includes(status);
  return {
    ...versions,
    health: carriedHealth(app),
    release: { status, reason: message || undefined, lastDeployed },
    warnings: warnings.length > 0 ? warnings : undefined,
    conditions: [
      condition('Ready', isReady, reasonOf(status), message),
      merged
        ? condition('ValuesMerged', true, 'Merged', '')
        : condition('ValuesMerged', false, reasonOf(status), message),
    ],
  };
}

/** A pass that failed before it looked at the release leaves what was known of it. */
function running({ status }: App, facts?: AppFacts): Deployed {
  if (facts) return facts.release.deployed ?? {};
  const { version, appVersion, release } = status ?? {};
  return { version, appVersion, lastDeployed: release?.lastDeployed };
}
