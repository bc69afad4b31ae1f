import { getAt, isMap, isSame, textAt } from '@berth/manifests';

/** A resource that is being edited. After a paste, any part of it may have any shape. */
export type Draft = Record<string, unknown>;

/** Keys of maps and indexes of lists, from the root. */
export type Path = (string | number)[];

export { getAt, isMap, isSame, textAt };

export function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

export function isUnset(value: unknown): value is null | undefined {
  return value === undefined || value === null;
}

export function isEmpty(value: unknown): boolean {
  return isContainer(value) && Object.keys(value).length === 0;
}

/**
 * A copy with `value` under the keys of `path`. Missing maps are made on the
 * way. `undefined` removes the key, and leaves the maps that hold it.
 */
export function setAt(root: unknown, path: string[], value: unknown): Draft {
  const map = isMap(root) ? root : {};
  if (value === undefined && getAt(map, path) === undefined) return map;
  const [key, ...rest] = path;
  const child = rest.length ? setAt(getAt(map, [key]), rest, value) : value;
  return child === undefined
    ? Object.fromEntries(Object.entries(map).filter(([name]) => name !== key))
    : { ...map, [key]: child };
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => key === path[index]);
}
