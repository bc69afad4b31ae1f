import { isProblem, type Outcome, type StatusReport } from '@berth/kube';
import type { Application } from '@berth/manifests';

type SyncState = { status?: string; message?: string; timestamp?: string };

const SYNCED = 'All subresources synced';
const REASONS: Record<string, string | undefined> = {
  ApplyFailed: 'ProcessorFailure',
  ReconcileFailed: 'ResourceGenerationFailure',
};

/** The status in Skiperator's format. `Ready` means applied, not rolled out. */
export function applicationStatus(
  { status: previous }: Application,
  { changes, failure }: Outcome,
): StatusReport {
  const subresources = changes
    .filter(({ action }) => action !== 'ignored' && action !== 'deleted')
    .map(change => {
      const { kind, name } = change.ref;
      const key = `${kind}[${name}]`;
      const state = isProblem(change)
        ? { status: 'Error', message: `${kind} ${change.message}` }
        : { status: 'Synced', message: `${kind} has finished synchronizing` };
      return [key, stamped(state, previous?.subresources?.[key])];
    });
  return {
    summary: stamped(
      {
        status: failure ? 'Error' : 'Synced',
        message: failure?.message ?? SYNCED,
      },
      previous?.summary,
    ),
    subresources: Object.fromEntries(subresources),
    accessPolicies: failure ? 'Pending' : 'Ready',
    applicationKind:
      subresources.length > 0 ? 'Deployment' : previous?.applicationKind,
    conditions: [
      failure
        ? {
            type: 'Ready',
            status: 'False',
            reason: REASONS[failure.reason] ?? failure.reason,
            message: failure.message,
          }
        : {
            type: 'Ready',
            status: 'True',
            reason: 'Reconciled',
            message: SYNCED,
          },
    ],
  };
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
