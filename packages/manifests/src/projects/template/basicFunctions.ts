import { printf } from './printf';
import {
  asInt,
  asList,
  asText,
  isTrue,
  show,
  TextDict,
  type TemplateFunction,
  type Value,
} from './values';

function equal(a: Value, b: Value): boolean {
  if (a === undefined || a === null || b === undefined || b === null)
    return (a ?? null) === (b ?? null);
  if (typeof a !== typeof b || typeof a === 'object')
    throw new Error('the values are of types that cannot be compared');
  return a === b;
}

function less(a: Value, b: Value): boolean {
  if (typeof a === 'number' && typeof b === 'number') return a < b;
  if (typeof a === 'string' && typeof b === 'string') return a < b;
  throw new Error('two numbers or two texts are needed');
}

function itemOf(container: Value, key: Value): Value {
  if (container === undefined) return undefined;
  if (container instanceof TextDict) return container.get(asText(key)) ?? '';
  if (container instanceof Map) return container.get(asText(key));
  const list = asList(container);
  if (typeof key === 'number' && key in list) return list[key];
  throw new Error('the index is out of range');
}

function divisor(value: Value): number {
  if (asInt(value) === 0) throw new Error('division by zero');
  return asInt(value);
}

/** Go's own functions, and Sprig's for defaults and whole numbers. */
export const basicFunctions: Record<string, TemplateFunction> = {
  // The executor stops evaluating at the argument that decides.
  and: (first, ...rest) => [first, ...rest].at(-1),
  or: (first, ...rest) => [first, ...rest].at(-1),
  not: value => !isTrue(value),
  eq: (a, b, ...more) => [b, ...more].some(other => equal(a, other)),
  ne: (a, b) => !equal(a, b),
  lt: less,
  le: (a, b) => !less(b, a),
  gt: (a, b) => less(b, a),
  ge: (a, b) => !less(a, b),
  len(value) {
    if (typeof value === 'string')
      return new TextEncoder().encode(value).length;
    return value instanceof Map ? value.size : asList(value).length;
  },
  index: (container, ...keys) => keys.reduce(itemOf, container),
  slice: (value, ...bounds) =>
    (typeof value === 'string' ? value : asList(value)).slice(
      ...bounds.map(asInt),
    ),
  print: (...values) =>
    values
      .map((value, at) =>
        at > 0 &&
        typeof value !== 'string' &&
        typeof values[at - 1] !== 'string'
          ? ` ${show(value)}`
          : show(value),
      )
      .join(''),
  println: (...values) => `${values.map(show).join(' ')}\n`,
  printf: (format, ...values) => printf(asText(format), values),

  default: (fallback, ...[value]) => (isTrue(value) ? value : fallback),
  empty: value => !isTrue(value),
  coalesce: (...values) => values.find(isTrue),
  all: (...values) => values.every(isTrue),
  any: (...values) => values.some(isTrue),
  ternary: (yes, no, condition) => (isTrue(condition) ? yes : no),
  fail(message) {
    throw new Error(asText(message));
  },

  int: asInt,
  int64: asInt,
  toInt: asInt,
  atoi: asInt,
  toBool: value => /^(1|t|true)$/i.test(asText(value)),
  floor: value => Math.floor(Number(asText(value))),
  ceil: value => Math.ceil(Number(asText(value))),
  add: (...values) => values.map(asInt).reduce((a, b) => a + b, 0),
  add1: value => asInt(value) + 1,
  sub: (a, b) => asInt(a) - asInt(b),
  mul: (...values) => values.map(asInt).reduce((a, b) => a * b, 1),
  div: (a, b) => Math.trunc(asInt(a) / divisor(b)),
  mod: (a, b) => asInt(a) % divisor(b),
  max: (first, ...rest) => Math.max(...[first, ...rest].map(asInt)),
  min: (first, ...rest) => Math.min(...[first, ...rest].map(asInt)),
};
