import type { Finding } from './Manifest';

/** Checking and rendering run on the event loop, and take a few microseconds for each. */
const MAX_VALUES = 20_000;

/** Refuses a value with too many fields and list items, at all its depths. It stops counting at the limit. */
export function checkSize(
  field: string,
  value: unknown,
  most = MAX_VALUES,
): Finding[] {
  const found = [value];
  for (const each of found) {
    if (typeof each !== 'object' || each === null) continue;
    const keys = Array.isArray(each) ? each : Object.keys(each);
    if (found.length + keys.length > most + 1) {
      const message = `has more than ${most.toLocaleString('en')} fields and list items in all; make it smaller`;
      return [{ field, message }];
    }
    for (const child of Object.values(each)) found.push(child);
  }
  return [];
}
