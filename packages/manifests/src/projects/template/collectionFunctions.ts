import { chunksOf } from '../../core/chunksOf';
import {
  asDict,
  asInt,
  asList,
  asText,
  checkSize,
  fromJson,
  GoStruct,
  isTrue,
  sortedEntries,
  toJson,
  type Dict,
  type TemplateFunction,
  type Value,
} from './values';

const identityOf = (value: Value) => JSON.stringify(toJson(value));

function flatten(list: Value, depth: number): Value[] {
  return asList(list).flatMap(item =>
    Array.isArray(item) && depth !== 0 ? flatten(item, depth - 1) : [item],
  );
}

function select(dict: Value, keys: Value[], listed: boolean): Dict {
  const named = new Set(keys.map(asText));
  return new Map(
    [...asDict(dict)].filter(([key]) => named.has(key) === listed),
  );
}

function mergeInto(target: Dict, sources: Value[], overwrite: boolean): Dict {
  for (const [key, value] of sources.flatMap(source => [...asDict(source)])) {
    const present = target.get(key);
    if (present instanceof Map && value instanceof Map)
      mergeInto(present, [value], overwrite);
    else if (overwrite || !isTrue(present)) target.set(key, value);
  }
  return target;
}

/** Sprig's list and map functions. As there, `set`, `unset` and the merges change their first argument. */
export const collectionFunctions: Record<string, TemplateFunction> = {
  list: (...items) => items,
  first: list => asList(list)[0],
  last: list => asList(list).at(-1),
  rest: list => asList(list).slice(1),
  initial: list => asList(list).slice(0, -1),
  append: (list, item) => [...asList(list), item],
  prepend: (list, item) => [item, ...asList(list)],
  concat: (...lists) => lists.flatMap(asList),
  reverse: list => asList(list).toReversed(),
  uniq: list => [
    ...new Map(asList(list).map(item => [identityOf(item), item])).values(),
  ],
  compact: list => asList(list).filter(isTrue),
  has: (item, list) => asList(list).map(identityOf).includes(identityOf(item)),
  without(list, ...items) {
    const unwanted = new Set(items.map(identityOf));
    return asList(list).filter(item => !unwanted.has(identityOf(item)));
  },
  sortAlpha: list => asList(list).map(asText).sort(),
  toStrings: list => asList(list).map(asText),
  until(count) {
    checkSize(asInt(count));
    return Array.from({ length: asInt(count) }, (_, index) => index);
  },
  untilStep(from, to, by) {
    const [start, stop, step] = [from, to, by].map(asInt);
    const length = step ? Math.max(0, Math.ceil((stop - start) / step)) : 0;
    checkSize(length);
    return Array.from({ length }, (_, index) => start + index * step);
  },
  chunk(size, list) {
    const [items, each] = [asList(list), asInt(size)];
    if (each < 1) throw new Error('a size of at least 1 is needed');
    return chunksOf(items, each);
  },
  flatten: list => flatten(list, -1),
  flattenDepth: (depth, list) => flatten(list, asInt(depth)),
  deepEqual: (a, b) => identityOf(a) === identityOf(b),
  deepCopy: value =>
    value instanceof GoStruct ? value : fromJson(toJson(value)),

  dict: (...pairs) =>
    new Map(
      pairs.flatMap((key, at): [string, Value][] =>
        at % 2 ? [] : [[asText(key), pairs[at + 1] ?? '']],
      ),
    ),
  get: (dict, key) => asDict(dict).get(asText(key)) ?? '',
  set: (dict, key, value) => asDict(dict).set(asText(key), value),
  unset(dict, key) {
    asDict(dict).delete(asText(key));
    return dict;
  },
  hasKey: (dict, key) => asDict(dict).has(asText(key)),
  keys: (...dicts) => dicts.flatMap(dict => [...asDict(dict).keys()].sort()),
  values: dict => sortedEntries(asDict(dict)).map(([, value]) => value),
  pick: (dict, ...keys) => select(dict, keys, true),
  omit: (dict, ...keys) => select(dict, keys, false),
  pluck: (key, ...dicts) =>
    dicts
      .map(dict => asDict(dict).get(asText(key)))
      .filter(value => value !== undefined),
  dig(key, second, third, ...more) {
    const path = [key, second, third, ...more];
    const [fallback, dict] = path.splice(-2);
    return (
      path.reduce(
        (inner: Value, step) => asDict(inner).get(asText(step)),
        dict,
      ) ?? fallback
    );
  },
  merge: (dict, ...sources) => mergeInto(asDict(dict), sources, false),
  mergeOverwrite: (dict, ...sources) => mergeInto(asDict(dict), sources, true),
};
