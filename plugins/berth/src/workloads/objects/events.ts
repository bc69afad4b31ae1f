import type { IEvent } from 'kubernetes-models/v1';

/** The two event APIs keep the time in different fields. */
export function lastSeen(event: IEvent): string | undefined {
  return (
    event.series?.lastObservedTime ??
    event.lastTimestamp ??
    event.eventTime ??
    event.metadata.creationTimestamp
  );
}

export function newestFirst(events: IEvent[]): IEvent[] {
  const timeOf = (event: IEvent) => Date.parse(lastSeen(event) ?? '') || 0;
  return [...events].sort((a, b) => timeOf(b) - timeOf(a));
}
