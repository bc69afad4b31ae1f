import { getAt } from './getAt';

const isContainer = (value: unknown): value is object =>
  typeof value === 'object' && value !== null;

/** Equal as JSON, whatever the order of keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (!isContainer(a) || !isContainer(b)) return false;
  return (
    Array.isArray(a) === Array.isArray(b) &&
    [...new Set([...Object.keys(a), ...Object.keys(b)])].every(key =>
      isSame(getAt(a, [key]), getAt(b, [key])),
    )
  );
}
