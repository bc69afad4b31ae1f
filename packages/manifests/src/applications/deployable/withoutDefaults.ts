import type { TSchema } from '@sinclair/typebox';
import { isMap } from '../../core/isMap';
import { isSame } from '../../core/isSame';
import { typeOf, type Deployable } from '../../registry';
import { withDefaults } from '../workload/writeBack';

type Fields = Record<string, unknown>;

/** A stored resource without the fields that the API server or its controller would fill in with the same value. */
export function withoutDefaults(
  stored: Deployable,
  namespaceLabels: Record<string, string>,
): Deployable {
  const { spec: schema, writeBack } = typeOf(stored);
  const withSpec = (spec: unknown) => ({ ...stored, spec }) as Deployable;
  const filled = (spec: Fields) =>
    withDefaults(spec, writeBack?.(withSpec(spec), namespaceLabels).spec);
  const whole = filled(stored.spec as Fields);
  let spec = stored.spec as Fields;
  const tryOut = (shorter: Fields) => {
    if (isSame(filled(shorter), whole)) spec = shorter;
  };
  for (const [key, value] of Object.entries(spec)) {
    tryOut(without(spec, key));
    if (!(key in spec) || !isMap(value)) continue;
    for (const inner of Object.keys(value))
      tryOut({ ...spec, [key]: without(spec[key] as Fields, inner) });
  }
  return withSpec(withoutSchemaDefaults(spec, schema));
}

function without({ ...fields }: Fields, key: string): Fields {
  delete fields[key];
  return fields;
}

function withoutSchemaDefaults(value: unknown, schema?: TSchema): unknown {
  if (Array.isArray(value))
    return value.map(item => withoutSchemaDefaults(item, schema?.items));
  if (!isMap(value) || !schema?.properties) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => {
      const field: TSchema | undefined = schema.properties[key];
      const rest = withoutSchemaDefaults(member, field);
      const isDefault =
        !schema.required?.includes(key) &&
        isSame(rest, withoutSchemaDefaults(field?.default, field));
      return isDefault ? [] : [[key, rest]];
    }),
  );
}
