import { EVERY_ITEM, isMap, stepsOf } from '@berth/manifests';
import { listIn } from '../olm/describedApis';

const fieldOf = (value: unknown, key: string) =>
  isMap(value) && Object.hasOwn(value, key) ? value[key] : undefined;

/**
 * A copy of `target` that has at each path what `source` has there, or nothing.
 * An item of a list is matched by its `name`, and without one by its place.
 */
export function carryOver(
  target: unknown,
  source: unknown,
  paths: string[],
): unknown {
  const walk = (
    to: unknown,
    from: unknown,
    [step, ...rest]: string[],
  ): unknown => {
    if (step === undefined) return from;
    if (step === EVERY_ITEM) {
      if (!Array.isArray(to)) return to;
      if (rest.length === 0) return listIn(from);
      const named = new Map(
        listIn(from).map(item => [fieldOf(item, 'name'), item]),
      );
      return to.map((item, index) => {
        const name = fieldOf(item, 'name');
        return walk(
          item,
          name === undefined ? listIn(from)[index] : named.get(name),
          rest,
        );
      });
    }
    if (!isMap(to)) return to;
    const { [step]: _old, ...others } = to;
    const value = walk(fieldOf(to, step), fieldOf(from, step), rest);
    return value === undefined ? others : { ...to, [step]: value };
  };
  return paths.reduce((to, path) => walk(to, source, stepsOf(path)), target);
}
