import { isMap } from '../isMap';

export type Scalar = string | number | boolean | null;
export type Value = Scalar | Value[] | Values;
export type Values = { [key: string]: Value };

/** A value with the line that it was written on. An alias shares its anchor's nodes, so never change one. */
export type ValueNode =
  | MapNode
  | { type: 'list'; line: number; items: ValueNode[] }
  | { type: 'scalar'; line: number; value: Scalar };

export interface MapNode {
  type: 'map';
  line: number;
  entries: ReadonlyMap<string, ValueNode>;
}

/** A fresh copy as plain JSON. */
export function plainValue(node: ValueNode): Value {
  if (node.type === 'scalar') return node.value;
  if (node.type === 'list') return node.items.map(plainValue);
  return valuesOf(node.entries, plainValue);
}

/** `__proto__` is a key like any other. */
export function valuesOf<T>(
  entries: ReadonlyMap<string, T>,
  convert: (child: T) => Value,
): Values {
  let values: Values = {};
  entries.forEach((child, key) => {
    if (key === '__proto__') values = { ...values, [key]: convert(child) };
    else values[key] = convert(child);
  });
  return values;
}

export function isValues(value: Value | undefined): value is Values {
  return isMap(value);
}

/** `a.b`, with quotes around a key that could be taken for a path. */
export function describePath(path: readonly string[]): string {
  return path
    .map(key => (/^[\w/-]+$/.test(key) ? key : JSON.stringify(key)))
    .join('.');
}

/** Why a text cannot be read, or cannot be a layer. */
export class ValuesError extends Error {
  override readonly name = 'ValuesError';

  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}
