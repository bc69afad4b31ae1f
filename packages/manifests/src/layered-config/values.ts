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

/** A fresh copy as plain JSON. `Object.fromEntries` makes `__proto__` a key like any other. */
export function plainValue(node: ValueNode): Value {
  if (node.type === 'scalar') return node.value;
  if (node.type === 'list') return node.items.map(plainValue);
  return Object.fromEntries(
    Array.from(node.entries, ([key, child]) => [key, plainValue(child)]),
  );
}

export function isValues(value: Value | undefined): value is Values {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `a.b`, with quotes around a key that could be taken for a path. */
export function describePath(path: readonly string[]): string {
  return path
    .map(key => (/^[\w/-]+$/.test(key) ? key : JSON.stringify(key)))
    .join('.');
}

/** Why a text cannot be a layer. */
export class ValuesError extends Error {
  override readonly name = 'ValuesError';

  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}
