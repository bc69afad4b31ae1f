import { isDeepStrictEqual } from 'node:util';
import { isMap } from '@berth/manifests';

export interface Difference {
  path: string[];
  before: unknown;
  after: unknown;
}

const MAX_DEPTH = 12;
const MAX_TOLD = 5;
const MAX_LENGTH = 120;

/** Where two specs differ. The items of a list are matched by their names, if all have one. */
export function differences(
  before: unknown,
  after: unknown,
  path: string[] = [],
): Difference[] {
  if (isDeepStrictEqual(before, after)) return [];
  const [old, next] = [membersOf(before), membersOf(after)];
  const inner =
    old && next && path.length < MAX_DEPTH
      ? [...new Set([...old.keys(), ...next.keys()])].flatMap(key =>
          differences(old.get(key), next.get(key), [...path, key]),
        )
      : [];
  return inner.length > 0 ? inner : [{ path, before, after }];
}

/** What `value` has at the path of a difference. */
export function valueAt(value: unknown, path: string[]): unknown {
  return path.reduce((inner, key) => membersOf(inner)?.get(key), value);
}

function membersOf(value: unknown): Map<string, unknown> | undefined {
  if (isMap(value)) return new Map(Object.entries(value));
  return Array.isArray(value) &&
    value.every(item => typeof item?.name === 'string')
    ? new Map(value.map(item => [item.name, item]))
    : undefined;
}

const isImage = ({ path }: Difference) => path.at(-1) === 'image';

/** Each can follow "when". An image comes first, as the likeliest cause of a fault. */
export function inWords(found: Difference[]): string[] {
  return found
    .toSorted((a, b) => Number(isImage(b)) - Number(isImage(a)))
    .map(describe);
}

/** The first few, and how many more there are. */
export function firstOf(changes: string[]): string[] {
  const more = changes.length - MAX_TOLD;
  return more > 0 ? [...changes.slice(0, MAX_TOLD), `${more} more`] : changes;
}

function describe(difference: Difference): string {
  const what = cut(difference.path.join('.')) || 'the spec';
  const [from, to] = [difference.before, difference.after].map(value =>
    value === undefined || typeof value === 'object'
      ? undefined
      : String(value) || '""',
  );
  if (difference.after === undefined) return `${what} was removed`;
  if (difference.before === undefined)
    return to ? `${what} was set to ${cut(to)}` : `${what} was added`;
  if (!from || !to) return `${what} changed`;
  if (!isImage(difference))
    return `${what} went from ${cut(from)} to ${cut(to)}`;
  const [was, is] = [from, to].map(image => /^(.+):([\w.-]+)$/.exec(image));
  const [a, b] = was && was[1] === is?.[1] ? [was[2], is[2]] : [from, to];
  return `the image went from ${cut(a)} to ${cut(b)}`;
}

function cut(text: string): string {
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
}
