import type { KubeClient, KubeObject } from '@berth/kube';
import { summariseEvent } from '@berth/health';
import type { OperatorAppEvent } from '@berth/plugin-berth-common';
import type { IEvent } from 'kubernetes-models/v1';

const MAX_EVENTS = 100;

export interface Subject {
  kind: string;
  name: string;
  namespace?: string;
  /** Leaves out the events of an earlier namesake. */
  uid?: string;
}

export function eventSelector({ kind, name }: Subject): string {
  return `involvedObject.kind=${kind},involvedObject.name=${name.replace(/[\\,=]/g, '\\$&')}`;
}

/** The latest ones, oldest first. */
export async function eventsOf(
  client: KubeClient,
  subject: Subject,
): Promise<OperatorAppEvent[]> {
  const { items } = await client.list<KubeObject & IEvent>(
    { apiVersion: 'v1', kind: 'Event' },
    // The events of a cluster-scoped object are kept in `default`.
    {
      namespace: subject.namespace ?? 'default',
      fieldSelector: eventSelector(subject),
    },
  );
  return items
    .filter(
      ({ involvedObject: { uid } }) =>
        !uid || !subject.uid || uid === subject.uid,
    )
    .map(summariseEvent)
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .slice(-MAX_EVENTS);
}
