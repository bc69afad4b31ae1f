import { reportedState, type ReportedState } from '@berth/health';
import type { KubeObject } from '@berth/kube';
import { isMap, valuesAt } from '@berth/manifests';
import type {
  Health,
  OperatorDescriptor,
  OperatorState,
} from '@berth/plugin-berth-common';

/** A working operator has answered by then. */
const SILENCE_MS = 10_000;

export function hasNoStatus({ status }: KubeObject): boolean {
  return !isMap(status) || Object.keys(status).length === 0;
}

export function isOverdue(object: KubeObject, now: number): boolean {
  return (
    hasNoStatus(object) &&
    now - Date.parse(object.metadata.creationTimestamp ?? '') > SILENCE_MS
  );
}

/** What its operator says, also in the fields that the CSV describes. */
export function reportOf(
  object: KubeObject,
  descriptors: OperatorDescriptor[],
): ReportedState | undefined {
  const described = (urn: string) =>
    descriptors
      .filter(({ urns }) =>
        urns.includes(`urn:alm:descriptor:io.kubernetes.${urn}`),
      )
      .flatMap(({ path }) => valuesAt(object.status, path));
  return reportedState(object, {
    phases: described('phase'),
    reasons: described('phase:reason'),
    conditions: described('conditions'),
  });
}

/** Its operator's word, unless its `health` knows better. */
export function appState(
  object: KubeObject,
  descriptors: OperatorDescriptor[],
  now: number,
  health?: Health,
): OperatorState {
  if (object.metadata.deletionTimestamp)
    return { level: 'waiting', text: 'Being deleted' };
  if (health?.state === 'degraded')
    return {
      level: 'broken',
      text: health.summary,
      detail: health.problems[0]?.cause,
    };
  if (isOverdue(object, now))
    return {
      level: 'warning',
      text: 'No status',
      detail: 'Open it to see why',
    };
  if (hasNoStatus(object))
    return { level: 'waiting', text: 'Waiting for the operator' };
  const report = reportOf(object, descriptors)?.report ?? {
    level: 'waiting',
    text: 'Has a status',
    detail: 'It does not say whether it is ready',
  };
  return report.level === 'ok' && health?.state === 'progressing'
    ? { ...report, level: 'waiting', detail: health.summary }
    : report;
}
