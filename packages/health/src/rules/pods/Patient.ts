import type {
  IContainer,
  IContainerStatus,
  IEvent,
} from 'kubernetes-models/v1';
import type { Item, Pod } from '../../objects/types';
import type { Facts } from '../Diagnosis';

/** A pod that is being diagnosed. */
export interface Patient extends Omit<Facts, 'events'> {
  item: Item<'pods'>;
  pod: Pod;
  /** Its own, or else a sibling's. Newest first, and possibly none. */
  events: IEvent[];
  /** Its Deployment has passed its deadline, so nothing is merely slow any more. */
  isLate: boolean;
}

export interface PatientContainer extends Patient {
  spec?: IContainer;
  status: IContainerStatus;
  /** An init container that runs beside the others is a sidecar. */
  role: 'main' | 'init' | 'sidecar';
}

export function eventOf({ events }: Patient, reason: string) {
  return events.find(event => event.reason === reason);
}

export function containerEventOf(
  { status, events }: PatientContainer,
  reason: string,
  messageStart = '',
) {
  return events.find(
    event =>
      event.reason === reason &&
      (event.message ?? '').startsWith(messageStart) &&
      (event.involvedObject.fieldPath?.endsWith(`{${status.name}}`) ?? true),
  );
}
