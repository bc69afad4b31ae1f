import { summariseEvent, uidOf } from '@berth/health';
import { digestOf } from './Row';
import type { Look, Track } from './Track';

/** Records the Warning events about the object and its parts that are not in `told`. One that comes again only raises its count. */
export async function recordEvents(
  track: Track,
  { cluster, object, thing, facts, kind, batch }: Look,
  told: WeakSet<object>,
): Promise<void> {
  const events = [...thing.parts]
    .flatMap(part => facts.events.get(uidOf(part)) ?? [])
    .filter(event => event.type === 'Warning' && !told.has(event));
  if (events.length === 0) return;
  // An event may quote a password, also an earlier one that Berth never saw.
  const { hasPasswords } = (await kind?.conceal?.(cluster, object)) ?? {};
  for (const event of events) {
    told.add(event);
    const { reason, message, at, count } = summariseEvent(event);
    const about = event.involvedObject;
    track.tell(batch, {
      id: digestOf(cluster.name, event.metadata.uid),
      type: 'event',
      at: Math.min(Date.now(), Date.parse(at) || Infinity),
      count: Math.min(Math.max(1, count), 1e8),
      content: {
        summary: `${reason} on ${about.kind} ${about.name}${hasPasswords ? '' : `: ${message}`}`,
      },
    });
  }
}
