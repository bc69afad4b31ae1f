import type { ConditionReport, Outcome } from '@berth/kube';

/** The pair of conditions that both kinds have. `type` is `Ready` on a Paas and `Active` on a PaasConfig. */
export function conditionsOf(
  type: string,
  { failure }: Outcome,
): ConditionReport[] {
  const detail = failure
    ? { reason: 'ReconcilingError', message: failure.message }
    : { reason: 'Reconciling', message: 'Reconciled' };
  return [
    { type, status: failure ? 'False' : 'True', ...detail },
    { type: 'HasErrors', status: failure ? 'True' : 'False', ...detail },
  ];
}

export function finalizing(done: boolean): ConditionReport {
  return {
    type: 'Degraded',
    status: done ? 'True' : 'Unknown',
    reason: 'Finalizing',
    message: done ? 'Cleaned up, and about to go' : 'Cleaning up',
  };
}

export function waitingFor(what: string): ConditionReport {
  return {
    type: 'Ready',
    status: 'Unknown',
    reason: 'Reconciling',
    message: `Waiting for ${what}`,
  };
}
