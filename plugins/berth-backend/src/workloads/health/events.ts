import type { Live } from '@berth/kube';
import type { IEvent } from 'kubernetes-models/v1';

export const EVENT = { apiVersion: 'v1', kind: 'Event' };

/** A claim says why it waits in ordinary events. */
export const EVENT_SELECTORS = [
  'type=Warning',
  'type!=Warning,involvedObject.kind=PersistentVolumeClaim',
];

const MAX_TEXT = 1_024;

// A slice would keep the whole text alive.
const cut = (text?: string) => structuredClone(text?.slice(0, MAX_TEXT));

/** Anyone in a namespace can write events of any size and number. */
export const EVENT_SAMPLE = {
  perNamespace: 500,
  shrink(event: Live): Live {
    const { name, namespace, uid, resourceVersion, creationTimestamp } =
      event.metadata;
    const {
      type,
      reason,
      message,
      involvedObject: about,
      count,
      series,
      eventTime,
      firstTimestamp,
      lastTimestamp,
    } = event as Live & Partial<IEvent>;
    const kept = {
      ...EVENT,
      metadata: { name, namespace, uid, resourceVersion, creationTimestamp },
      involvedObject: {
        kind: cut(about?.kind),
        name: cut(about?.name),
        uid: cut(about?.uid),
        fieldPath: cut(about?.fieldPath),
      },
      type: cut(type),
      reason: cut(reason),
      message: cut(message),
      count,
      series,
      eventTime,
      firstTimestamp,
      lastTimestamp,
    };
    return kept;
  },
};
