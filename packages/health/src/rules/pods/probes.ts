import type {
  IContainerStateTerminated,
  IEvent,
  IProbe,
} from 'kubernetes-models/v1';
import { conditionOf, containersOf } from '../../objects/podState';
import { listed, msSince, quoted } from '../../wording';
import type { Finding } from '../Diagnosis';
import { PATIENCE } from '../patience';
import {
  containerEventOf,
  type Patient,
  type PatientContainer,
} from './Patient';

/** A run of a container that has ended. Where its length is unknown, that is infinite. */
export type Run = IContainerStateTerminated & { ms: number };

/** Answers that waiting does not mend. */
const WRONG_PROBE =
  /statuscode: 40[0-5]|executable file not found|HTTP response to HTTPS|malformed HTTP|strconv\.Atoi|does not implement/;

/** What a probe or a hook does, such as `GET /ready on port 8080`. */
export function describeAction({ httpGet, tcpSocket, grpc, exec }: IProbe) {
  if (httpGet) return `GET ${httpGet.path ?? '/'} on port ${httpGet.port}`;
  const port = (tcpSocket ?? grpc)?.port;
  return port ? `port ${port}` : quoted(exec?.command?.join(' ') ?? '');
}

/** The least and the most time from a container's start until a probe that always fails has failed for good. */
function budgetOf(probe: IProbe) {
  const {
    initialDelaySeconds: delay = 0,
    periodSeconds: period = 10,
    timeoutSeconds: timeout = 1,
    failureThreshold: failures = 3,
  } = probe;
  return {
    failures,
    leastMs: 1000 * (delay + period * (failures - 1)),
    mostMs: 1000 * (delay + Math.max(period, timeout) * failures),
  };
}

const countOf = (event?: IEvent) =>
  event ? (event.series?.count ?? event.count ?? 1) : 0;

function answerIn(event?: IEvent): string {
  const message = event?.message ?? '';
  const code = /statuscode: (\d+)/.exec(message)?.[1];
  if (code) return ` It answers ${code}.`;
  if (message.includes('connection refused')) return ' Nothing listens there.';
  if (/timeout|timed out|deadline exceeded/i.test(message))
    return ' It does not answer in time.';
  const words = message.replace(/^[^:]*:/, '').trim();
  return words && ` The probe says ${quoted(words)}`;
}

/**
 * Probes fail during most starts, so a failure alone proves nothing. The run must
 * have lasted long enough, and either have ended by a signal or have failed often enough.
 */
export function killedByProbe(container: PatientContainer, run: Run) {
  const { pod, spec, status } = container;
  const runs = status.restartCount + (status.state?.running ? 0 : 1);
  const bySignal = run.exitCode === 137 || run.exitCode === 143;
  const graceMs = 1000 * (pod.spec?.terminationGracePeriodSeconds ?? 30);
  const suspects = (['Liveness', 'Startup'] as const).flatMap(kind => {
    const probe = kind === 'Startup' ? spec?.startupProbe : spec?.livenessProbe;
    if (!probe) return [];
    const { failures, leastMs, mostMs } = budgetOf(probe);
    const event = containerEventOf(container, 'Unhealthy', kind);
    // Times are in whole seconds.
    const fits =
      run.ms + 1000 >= leastMs &&
      (kind === 'Liveness' || run.ms <= mostMs + graceMs + PATIENCE.retry);
    const needed = run.exitCode === 0 ? failures : failures * runs;
    const isProven = bySignal
      ? event !== undefined || !container.sees('Event')
      : countOf(event) >= needed;
    return fits && isProven ? { kind: kind.toLowerCase(), probe, event } : [];
  });
  const [found] = suspects.sort((a, b) => Number(!a.event) - Number(!b.event));
  return (
    found && {
      title: `Failing ${found.kind} probe`,
      cause: `The container ${status.name} is killed${found.event ? '' : ', most likely'} because it does not pass its ${found.kind} probe (${describeAction(found.probe)}).${answerIn(found.event)}`,
      nextStep:
        "Check the probe's path and port, and allow more time if the application starts slowly.",
      evidence: found.event?.message,
    }
  );
}

/** A startup probe is left its time: the kubelet kills the container when that is up. */
export function unready(container: PatientContainer): Finding | undefined {
  const { spec, status } = container;
  const probe = spec?.readinessProbe;
  if (status.ready || !status.state?.running || !probe) return undefined;
  if (spec.startupProbe && !status.started) return undefined;
  const event = containerEventOf(container, 'Unhealthy', 'Readiness');
  if (!isOverdue(container, probe, event)) return undefined;
  return {
    level: 'broken',
    title: 'Failing readiness probe',
    cause: `The container ${status.name} runs but does not pass its readiness probe (${describeAction(probe)}), so it gets no traffic.${answerIn(event)}`,
    nextStep:
      "Check the probe's path and port, and that what the application depends on is up. If it only starts slowly, give it a startup probe.",
    evidence: event?.message,
    log: { container: status.name, previous: false },
  };
}

/** A slow start looks the same at first, so it takes less time the more there is to tell them apart. */
function isOverdue(container: PatientContainer, probe: IProbe, event?: IEvent) {
  const { pod, spec, status, now } = container;
  const upMs = msSince(status.state?.running?.startedAt, now);
  const turnedAt = conditionOf(pod, 'ContainersReady')?.lastTransitionTime;
  const wasReady = turnedAt && msSince(turnedAt, now) + 1000 < upMs;
  if (container.isLate || (wasReady && msSince(turnedAt, now) > PATIENCE.apply))
    return true;

  const { mostMs } = budgetOf(probe);
  const startupMs = spec?.startupProbe ? budgetOf(spec.startupProbe).mostMs : 0;
  if (upMs > startupMs + Math.max(mostMs, PATIENCE.start)) return true;

  const failingMs = Math.min(upMs, msSince(event?.firstTimestamp, now));
  const isWrong =
    WRONG_PROBE.test(event?.message ?? '') || missesPorts(container, probe);
  return isWrong && upMs > mostMs && failingMs > PATIENCE.retry;
}

function missesPorts({ pod }: Patient, { httpGet, tcpSocket, grpc }: IProbe) {
  const port = (httpGet ?? tcpSocket ?? grpc)?.port;
  const declared = containersOf(pod).flatMap(({ ports = [] }) => ports);
  return (
    port !== undefined &&
    declared.length > 0 &&
    !declared.some(
      ({ name, containerPort }) => port === name || port === containerPort,
    )
  );
}

export function closedGatesOf({ pod }: Patient): string[] {
  return (pod.spec?.readinessGates ?? [])
    .map(({ conditionType }) => conditionType)
    .filter(type => conditionOf(pod, type)?.status !== 'True');
}

export function gated(patient: Patient): Finding | undefined {
  const containers = conditionOf(patient.pod, 'ContainersReady');
  const gates = closedGatesOf(patient);
  if (
    gates.length === 0 ||
    containers?.status !== 'True' ||
    msSince(containers.lastTransitionTime, patient.now) < PATIENCE.start
  )
    return undefined;
  return {
    level: 'broken',
    title: 'Readiness gate is closed',
    cause: `The containers are ready, but the pod waits for the ${listed('readiness gate', gates)}, so it gets no traffic.`,
    nextStep:
      "Check the controller that opens it, often a load balancer's, or remove the gate.",
    evidence: conditionOf(patient.pod, gates[0])?.message,
  };
}
