import type { IEvent } from 'kubernetes-models/v1';

export function newestFirst(events: IEvent[]): IEvent[] {
  const timeOf = (event: IEvent) => Date.parse(lastSeen(event) ?? '') || 0;
  return [...events].sort((a, b) => timeOf(b) - timeOf(a));
}

/** The two event APIs keep the time in different fields. */
export function lastSeen(event: IEvent): string | undefined {
  return (
    event.series?.lastObservedTime ??
    event.lastTimestamp ??
    event.eventTime ??
    event.metadata.creationTimestamp
  );
}

export function summariseEvent(event: IEvent) {
  return {
    name: event.metadata.name!,
    warning: event.type === 'Warning',
    reason: event.reason ?? '',
    message: event.message ?? '',
    at: lastSeen(event)!,
    count: event.series?.count ?? event.count ?? 1,
  };
}
