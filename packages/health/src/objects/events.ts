import { lastSeen } from '@berth/manifests';
import type { IEvent } from 'kubernetes-models/v1';

export function newestFirst(events: IEvent[]): IEvent[] {
  const timeOf = (event: IEvent) => Date.parse(lastSeen(event) ?? '') || 0;
  return [...events].sort((a, b) => timeOf(b) - timeOf(a));
}
