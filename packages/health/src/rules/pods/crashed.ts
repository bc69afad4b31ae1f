import type { IContainerStateTerminated } from 'kubernetes-models/v1';
import { counted, msSince } from '../../wording';
import type { Finding, Words } from '../Diagnosis';
import { PATIENCE } from '../patience';
import { containerEventOf, type PatientContainer } from './Patient';
import { describeAction, killedByProbe, type Run } from './probes';
import { EXIT_TITLES, withLog } from './withLog';

const EXIT_CODES: Record<number, string | undefined> = {
  0: 'it finished, but is meant to keep running',
  126: 'its command cannot be run',
  127: 'its command was not found',
  132: 'an instruction that the processor lacks',
  134: 'it aborted',
  137: 'it was killed',
  139: 'a segmentation fault',
  143: 'it was told to stop',
};
/** What a program that is told to stop exits with, if it heeds that or not. */
const STOPPED = [0, 137, 143];

/** A crash loop passes through waiting, running and terminated, and must be named in all three. */
export function crashed(container: PatientContainer): Finding | undefined {
  const { name, state = {}, lastState, restartCount } = container.status;
  const end = state.terminated ?? lastState?.terminated;
  const run = end && { ...end, ms: lengthOf(end) };
  const level = levelOf(container, run);
  if (!level) return undefined;

  const words: Words & Pick<Finding, 'evidence'> =
    outOfMemory(container, run) ??
    failedHook(container, run) ??
    (run && killedByProbe(container, run)) ??
    exited(container, run);
  const restarts = restartCount
    ? ` It has restarted ${counted(restartCount, 'time')}.`
    : '';
  return withLog(
    {
      ...words,
      level,
      cause: `${words.cause}${restarts}`,
      log: { container: name, previous: state.running !== undefined },
    },
    end?.message?.split('\n') ?? [],
  );
}

function lengthOf({ startedAt, finishedAt }: IContainerStateTerminated) {
  const ms = Date.parse(finishedAt ?? '') - Date.parse(startedAt ?? '');
  return Number.isNaN(ms) ? Infinity : ms;
}

function levelOf(
  { pod, spec, status, role, now }: PatientContainer,
  run?: Run,
): Finding['level'] | undefined {
  const { state = {}, restartCount, ready } = status;
  if (
    /^(CrashLoopBackOff|PostStartHookError)$/.test(state.waiting?.reason ?? '')
  )
    return 'broken';
  if (!run) return undefined;
  const mayFinish =
    role === 'init' ||
    (role === 'main' && (pod.spec?.restartPolicy ?? 'Always') !== 'Always');
  if (run.exitCode === 0 && mayFinish) return undefined;
  if (state.terminated) return 'broken';
  if (msSince(run.finishedAt, now) > PATIENCE.recent + PATIENCE.slow)
    return undefined;

  // It has recovered once it has passed its startup probe, and has clearly outlived the run that crashed.
  const upMs = msSince(state.running?.startedAt, now);
  const isOnTrial =
    run.ms < PATIENCE.recent &&
    ((spec?.startupProbe && !status.started) ||
      upMs < 1.5 * run.ms + PATIENCE.retry);
  if (isOnTrial) return 'broken';
  if (restartCount < 3 && run.reason !== 'OOMKilled') return undefined;
  return ready || run.ms >= PATIENCE.recent ? 'warning' : 'broken';
}

function outOfMemory({ pod, spec, status }: PatientContainer, run?: Run) {
  if (run?.reason !== 'OOMKilled') return undefined;
  const limit =
    spec?.resources?.limits?.memory ?? pod.spec?.resources?.limits?.memory;
  return {
    title: 'Out of memory',
    cause: `The container ${status.name} was killed ${limit ? `for using more than its limit of ${limit}` : 'because its node ran out of memory'}.`,
    nextStep: `Raise its memory ${limit ? 'limit' : 'request'}, or find out why it uses so much.`,
  };
}

/** A hook also fails if the program beside it crashes, and is then not to blame. */
function failedHook(container: PatientContainer, run?: Run) {
  const { spec, status, sees } = container;
  const hook = spec?.lifecycle?.postStart;
  if (!hook || (run && !STOPPED.includes(run.exitCode))) return undefined;
  const event = containerEventOf(container, 'FailedPostStartHook');
  const isLikely =
    !sees('Event') &&
    run?.exitCode &&
    !spec.livenessProbe &&
    !spec.startupProbe;
  const { reason, message } = status.state?.waiting ?? {};
  const isSaid = reason === 'PostStartHookError';
  if (!event && !isSaid && !isLikely) return undefined;
  return {
    title: 'Failing postStart hook',
    cause: `The container ${status.name} is killed because its postStart hook (${describeAction(hook)}) fails.`,
    nextStep:
      'Correct or remove the hook. It starts at the same moment as the program, which may not be listening yet.',
    evidence: isSaid ? message : event?.message,
  };
}

function exited({ pod, spec, status }: PatientContainer, run?: Run): Words {
  const meaning = run && EXIT_CODES[run.exitCode];
  const code = run
    ? ` with code ${run.exitCode}${meaning ? ` (${meaning})` : ''}`
    : '';
  const user =
    spec?.securityContext?.runAsUser ?? pod.spec?.securityContext?.runAsUser;
  const once = pod.spec?.restartPolicy === 'Never';
  return {
    title: once ? EXIT_TITLES.once : EXIT_TITLES.again,
    cause: `The container ${status.name}${user ? `, run as user ${user},` : ''} ${once ? 'exited' : 'keeps exiting'}${code}.`,
    nextStep:
      run?.exitCode === 0
        ? 'Run a program that stays in the foreground, or make it a job.'
        : 'Read the last lines of its log, which usually name the error.',
  };
}
