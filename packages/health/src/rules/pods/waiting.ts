import { conditionOf, containersOf, statusesOf } from '../../objects/podState';
import { formatDuration, listed, msSince, quoted } from '../../wording';
import type { Finding } from '../Diagnosis';
import { PATIENCE } from '../patience';
import { missingConfig } from './missingConfig';
import { eventOf, type Patient } from './Patient';

/** What keeps a pod from getting as far as its containers shows only in events. */
export function waiting(patient: Patient): Finding | undefined {
  const { pod, now } = patient;
  if (pod.status?.phase !== 'Pending') return undefined;
  const waitedMs = msSince(
    pod.status.startTime ?? pod.metadata.creationTimestamp,
    now,
  );
  const isSetUp =
    conditionOf(pod, 'PodReadyToStartContainers')?.status === 'True' ||
    statusesOf(pod).some(({ state }) => !state?.waiting);
  return (
    (isSetUp || !pod.spec?.nodeName
      ? undefined
      : (withoutSandbox(patient, waitedMs) ??
        withoutVolume(patient, waitedMs))) ?? slow(patient, waitedMs)
  );
}

function withoutVolume(
  patient: Patient,
  waitedMs: number,
): Finding | undefined {
  const { pod, events } = patient;
  const messages = [
    'FailedAttachVolume',
    'FailedMapVolume',
    'FailedMount',
  ].flatMap(reason =>
    events.flatMap(event => (event.reason === reason && event.message) || []),
  );
  const [missing] = messages.flatMap(
    each => missingConfig(each, patient) ?? [],
  );
  if (missing || messages.length === 0) return missing;

  const evidence =
    messages.find(each => each.includes('for volume "')) ?? messages[0];
  const name = /for volume "([^"]+)"/.exec(evidence)?.[1];
  const volume = volumeNamed(name, patient);
  const found = {
    level: 'broken',
    title: 'Volume cannot be mounted',
    evidence,
  } as const;
  if (evidence.includes('hostPath type check failed'))
    return {
      ...found,
      cause: `The path ${volume?.hostPath?.path} on the node ${pod.spec?.nodeName} is missing, or is not a ${volume?.hostPath?.type}.`,
      nextStep: 'Correct the hostPath or its type, or use a claim.',
    };
  const isHeld = evidence.includes('Multi-Attach');
  // Attaching takes its time, and so does the pod that had the volume before.
  const isFinal = /does not exist|not found|no such file|denied/i.test(
    evidence,
  );
  if (waitedMs < (isFinal ? PATIENCE.retry : PATIENCE.start)) return undefined;
  const claim = volume?.persistentVolumeClaim?.claimName;
  const what = claim
    ? `The volume of the claim ${claim}`
    : `The volume ${name ?? 'of the pod'}`;
  return {
    ...found,
    cause: isHeld
      ? `${what} is still attached to another node, and can be on only one.`
      : `${what} cannot be mounted: ${quoted(evidence.replace(/^.*?" : /, ''))}`,
    nextStep: isHeld
      ? 'Stop the pod that has it. A Deployment with such a volume needs one replica and the strategy Recreate.'
      : "Correct the volume's settings, or show these words to the platform team.",
  };
}

/** The kubelet calls a claim's volume by the name of its PersistentVolume. */
function volumeNamed(name: string | undefined, { pod, inventory }: Patient) {
  return pod.spec?.volumes?.find(
    ({ name: own, persistentVolumeClaim: source }) => {
      const claim =
        source &&
        inventory.named(
          'persistentvolumeclaims',
          pod.metadata.namespace,
          source.claimName,
        );
      return name === (claim?.object.spec?.volumeName ?? own);
    },
  );
}

function withoutSandbox(
  patient: Patient,
  waitedMs: number,
): Finding | undefined {
  const { message } =
    eventOf(patient, 'FailedCreatePodSandBox') ??
    eventOf(patient, 'NetworkNotReady') ??
    eventOf(patient, 'FailedCreatePodContainer') ??
    eventOf(patient, 'FailedPrepareDynamicResources') ??
    {};
  if (!message || waitedMs < PATIENCE.retry) return undefined;
  return {
    level: 'broken',
    title: 'Pod cannot be set up',
    cause: `The node ${patient.pod.spec?.nodeName} cannot make the pod's sandbox: ${quoted(message.replace(/^.*desc = /s, '').replace(/ "[0-9a-f]{64}"/g, ''))}`,
    nextStep:
      "Check the pod's runtime class, sysctls and network annotations. If it has none, show these words to the platform team.",
    evidence: message,
  };
}

function slow(patient: Patient, waitedMs: number): Finding | undefined {
  const { pod, events, isLate } = patient;
  const init = pod.status?.initContainerStatuses?.find(
    ({ state, ready }) => state?.running && !ready,
  );
  if (!isLate && waitedMs < (init ? PATIENCE.start : PATIENCE.slow))
    return undefined;
  const isHeld = Boolean(pod.spec?.schedulingGates?.length);
  const [reason, nextStep] = explainWait(patient, init?.name);
  return {
    level:
      isLate || (waitedMs > PATIENCE.recent && !isHeld) ? 'broken' : 'warning',
    title: 'Slow to start',
    cause: `The pod has been pending for ${formatDuration(waitedMs)}: ${reason}.`,
    nextStep,
    evidence: events.find(
      event => event.type === 'Warning' && event.reason !== 'FailedScheduling',
    )?.message,
    log: init && { container: init.name, previous: false },
  };
}

function explainWait(
  { pod }: Patient,
  init?: string,
): [reason: string, nextStep: string] {
  if (init)
    return [
      `its init container ${init} has not finished`,
      'Read its log, which may say what it waits for.',
    ];
  const gates = (pod.spec?.schedulingGates ?? []).map(({ name }) => name);
  if (gates.length > 0)
    return [
      `it is held by the ${listed('scheduling gate', gates)}`,
      'Check the controller that lifts it, often a queue.',
    ];
  const hooked = containersOf(pod).find(
    ({ lifecycle }) => lifecycle?.postStart,
  );
  if (hooked && pod.spec?.nodeName)
    return [
      `the postStart hook of ${hooked.name} may not have returned`,
      'Make sure that the hook ends, and read the events of the pod.',
    ];
  return [
    pod.spec?.nodeName
      ? `its node ${pod.spec.nodeName} has not started it`
      : 'it has no node',
    'Read its events, which say whether it waits for a node, a volume or an image.',
  ];
}

/** A Job's pod is done only when all its containers are, and a proxy that is not a native sidecar never is. */
export function keptOpen({ pod, now }: Patient): Finding | undefined {
  const statuses = pod.status?.containerStatuses ?? [];
  const done = statuses.find(({ state }) => state?.terminated?.exitCode === 0);
  const running = statuses
    .filter(({ state }) => state?.running)
    .map(({ name }) => name);
  const waitedMs = msSince(done?.state?.terminated?.finishedAt, now);
  if (!done || running.length === 0 || waitedMs < PATIENCE.start)
    return undefined;
  return {
    level: 'warning',
    title: 'Kept from finishing',
    cause: `The container ${done.name} finished ${formatDuration(waitedMs)} ago, and the pod still waits for the ${listed('container', running)}.`,
    nextStep:
      'If that is a sidecar, make it an init container with restartPolicy Always, which is stopped when the work is done.',
  };
}
