import { conditionOf } from '../../objects/podState';
import { formatDuration, listed, msSince, quoted } from '../../wording';
import type { Finding, Words } from '../Diagnosis';
import { PATIENCE } from '../patience';
import { eventOf, type Patient } from './Patient';
import { closedGatesOf } from './probes';

/** Only the node controller calls a pod unready whose containers are ready, and only a silent kubelet lets that stand. */
export function onLostNode(patient: Patient): Finding | undefined {
  const { pod, now } = patient;
  const { spec, status = {} } = pod;
  if (!spec?.nodeName || /^(Succeeded|Failed)$/.test(status.phase ?? ''))
    return undefined;
  const ready = conditionOf(pod, 'Ready');
  const event = eventOf(patient, 'NodeNotReady');
  const isOverruled =
    ready?.status === 'False' &&
    conditionOf(pod, 'ContainersReady')?.status === 'True' &&
    closedGatesOf(patient).length === 0 &&
    (event || msSince(ready.lastTransitionTime, now) > PATIENCE.apply);
  const placedAt =
    conditionOf(pod, 'PodScheduled')?.lastTransitionTime ??
    pod.metadata.creationTimestamp;
  const isUnheard =
    !ready && !status.startTime && msSince(placedAt, now) > PATIENCE.start;
  if (!isOverruled && !isUnheard && status.phase !== 'Unknown')
    return undefined;
  return {
    level: pod.metadata.deletionTimestamp ? levelOfLeftover(patient) : 'broken',
    title: 'Node is lost',
    cause: isUnheard
      ? `The node ${spec.nodeName} has not taken up the pod: it is down, or does not exist.`
      : `The node ${spec.nodeName} has stopped reporting, so the pod on it gets no traffic.`,
    nextStep:
      "Tell the platform team. A Deployment's pods move by themselves after about 5 minutes; a StatefulSet's only once the node is back or removed.",
    evidence: event?.message,
  };
}

/** These start another pod without waiting for the old one to go. */
function levelOfLeftover({ item, inventory }: Patient): Finding['level'] {
  const workload = inventory.workloadOf(item);
  const isReplaced =
    workload?.type === 'deployments'
      ? workload.object.spec?.strategy?.type !== 'Recreate'
      : /^(replicasets|jobs|cronjobs)$/.test(workload?.type ?? '');
  return isReplaced ? 'warning' : 'broken';
}

/** The time of deletion is the end of the grace period. */
export function terminating(patient: Patient): Finding | undefined {
  const { metadata, spec } = patient.pod;
  const { name, finalizers = [] } = metadata;
  const lateMs = msSince(metadata.deletionTimestamp, patient.now);
  if (lateMs < PATIENCE.retry) return failedPreStop(patient);
  const late = `The pod ${name} should have gone ${formatDuration(lateMs)} ago`;
  return {
    level: levelOfLeftover(patient),
    title: 'Stuck terminating',
    ...(finalizers.length > 0
      ? {
          cause: `${late}, but is held by the ${listed('finalizer', finalizers)}.`,
          nextStep:
            'Check the controller that the finalizer belongs to. If that is gone for good, remove the finalizer from the pod.',
        }
      : {
          cause: `${late}, but its node ${spec?.nodeName} has not confirmed that it stopped.`,
          nextStep:
            'Ask the platform team to look at the node. Force the deletion only once it is certain that the pod no longer runs.',
        }),
    evidence: eventOf(patient, 'FailedKillPod')?.message,
  };
}

function failedPreStop(patient: Patient): Finding | undefined {
  const event = eventOf(patient, 'FailedPreStopHook');
  return (
    event && {
      level: 'warning',
      title: 'Failing preStop hook',
      cause: `The preStop hook of the pod ${patient.pod.metadata.name} failed, so it may have stopped with work in hand.`,
      nextStep: 'Check that the image has the program that the hook runs.',
      evidence: event.message,
    }
  );
}

/** A pod that the cluster ended, whatever its containers then exited with. */
export function stopped({ pod }: Patient): Finding | undefined {
  const { status, spec } = pod;
  if (status?.phase !== 'Failed') return undefined;
  const disruption = conditionOf(pod, 'DisruptionTarget');
  const { reason, message = '' } =
    !status.reason && disruption?.status === 'True' ? disruption : status;
  if (!reason) return undefined;
  const words = message ? `: ${quoted(message)}` : ` (${reason}).`;
  const explain = (): Words => {
    if (reason === 'DeadlineExceeded')
      return {
        title: 'Out of time',
        cause: `The pod was ended at its deadline of ${spec?.activeDeadlineSeconds} s.`,
        nextStep:
          'Raise activeDeadlineSeconds, or find out what takes so long.',
      };
    if (message.startsWith('Pod was rejected'))
      return {
        title: 'Refused by its node',
        cause: `The node ${spec?.nodeName} refused the pod${words}`,
        nextStep:
          'Correct what the node names, and leave the choice of node to the scheduler.',
      };
    if (reason === 'Evicted')
      return {
        title: 'Pod was evicted',
        cause: `The node ${spec?.nodeName} evicted the pod${words}`,
        nextStep: /exceed\w* .*limit/.test(message)
          ? 'Write less there, or raise that limit.'
          : 'Request as much as it really uses, since pods above their requests go first, and tell the platform team that the node ran short.',
      };
    return {
      title: 'Pod was stopped',
      cause: `The cluster ended the pod${words}`,
      nextStep:
        'Run it again. If this keeps happening, tell the platform team.',
    };
  };
  return { level: 'broken', ...explain(), evidence: message || undefined };
}
