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
