import type { ErrorObject } from 'ajv';
import { closest, distance } from 'fastest-levenshtein';
import type { Finding } from '../Manifest';
import { shapeErrors } from './shapeErrors';

const MAX_FINDINGS = 50;
/** More keys than this are neither searched for a near miss nor listed. */
const MAX_SUGGESTED = 100;
const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  object: 'a map',
  string: 'text',
};

/** Checks `value`, which is found at `field`, against a schema. A key that the schema lacks is a finding. */
export function checkShape(
  schema: object,
  value: unknown,
  field = '',
): Finding[] {
  return shapeErrors(schema, value)
    .slice(0, MAX_FINDINGS)
    .map(error => {
      const { key, message } = explain(error);
      const segments = error.instancePath
        .split('/')
        .slice(1)
        .map(part => part.replaceAll('~1', '/').replaceAll('~0', '~'));
      return {
        field: [field, ...segments, key].filter(Boolean).join('.'),
        message,
      };
    });
}

/** Never quotes the value, which may be a secret. */
function explain({ keyword, params, parentSchema, message }: ErrorObject): {
  key?: string;
  message: string;
} {
  const expected = parentSchema?.['x-expected'];
  if (expected && keyword !== 'required')
    return { message: `must be ${expected}` };
  switch (keyword) {
    case 'additionalProperties':
      return {
        key: params.additionalProperty,
        message: unknownKey(
          params.additionalProperty,
          Object.keys(parentSchema!.properties),
        ),
      };
    case 'required':
      return { key: params.missingProperty, message: 'is required' };
    case 'enum':
      return { message: `must be one of ${params.allowedValues.join(', ')}` };
    case 'type':
      return { message: `must be ${TYPE_NAMES[params.type] ?? params.type}` };
    case 'anyOf':
      return {
        message: `must be ${parentSchema!.anyOf.map((choice: { type: string }) => TYPE_NAMES[choice.type]).join(' or ')}`,
      };
    default:
      return { message: message! };
  }
}

/** Says what was probably meant, or else what would be accepted. */
export function unknownKey(key: string, known: string[]): string {
  if (known.length === 0)
    return 'is not known, and nothing belongs here; remove it';
  if (known.length > MAX_SUGGESTED) return 'is not known; check its spelling';
  const guess = nearMiss(key, known);
  return guess
    ? `is not known; did you mean "${guess}"?`
    : `is not known; use one of ${known.join(', ')}`;
}

/** The one of `known` that `key` is probably a misspelling of. */
export function nearMiss(key: string, known: string[]): string | undefined {
  const start = key.slice(0, 100);
  const guess: string | undefined = closest(start, known);
  return guess &&
    distance(start.toLowerCase(), guess.toLowerCase()) <=
      Math.max(2, guess.length / 3)
    ? guess
    : undefined;
}

/** A finding for each of `keys` that `known` lacks. */
export function checkKeys(
  field: string,
  keys: string[],
  known: Record<string, unknown> = {},
): Finding[] {
  const unknown = keys.filter(key => !Object.hasOwn(known, key));
  const names = unknown.length > 0 ? Object.keys(known) : [];
  return unknown.slice(0, MAX_FINDINGS).map(key => ({
    field,
    message: `${JSON.stringify(key)} ${unknownKey(key, names)}`,
  }));
}
