import { lastSeen } from '@berth/manifests';
import type {
  IContainer,
  IContainerStatus,
  IEvent,
} from 'kubernetes-models/v1';
import {
  conditionOf,
  containersOf,
  isReady,
  statusesOf,
} from '../objects/podState';
import type { Pod } from '../objects/types';
import { counted, formatDuration, msSince } from '../wording';
import type { Finding } from './Diagnosis';

interface Container {
  pod: Pod;
  spec?: IContainer;
  status: IContainerStatus;
  events: IEvent[];
  now: number;
}

/** The kubelet forgets its back-off after this long, too. */
const RECENT_MS = 10 * 60_000;
const SLOW_START_MS = 5 * 60_000;
const PULL_FAILURES = /^(ErrImage|ImagePull|InvalidImage|RegistryUnavailable)/;
const EXIT_CODES: Record<number, string | undefined> = {
  0: 'it finished, but is meant to keep running',
  126: 'its command cannot be run',
  127: 'its command was not found',
  137: 'it was killed',
  139: 'a segmentation fault',
  143: 'it was told to stop',
};

/** The first thing that is wrong with the pod. `events` sharpen the answer, and may be empty. */
export function diagnosePod(
  pod: Pod,
  events: IEvent[],
  now: number,
): Finding | undefined {
  if (pod.metadata.deletionTimestamp || pod.status?.phase === 'Succeeded')
    return undefined;
  const specs = containersOf(pod);
  const findings = statusesOf(pod).flatMap(status => {
    const spec = specs.find(({ name }) => name === status.name);
    const container = { pod, spec, status, events, now };
    return (
      cannotStart(container) ?? ended(container) ?? unready(container) ?? []
    );
  });
  return (
    unschedulable(pod) ??
    stopped(pod) ??
    findings.find(({ level }) => level === 'broken') ??
    findings[0] ??
    stuck(pod, events, now)
  );
}

function unschedulable(pod: Pod): Finding | undefined {
  const condition = conditionOf(pod, 'PodScheduled');
  if (condition?.reason !== 'Unschedulable') return undefined;
  const [cause, nextStep] = explainScheduling(condition.message ?? '');
  return {
    level: 'broken',
    title: 'Cannot be scheduled',
    cause,
    nextStep,
    evidence: condition.message,
  };
}

function explainScheduling(message: string): [cause: string, next: string] {
  const lacking = /Insufficient ([\w./-]*\w)/.exec(message)?.[1];
  if (lacking)
    return [
      `No node has enough free ${lacking === 'cpu' ? 'CPU' : lacking} for what the pod requests.`,
      'Lower the request, or ask the platform team for more capacity.',
    ];
  if (/PersistentVolumeClaim|volume node affinity/i.test(message))
    return [
      'A volume that the pod claims is not available.',
      'Check that the PersistentVolumeClaim exists and is bound.',
    ];
  if (/affinity|selector|taint|topology spread/.test(message))
    return [
      "No node meets the pod's placement rules.",
      'Correct its node selector, affinity or tolerations.',
    ];
  return [
    'No node can take the pod.',
    'Ask the platform team whether the cluster has nodes to spare.',
  ];
}

function stopped({ status }: Pod): Finding | undefined {
  if (status?.phase !== 'Failed' || !status.reason) return undefined;
  return {
    level: 'broken',
    title: 'Pod was stopped',
    cause: `The cluster ended the pod (${status.reason}).`,
    nextStep: 'Check its requests and deadline, then run it again.',
    evidence: status.message,
  };
}

function missingConfig(message: string): Finding | undefined {
  const whole = /\b(configmap|secret) "([^"]+)" not found/i.exec(message);
  const key = /couldn't find key (\S+) in (ConfigMap|Secret) (\S+)/.exec(
    message,
  );
  const [kindText, name] = whole?.slice(1) ?? key?.slice(2) ?? [];
  if (!kindText) return undefined;
  const kind = kindText.toLowerCase() === 'secret' ? 'Secret' : 'ConfigMap';
  return {
    level: 'broken',
    title: `Missing ${kind}`,
    cause: key
      ? `The pod needs the key ${key[1]}, which the ${kind} ${name} does not have.`
      : `The pod needs the ${kind} ${name}, which is not in its namespace.`,
    nextStep: `${key ? 'Add the key' : `Create the ${kind}`}, or correct the name. The pod then starts by itself.`,
  };
}

function cannotStart({ spec, status, events }: Container): Finding | undefined {
  const { reason = '', message = '' } = status.state?.waiting ?? {};
  if (PULL_FAILURES.test(reason))
    return {
      level: 'broken',
      title: 'Image cannot be pulled',
      cause: `The node cannot get ${spec?.image ?? status.image} for the container ${status.name}.`,
      nextStep:
        'Check that the name and tag exist, and that the pod has a pull secret if the registry is private.',
      evidence:
        events.find(event => event.message?.startsWith('Failed to pull'))
          ?.message ?? message,
    };
  if (!/^(CreateContainer(Config)?|RunContainer)Error$/.test(reason))
    return undefined;
  return (
    missingConfig(message) ?? {
      level: 'broken',
      title: 'Container cannot start',
      cause: `The node cannot set up the container ${status.name}.`,
      nextStep: 'Correct its command, mounts or security context.',
      evidence: message,
    }
  );
}

function probeEvent({ status, events, now }: Container, probe: RegExp) {
  return events.find(
    event =>
      event.reason === 'Unhealthy' &&
      probe.test(event.message ?? '') &&
      (event.involvedObject.fieldPath?.endsWith(`{${status.name}}`) ?? true) &&
      msSince(lastSeen(event), now) < RECENT_MS,
  );
}

/** A crash loop passes through waiting, running and terminated, and must be named in all three. */
function ended(container: Container): Finding | undefined {
  const { pod, spec, status, now } = container;
  const { name, state = {}, restartCount, ready } = status;
  const end = state.terminated ?? status.lastState?.terminated;
  const backingOff = state.waiting?.reason === 'CrashLoopBackOff';
  const outOfMemory = end?.reason === 'OOMKilled';
  const recent =
    end !== undefined &&
    msSince(end.finishedAt, now) < RECENT_MS &&
    (outOfMemory || restartCount >= 3);
  if (!(state.terminated ? state.terminated.exitCode : backingOff || recent))
    return undefined;

  const shared = {
    level: ready ? ('warning' as const) : ('broken' as const),
    log: { container: name, previous: state.running !== undefined },
  };
  const restarts = restartCount
    ? ` It has restarted ${counted(restartCount, 'time')}.`
    : '';
  if (outOfMemory) {
    const limit = spec?.resources?.limits?.memory;
    return {
      ...shared,
      title: 'Out of memory',
      cause: `The container ${name} was killed ${limit ? `for using more than its limit of ${limit}` : 'because its node ran out of memory'}.${restarts}`,
      nextStep: `Raise its memory ${limit ? 'limit' : 'request'}, or find out why it uses so much.`,
    };
  }
  const probe = probeEvent(container, /^(Liveness|Startup) probe/);
  if (probe) {
    const kind = probe.message?.startsWith('Startup') ? 'startup' : 'liveness';
    return {
      ...shared,
      title: `Failing ${kind} probe`,
      cause: `The container ${name} is killed because it does not pass its ${kind} probe.${restarts}`,
      nextStep:
        "Check the probe's path and port, and allow more time if the application starts slowly.",
      evidence: probe.message,
    };
  }
  const meaning = end && EXIT_CODES[end.exitCode];
  const code = end
    ? ` with code ${end.exitCode}${meaning ? ` (${meaning})` : ''}`
    : '';
  const once = pod.spec?.restartPolicy === 'Never';
  return {
    ...shared,
    title: once ? 'Container failed' : 'Crash loop',
    cause: `The container ${name} ${once ? 'exited' : 'keeps exiting'}${code}.${restarts}`,
    nextStep: 'Read the last lines of its log, which usually name the error.',
    evidence: end?.message,
  };
}

function unready(container: Container): Finding | undefined {
  const { spec, status, now } = container;
  const starting = status.started === false && spec?.startupProbe;
  const probe = starting || spec?.readinessProbe;
  if (status.ready || !status.state?.running || !probe) return undefined;
  const {
    initialDelaySeconds = 0,
    periodSeconds = 10,
    failureThreshold = 3,
  } = probe;
  const allowedMs =
    1000 * (initialDelaySeconds + periodSeconds * failureThreshold);
  if (msSince(status.state.running.startedAt, now) <= allowedMs)
    return undefined;
  const kind = starting ? 'startup' : 'readiness';
  const { httpGet, tcpSocket, grpc } = probe;
  const port = (httpGet ?? tcpSocket ?? grpc)?.port;
  const target = port
    ? ` (${httpGet ? `GET ${httpGet.path ?? '/'} on ` : ''}port ${port})`
    : '';
  return {
    level: 'broken',
    title: `Failing ${kind} probe`,
    cause: `The container ${status.name} runs but does not pass its ${kind} probe${target}, so it gets no traffic.`,
    nextStep:
      'Check that the application answers the probe, and that what it depends on is up.',
    evidence: probeEvent(container, /^(Readiness|Startup) probe/)?.message,
    log: { container: status.name, previous: false },
  };
}

/** A volume that cannot be mounted shows only in events. */
function stuck(pod: Pod, events: IEvent[], now: number): Finding | undefined {
  if (isReady(pod) || pod.status?.phase !== 'Pending') return undefined;
  const mounted = statusesOf(pod).some(({ state }) => !state?.waiting);
  const warnings = mounted
    ? []
    : events.filter(
        ({ type, reason }) =>
          type === 'Warning' && reason !== 'FailedScheduling',
      );
  const missing = warnings
    .filter(({ reason }) => reason === 'FailedMount')
    .flatMap(({ message = '' }) => missingConfig(message) ?? []);
  const waitedMs = msSince(pod.metadata.creationTimestamp, now);
  if (missing.length > 0 || waitedMs < SLOW_START_MS) return missing[0];
  return {
    level: 'warning',
    title: 'Slow to start',
    cause: `The pod has been pending for ${formatDuration(waitedMs)}.`,
    nextStep:
      'Read its events, which say whether it waits for a volume, an image or an init container.',
    evidence: warnings[0]?.message,
  };
}
