import {
  alternativesOf,
  hasShape,
  SHAPE_NAMES,
  takenBy,
} from './alternativesOf';
import { childOf, type FieldNode } from './FieldNode';
import type { Placed } from './placeFinding';
import { shapeOf, type Schema } from './Schema';
import { getAt, isMap, isUnset } from './values';

/**
 * What the server is sure to refuse: a missing field, a wrong type, a value out
 * of range. It walks the value and not the schema, and quotes no text.
 */
export function checkValue(node: FieldNode, value: unknown): Placed[] {
  const { schema, path } = node;
  if (isUnset(value)) {
    if (!node.required || schema.default !== undefined) return [];
    return shapeOf(schema) === 'object'
      ? checkValue(node, {})
      : [{ path, message: 'is required' }];
  }
  const alternatives = alternativesOf(schema);
  const taken = takenBy(alternatives, value);
  if (taken) return checkValue({ ...node, schema: taken.schema }, value);
  const message = choiceFault(schema, value) ?? faultOf(schema, value);
  if (message) return [{ path, message }];
  if (shapeOf(schema) === 'any') return [];
  return keysOf(schema, value).flatMap(key =>
    checkValue(childOf(node, key), getAt(value, [key])),
  );
}

/** Adds the required objects that have nothing in them, since the form has no field to make them with. */
export function withRequiredObjects(node: FieldNode, value: unknown): unknown {
  if (Array.isArray(value))
    return value.map((item, at) =>
      withRequiredObjects(childOf(node, at), item),
    );
  if (shapeOf(node.schema) !== 'object') return value;
  const isOwed =
    value === undefined && node.required && node.schema.default === undefined;
  const map = isOwed ? {} : value;
  if (!isMap(map)) return value;
  return Object.fromEntries(
    keysOf(node.schema, map)
      .map(key => [
        key,
        withRequiredObjects(childOf(node, key), getAt(map, [key])),
      ])
      .filter(([, child]) => child !== undefined),
  );
}

function keysOf(schema: Schema, value: unknown): (string | number)[] {
  if (Array.isArray(value)) return [...value.keys()];
  return isMap(value)
    ? [...new Set([...Object.keys(value), ...(schema.required ?? [])])]
    : [];
}

function choiceFault(schema: Schema, value: unknown): string | undefined {
  const alternatives = alternativesOf(schema);
  if (alternatives.length === 0) return undefined;
  if (alternatives[0].keys.length === 0)
    return `must be ${alternatives.map(each => SHAPE_NAMES[shapeOf(each.schema)]).join(' or ')}`;
  if (alternatives.some(({ fixed }) => Object.keys(fixed).length))
    return undefined;
  const met = alternatives.filter(({ keys }) =>
    keys.every(key => !isUnset(getAt(value, [key]))),
  );
  const names = (list: typeof met) =>
    list.map(({ keys }) => keys.join(' and ')).join(', ');
  if (met.length > 1) return `takes only one of ${names(met)}`;
  // Another branch, such as a `not`, may admit a value that has none of them.
  return met.length === 0 && alternatives.length === schema.oneOf?.length
    ? `needs one of ${names(alternatives)}`
    : undefined;
}

function faultOf(schema: Schema, value: unknown): string | undefined {
  const shape = shapeOf(schema);
  if (!hasShape(value, shape))
    return `must be ${SHAPE_NAMES[shape]}${remedyFor(shape, value)}`;
  if (schema.enum && typeof value !== 'object' && !schema.enum.includes(value))
    return `must be one of ${schema.enum.join(', ')}`;
  if (typeof value !== 'number') return undefined;
  if (value < (schema.minimum ?? -Infinity))
    return `must be at least ${schema.minimum}`;
  return value > (schema.maximum ?? Infinity)
    ? `must be at most ${schema.maximum}`
    : undefined;
}

function remedyFor(shape: string, value: unknown): string {
  if (typeof value === 'object') return '';
  if (shape === 'string' || shape === 'int-or-string')
    return '; in YAML, put quotes around it';
  if (typeof value !== 'string' || !['integer', 'number'].includes(shape))
    return '';
  if (/^0[0-7]{1,9}$/.test(value))
    return `; write ${Number(value)}, or ${parseInt(value, 8)} if ${value} is octal`;
  if (shape === 'number' && /^-?\d{1,9},(\d{1,2}|\d{4,9})$/.test(value))
    return `; did you mean ${value.replace(',', '.')}?`;
  return /^-?\d{1,15}$/.test(value) ? '; in YAML, write it without quotes' : '';
}
