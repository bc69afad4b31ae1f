import { hash } from 'node:crypto';
import { createHash } from 'node:crypto';
import { controllerOf } from '@berth/kube';
import type {
  IContainer,
  IContainerStatus,
  IPodStatus,
} from 'kubernetes-models/v1';
import { LOOPBACK } from '../loopback';
import type { MissingConfig } from './missingConfig';
import { faultOf, pullErrorOf, timestamp, type Pod } from './pod';

const JOB_RUNS_MS = 3_000;
const LOOK_AGAIN_MS = 2_000;
const CRASHES: Record<
  string,
  { reason: string; exitCode: number } | undefined
> = {
  'crash-loop': { reason: 'Error', exitCode: 1 },
  'out-of-memory': { reason: 'OOMKilled', exitCode: 137 },
  'failing-liveness': { reason: 'Error', exitCode: 137 },
};

type ContainerState = Pick<
  IContainerStatus,
  'state' | 'lastState' | 'restartCount'
>;

interface Stage {
  phase: 'Pending' | 'Running' | 'Succeeded' | 'Failed';
  ready: boolean;
  container(container: IContainer): ContainerState;
  /** When the next stage begins, if there is one. */
  until?: number;
}

/** What a kubelet would report of the pod at the time `now`, and when that next changes. */
export function podStatusAt(
  pod: Pod,
  now: number,
  missing?: MissingConfig,
): { status: IPodStatus; changesAt?: number } {
  const startTime = pod.status?.startTime ?? timestamp(now);
  const { phase, ready, container, until } = missing
    ? waitingFor(missing, now)
    : stageOf(pod, Date.parse(startTime), now);
  const statusOf = (
    spec: IContainer,
    state: ContainerState,
    isReady: boolean,
  ): IContainerStatus => ({
    name: spec.name,
    image: spec.image ?? '',
    imageID: state.state?.waiting ? '' : imageIdOf(spec.image),
    ready: isReady,
    started: state.state?.running !== undefined,
    lastState: {},
    ...state,
  });
  const initStatus = (spec: IContainer) => {
    if (missing?.volume) return statusOf(spec, container(spec), false);
    const done = {
      terminated: {
        exitCode: 0,
        reason: 'Completed',
        startedAt: startTime,
        finishedAt: startTime,
      },
    };
    const state =
      spec.restartPolicy === 'Always' && phase === 'Running'
        ? { running: { startedAt: startTime } }
        : done;
    return statusOf(spec, { state, restartCount: 0 }, true);
  };
  const condition = (type: string, holds: boolean) => {
    const status = holds ? 'True' : 'False';
    const previous = pod.status?.conditions?.find(
      other => other.type === type && other.status === status,
    );
    return previous ?? { type, status, lastTransitionTime: timestamp(now) };
  };
  const status = {
    phase,
    startTime,
    hostIP: LOOPBACK,
    podIP: addressOf(pod),
    conditions: [
      condition('Initialized', true),
      condition('Ready', ready),
      condition('ContainersReady', ready),
      condition('PodScheduled', true),
    ],
    initContainerStatuses: pod.spec.initContainers?.map(initStatus),
    containerStatuses: pod.spec.containers.map(spec =>
      statusOf(spec, container(spec), ready),
    ),
  };
  return { status, changesAt: until };
}

function waitingFor({ message, volume }: MissingConfig, now: number): Stage {
  const waiting = volume
    ? { reason: 'ContainerCreating' }
    : { reason: 'CreateContainerConfigError', message };
  return {
    phase: 'Pending',
    ready: false,
    until: now + LOOK_AGAIN_MS,
    container: () => ({ restartCount: 0, state: { waiting } }),
  };
}

function stageOf(pod: Pod, start: number, now: number): Stage {
  const startedAt = timestamp(start);
  const ended = (
    phase: Stage['phase'],
    end: { reason: string; exitCode: number },
  ): Stage => ({
    phase,
    ready: false,
    container: () => ({
      restartCount: 0,
      state: { terminated: { ...end, startedAt, finishedAt: timestamp(now) } },
    }),
  });

  const fault = faultOf(pod);
  if (fault === 'image-pull') {
    const waiting = ({ image }: IContainer) => ({
      reason: 'ImagePullBackOff',
      message: `Back-off pulling image "${image}": ErrImagePull: ${pullErrorOf(image)}`,
    });
    return {
      phase: 'Pending',
      ready: false,
      container: spec => ({
        restartCount: 0,
        state: { waiting: waiting(spec) },
      }),
    };
  }
  const crash = CRASHES[fault ?? ''];
  if (crash)
    return pod.spec.restartPolicy === 'Never'
      ? ended('Failed', crash)
      : crashLoop(crash, start, now, runMsOf(pod));

  const until =
    controllerOf(pod)?.kind === 'Job' ? start + JOB_RUNS_MS : undefined;
  if (until !== undefined && now >= until)
    return ended('Succeeded', { reason: 'Completed', exitCode: 0 });
  const restartCount = pod.status?.containerStatuses?.[0]?.restartCount ?? 0;
  // A container that had to wait starts later than its pod.
  const running = pod.status?.containerStatuses?.[0]?.state?.running ?? {
    startedAt: pod.status?.phase === 'Pending' ? timestamp(now) : startedAt,
  };
  return {
    phase: 'Running',
    ready: fault !== 'failing-readiness',
    until,
    container: () => ({ restartCount, state: { running } }),
  };
}

/** A liveness probe takes its time to have a container killed. */
function runMsOf(pod: Pod): number {
  const {
    initialDelaySeconds = 0,
    periodSeconds = 10,
    failureThreshold = 3,
  } = pod.spec.containers[0].livenessProbe ?? {};
  return faultOf(pod) === 'failing-liveness'
    ? 1000 * (initialDelaySeconds + periodSeconds * failureThreshold)
    : 0;
}

/** The kubelet's back-off: 10 s, doubling up to 5 minutes. */
function crashLoop(
  crash: { reason: string; exitCode: number },
  start: number,
  now: number,
  runMs: number,
): Stage {
  let restartCount = 1;
  let crashedAt = start;
  let waitMs = 10_000;
  while (crashedAt + waitMs <= now) {
    crashedAt += waitMs;
    waitMs = Math.min(2 * waitMs, 300_000);
    restartCount++;
  }
  const run = {
    startedAt: timestamp(crashedAt - runMs),
    finishedAt: timestamp(crashedAt),
  };
  return {
    phase: 'Running',
    ready: false,
    until: crashedAt + waitMs,
    container: ({ name }) => ({
      restartCount,
      state: {
        waiting: {
          reason: 'CrashLoopBackOff',
          message: `back-off ${waitMs / 1000}s restarting failed container=${name}`,
        },
      },
      lastState: { terminated: { ...crash, ...run } },
    }),
  };
}

/** Endpoints may not be on loopback. Nothing listens on this address, and nothing here dials it. */
function addressOf(pod: Pod): string {
  const [a, b, c] = createHash('sha256').update(pod.metadata.uid).digest();
  return `10.${128 + (a % 128)}.${b}.${1 + (c % 254)}`;
}

/** As containerd reports it, with a made-up digest. */
function imageIdOf(image = ''): string {
  const [named, digest = `sha256:${hash('sha256', image)}`] = image.split('@');
  return `${named.replace(/:[^/]*$/, '')}@${digest}`;
}
