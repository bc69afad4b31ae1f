import type { Condition, ConditionReport, KubeObject } from '@berth/kube';
import type { Rollout, SkipJob } from '@berth/manifests';
import type { IJobStatus } from 'kubernetes-models/batch/v1';
import { condition, conditionOf } from '../../../platform/status/conditions';

export type Job = KubeObject & { status?: IJobStatus };

/** How a SKIPJob's newest Job stands. `lost` is one that went before its end was seen. */
export type Run =
  | { state: 'none' | 'running' | 'finished' | 'lost' }
  | { state: 'failed'; message: string };

const FAILED = 'Job failed previous run';
const RUNNING = 'Job has been created and is now running';

export function runOf({ status }: Job): Run {
  const failure = conditionOf(status, 'Failed');
  if (failure?.status === 'True')
    return { state: 'failed', message: failure.message ?? '' };
  return { state: status?.completionTime ? 'finished' : 'running' };
}

/**
 * What the status remembers of a one-off Job that is gone. One that was running
 * counts as ended if its TTL can have removed it: a job must not run twice
 * because Berth was away. Otherwise someone deleted it, and it is made again.
 */
export function rememberedRun({ spec, status }: SkipJob, now: number): Run {
  const [failed, running, finished] = ['Failed', 'Running', 'Finished'].map(
    type => conditionOf(status, type),
  ) as (Condition | undefined)[];
  if (finished?.status === 'True') return { state: 'finished' };
  if (failed?.status === 'True')
    return {
      state: 'failed',
      message: failed.message.slice(FAILED.length + 2),
    };
  const ttlMs = (spec.job?.ttlSecondsAfterFinished ?? Infinity) * 1_000;
  const expired =
    running?.status === 'True' &&
    now >= Date.parse(running.lastTransitionTime) + ttlMs;
  const isLost = expired || (running && finished?.reason === 'JobRemoved');
  return { state: isLost ? 'lost' : 'none' };
}

export function runConditions(run: Run): ConditionReport[] {
  const { state } = run;
  const cause = run.state === 'failed' ? run.message : '';
  const lost =
    'The Job was removed before its result was seen, and is not run again';
  const ready = {
    none: condition('Ready', undefined, 'JobPending', 'No Job has run yet'),
    running: condition('Ready', undefined, 'JobRunning', RUNNING),
    finished: condition('Ready', true, 'JobFinished', 'Job has completed'),
    failed: condition('Ready', false, 'JobFailed', cause),
    lost: condition('Ready', undefined, 'JobRemoved', lost),
  }[state];
  return [
    ready,
    condition(
      'Failed',
      state === 'failed',
      'JobFailed',
      state === 'failed' ? `${FAILED}: ${cause}` : FAILED,
    ),
    condition('Running', state === 'running', 'JobRunning', RUNNING),
    state === 'lost'
      ? { ...ready, type: 'Finished' }
      : condition(
          'Finished',
          state === 'finished',
          'JobFinished',
          'Job has finished',
        ),
  ];
}

export function runHealth({ spec }: SkipJob, run: Run): Rollout {
  const { message } = runConditions(run)[0];
  if (run.state === 'failed') return { health: 'Degraded', message };
  if (spec.cron?.suspend || (spec.job?.suspend && run.state === 'running'))
    return { health: 'Suspended', message: 'It is suspended' };
  if (spec.cron)
    return { health: 'Healthy', message: 'It runs on its schedule' };
  return {
    health: run.state === 'running' ? 'Progressing' : 'Healthy',
    message,
  };
}
