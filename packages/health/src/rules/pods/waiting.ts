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
  if (waitedMs < PATIENCE.slow) return undefined;
  const { pod, events } = patient;
  const init = pod.status?.initContainerStatuses?.find(
    ({ state, ready }) => state?.running && !ready,
  );
  const gates = (pod.spec?.schedulingGates ?? []).map(({ name }) => name);
  const hooked = containersOf(pod).find(
    ({ lifecycle }) => lifecycle?.postStart,
  );
  const [reason, nextStep] = (init && [
    `its init container ${init.name} has not finished`,
    'Read its log, which may say what it waits for.',
  ]) ||
    (gates.length > 0 && [
      `it is held by the ${listed('scheduling gate', gates)}`,
      'Check the controller that lifts it, often a queue.',
    ]) ||
    (hooked && [
      `the postStart hook of ${hooked.name} may not have returned`,
      'Make sure that the hook ends, and read the events of the pod.',
    ]) || [
      'it has not said why',
      'Read its events, which say whether it waits for a node, a volume or an image.',
    ];
  return {
    level:
      waitedMs < PATIENCE.recent || gates.length > 0 ? 'warning' : 'broken',
    title: 'Slow to start',
    cause: `The pod has been pending for ${formatDuration(waitedMs)}: ${reason}.`,
    nextStep,
    evidence: events.find(
      event => event.type === 'Warning' && event.reason !== 'FailedScheduling',
    )?.message,
    log: init && { container: init.name, previous: false },
  };
}
