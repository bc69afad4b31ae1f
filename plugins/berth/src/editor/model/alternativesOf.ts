import { inWords } from './FieldNode';
import { flattened, merged, shapeOf, type Schema, type Shape } from './Schema';
import { getAt, isMap, isUnset, type Draft } from './values';

/** One branch of a `oneOf`. */
export interface Alternative {
  label: string;
  /** The whole schema of a value that takes this branch. */
  schema: Schema;
  /** The keys that only other branches have. */
  foreign: string[];
  /** The keys that the branch requires. */
  keys: string[];
  /** The values that name the branch, such as `type: s3`. */
  fixed: Draft;
}

export const SHAPE_NAMES: Record<Shape, string> = {
  object: 'a map',
  array: 'a list',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  'int-or-string': 'a whole number or text',
  any: 'anything',
};

export function hasShape(value: unknown, shape: Shape): boolean {
  switch (shape) {
    case 'any':
      return true;
    case 'object':
      return isMap(value);
    case 'array':
      return Array.isArray(value);
    case 'integer':
      return Number.isInteger(value);
    case 'number':
      return Number.isFinite(value);
    case 'int-or-string':
      return typeof value === 'string' || Number.isInteger(value);
    default:
      return typeof value === shape;
  }
}

/** The branches between which a user must choose: those that differ in type, or in the keys that they require. */
export function alternativesOf(schema: Schema): Alternative[] {
  const { oneOf, anyOf, ...base } = schema;
  const branches = (oneOf ?? anyOf ?? []).map(flattened);
  if (shapeOf(schema) === 'int-or-string') return [];
  if (
    !base.type &&
    new Set(branches.map(shapeOf)).size > 1 &&
    branches.every(b => b.type)
  ) {
    return branches.map(branch => ({
      label: branch.title ?? inWords(SHAPE_NAMES[shapeOf(branch)]),
      schema: merged(base, branch),
      foreign: [],
      keys: [],
      fixed: {},
    }));
  }
  const named = branches.filter(branch => branch.required?.length);
  if (!oneOf || named.length < 2) return [];
  return named.map(branch => {
    const keys = branch.required!;
    const fixed = Object.entries(branch.properties ?? {}).flatMap(
      ([key, { enum: values }]) =>
        values?.length === 1 ? [[key, values[0]] as const] : [],
    );
    const words = fixed.length ? fixed.map(([, value]) => `${value}`) : keys;
    return {
      label: branch.title ?? words.map(inWords).join(' and '),
      schema: merged({ type: 'object', ...base }, branch),
      foreign: named
        .flatMap(other => other.required!)
        .filter(
          key =>
            !keys.includes(key) &&
            !base.required?.includes(key) &&
            !getAt(branch.properties, [key]),
        ),
      keys,
      fixed: Object.fromEntries(fixed),
    };
  });
}

/** Whether `value` may be on its way to this branch. */
export function allows(alternative: Alternative, value: unknown): boolean {
  const { schema, foreign, fixed } = alternative;
  return (
    isUnset(value) ||
    (hasShape(value, shapeOf(schema)) &&
      foreign.every(key => isUnset(getAt(value, [key]))) &&
      Object.entries(fixed).every(([key, is]) => getAt(value, [key]) === is))
  );
}

/** The branch that `value` has taken, if that can be told. */
export function takenBy(
  alternatives: Alternative[],
  value: unknown,
): Alternative | undefined {
  if (isUnset(value)) return undefined;
  const possible = alternatives.filter(each => allows(each, value));
  const has = (key: string) => !isUnset(getAt(value, [key]));
  return (
    possible.find(({ keys }) => keys.every(has)) ??
    (possible.length === 1 ? possible[0] : undefined)
  );
}
