import { isSame } from '@berth/manifests';
import type { Spec } from '../../platform/clusters/contributions';

type Named = { name: string };

/** `undefined` unless each is absent, or a list whose items have names of their own. */
function asNamedLists(...values: unknown[]): Map<string, Named>[] | undefined {
  const lists = values.map(value => value ?? []);
  if (!lists.every(Array.isArray)) return undefined;
  const maps = lists.map(
    list => new Map<string, Named>(list.map(item => [item?.name, item])),
  );
  const isKeyed = maps.every(
    (map, at) =>
      map.size === lists[at].length &&
      [...map.keys()].every(name => typeof name === 'string'),
  );
  return isKeyed ? maps : undefined;
}

const keysOf = (...specs: Spec[]) => [...new Set(specs.flatMap(Object.keys))];

export const topOf = (field: string) => field.split('.')[0];

/** Every field of either spec, and whether they differ in it. Each item of a list with names is one, as `env.LOG_LEVEL`. */
export function compareFields(
  a: Spec,
  b: Spec,
): { field: string; differs: boolean }[] {
  return keysOf(a, b).flatMap(key => {
    const lists = asNamedLists(a[key], b[key]);
    if (!lists) return { field: key, differs: !isSame(a[key], b[key]) };
    return [...new Set(lists.flatMap(list => [...list.keys()]))].map(name => ({
      field: `${key}.${name}`,
      differs: !isSame(lists[0].get(name), lists[1].get(name)),
    }));
  });
}

/** `target`, with those fields as `source` has them or lacks them. */
export function withFields(target: Spec, source: Spec, fields: string[]): Spec {
  const valueOf = (key: string) => {
    if (fields.includes(key)) return source[key];
    const lists =
      fields.some(field => topOf(field) === key) &&
      asNamedLists(target[key], source[key]);
    if (!lists) return target[key];
    const items = [...new Set(lists.flatMap(list => [...list.keys()]))].flatMap(
      name => lists[Number(fields.includes(`${key}.${name}`))].get(name) ?? [],
    );
    return items.length > 0 ? items : undefined;
  };
  return Object.fromEntries(
    keysOf(target, source)
      .map(key => [key, valueOf(key)])
      .filter(([, value]) => value !== undefined),
  );
}
