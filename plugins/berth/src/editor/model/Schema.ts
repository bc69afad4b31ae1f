import { getAt, isMap } from './values';

/** What the editor reads of a CRD's `openAPIV3Schema`. Other keywords are left to the server. */
export interface Schema {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  format?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
}

export type Shape =
  | 'object'
  | 'array'
  | 'string'
  | 'integer'
  | 'number'
  | 'boolean'
  | 'int-or-string'
  | 'any';

const TYPES = ['object', 'array', 'string', 'integer', 'number', 'boolean'];

export function shapeOf(schema: Schema): Shape {
  const choices = (schema.anyOf ?? schema.oneOf)?.map(({ type }) => type);
  if (
    schema['x-kubernetes-int-or-string'] ||
    schema.format === 'int-or-string' ||
    choices?.sort().join() === 'integer,string'
  )
    return 'int-or-string';
  if (schema.type && TYPES.includes(schema.type)) return schema.type as Shape;
  if (schema.properties || schema.additionalProperties) return 'object';
  return schema.items ? 'array' : 'any';
}

/** A schema that asks for what both ask for. */
export function merged(base: Schema, extra: Schema): Schema {
  const shared = Object.entries(extra.properties ?? {}).map(([key, schema]) => [
    key,
    merged(propertyOf(base, key) ?? {}, schema ?? {}),
  ]);
  return {
    ...base,
    ...extra,
    required: [...(base.required ?? []), ...(extra.required ?? [])],
    properties:
      shared.length > 0
        ? { ...base.properties, ...Object.fromEntries(shared) }
        : base.properties,
  };
}

/** With `allOf` folded in. */
export function flattened({ allOf = [], ...schema }: Schema): Schema {
  return allOf.map(flattened).reduce(merged, schema);
}

export function propertyOf(schema: Schema, key: string): Schema | undefined {
  return getAt(schema.properties, [key]) as Schema | undefined;
}

/** The schema of an object's undeclared keys, if it takes any. */
export function restOf(schema: Schema): Schema | undefined {
  if (isMap(schema.additionalProperties)) return schema.additionalProperties;
  if (schema.additionalProperties === false) return undefined;
  return schema.additionalProperties ||
    schema['x-kubernetes-preserve-unknown-fields'] ||
    Object.keys(schema.properties ?? {}).length === 0
    ? {}
    : undefined;
}
