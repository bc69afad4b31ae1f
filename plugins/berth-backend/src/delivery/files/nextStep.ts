import { getAt, isMap, isSame } from '@berth/manifests';

/** One small edit, of the entry `at` in the map or list that `path` leads to. */
export interface Step {
  type: 'add' | 'replace' | 'remove';
  path: (string | number)[];
  at: string | number;
  value?: unknown;
}

const hasEntries = (value: unknown) => Object.keys(value as object).length > 0;

/** The first edit on the way from one map to another. Additions come first, so that no step empties a map or a list. */
export function nextStep(
  now: object,
  wanted: object,
  path: Step['path'] = [],
): Step | undefined {
  if (Array.isArray(now)) return nextInList(now, wanted as unknown[], path);
  for (const [at, value] of Object.entries(wanted)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(now, at)) return { type: 'add', path, at, value };
    if (!isSame(getAt(now, [at]), value))
      return inside(getAt(now, [at]), value, path, at);
  }
  const at = Object.keys(now).find(key => getAt(wanted, [key]) === undefined);
  return at === undefined ? undefined : { type: 'remove', path, at };
}

function inside(
  now: unknown,
  value: unknown,
  path: Step['path'],
  at: Step['at'],
) {
  const pair = [now, value];
  return (pair.every(isMap) || pair.every(Array.isArray)) &&
    pair.every(hasEntries)
    ? nextStep(now as object, value as object, [...path, at])
    : ({ type: 'replace', path, at, value } as const);
}

function nextInList(
  now: unknown[],
  wanted: unknown[],
  path: Step['path'],
): Step | undefined {
  const at = wanted.findIndex((item, place) => !isSame(item, now[place]));
  if (at < 0)
    return now.length > wanted.length
      ? { type: 'remove', path, at: wanted.length }
      : undefined;
  const [item, value] = [now[at], wanted[at]];
  if (at === now.length) return { type: 'add', path, at, value };
  const stays = wanted.slice(at).some(each => isAlike(each, item));
  const comes = now.slice(at).some(each => isAlike(each, value));
  if (isAlike(item, value) || !(stays || comes || nameOf(item)))
    return inside(item, value, path, at);
  return comes && !stays
    ? { type: 'remove', path, at }
    : { type: 'add', path, at, value };
}

function nameOf(item: unknown): unknown {
  return isMap(item) ? item.name : undefined;
}

function isAlike(a: unknown, b: unknown): boolean {
  return nameOf(a) ? nameOf(a) === nameOf(b) : isSame(a, b);
}
