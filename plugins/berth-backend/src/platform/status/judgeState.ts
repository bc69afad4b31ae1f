import { msSince, type Finding, type Verdict } from '@berth/health';
import type { Live } from '@berth/kube';
import type { ResourceState } from '@berth/plugin-berth-common';

/** A controller that runs answers within seconds, even with a backlog. */
const UNANSWERED_MS = 5 * 60_000;

const VERDICTS: Partial<Record<ResourceState['phase'], Verdict>> = {
  pending: { state: 'progressing', summary: 'Waiting to be applied' },
  paused: { state: 'suspended', summary: 'Paused: changes are not applied' },
  deleting: { state: 'progressing', summary: 'Being deleted' },
};

/** What it means for health that a resource of Berth's is applied, or is not. */
export function judgeState(
  { kind, metadata, status }: Live,
  { phase, message }: ResourceState,
  now: number,
): { findings: Finding[]; verdict?: Verdict } {
  const findings: Finding[] = [];
  if (phase === 'failed')
    findings.push({
      level: 'broken',
      title: `${kind} cannot be applied`,
      cause: message || `The controller has refused ${metadata.name}.`,
      nextStep:
        'Correct what this names. Until then, what was applied before keeps running.',
    });
  if (
    phase === 'pending' &&
    !status &&
    msSince(metadata.creationTimestamp ?? undefined, now) > UNANSWERED_MS
  )
    findings.push({
      level: 'broken',
      title: 'No controller has applied it',
      cause: `${kind} ${metadata.name} has never been given a status.`,
      nextStep: `Ask an administrator whether the controller for this kind is active, and selects it.`,
    });
  return { findings, verdict: VERDICTS[phase] };
}
