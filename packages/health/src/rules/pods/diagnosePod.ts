import { isCustom } from '../../objects/custom';
import { mountedBy } from '../../objects/links';
import { containersOf, statusesOf } from '../../objects/podState';
import type { Finding } from '../Diagnosis';

import { isIssuing } from '../diagnoseCertificate';
import { cannotStart } from './cannotStart';
import { crashed } from './crashed';
import { onLostNode, stopped, terminating } from './disruptions';
import type { Patient, PatientContainer } from './Patient';
import { gated, unready } from './probes';
import { unscheduled } from './unscheduled';
import { keptOpen, waiting } from './waiting';

/** The deepest thing that is wrong with the pod. */
export function diagnosePod(patient: Patient): Finding | undefined {
  const { item, pod, inventory } = patient;
  const phase = pod.status?.phase;
  if (pod.metadata.deletionTimestamp)
    return onLostNode(patient) ?? terminating(patient);
  if (phase === 'Succeeded') return undefined;
  if (
    phase === 'Pending' &&
    mountedBy(item, inventory).some(
      each => isCustom(each, 'Certificate') && isIssuing(each),
    )
  )
    return undefined;
  return (
    stopped(patient) ??
    unscheduled(patient) ??
    onLostNode(patient) ??
    inContainers(patient) ??
    waiting(patient) ??
    keptOpen(patient) ??
    gated(patient)
  );
}

/** A container that is not ready may only be waiting for one that has failed. */
function inContainers(patient: Patient): Finding | undefined {
  const containers = containersIn(patient);
  const findings = [cannotStart, crashed, unready].flatMap(rule =>
    containers.flatMap(container => rule(container) ?? []),
  );
  return findings.find(({ level }) => level === 'broken') ?? findings[0];
}

/** The one that ended first comes first. The sidecars of a pod that is done were stopped, and did not fail. */
function containersIn(patient: Patient): PatientContainer[] {
  const { pod } = patient;
  const specs = containersOf(pod);
  const containers = statusesOf(pod).map((status): PatientContainer => {
    const spec = specs.find(({ name }) => name === status.name);
    const isInit = pod.status?.initContainerStatuses?.includes(status);
    const early = spec?.restartPolicy === 'Always' ? 'sidecar' : 'init';
    return { ...patient, spec, status, role: isInit ? early : 'main' };
  });
  const endOf = ({ status }: PatientContainer) =>
    status.state?.terminated?.finishedAt ?? '';
  const isDone =
    (pod.spec?.restartPolicy ?? 'Always') !== 'Always' &&
    containers.every(
      each => each.role !== 'main' || each.status.state?.terminated,
    );
  return isDone || pod.status?.phase === 'Failed'
    ? containers
        .filter(({ role }) => role !== 'sidecar')
        .sort((a, b) => endOf(a).localeCompare(endOf(b)))
    : containers;
}
