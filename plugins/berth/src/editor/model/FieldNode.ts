import type { Hint, Hints } from './hints';
import { flattened, merged, propertyOf, restOf, type Schema } from './Schema';
import { getAt, isUnset, type Draft, type Path } from './values';

/** A place in a resource, with all that is known of it. Made on demand, so a schema's size costs nothing. */
export interface FieldNode {
  path: Path;
  /** Its key in the hints. */
  pattern: string;
  schema: Schema;
  hint: Hint;
  hints: Hints;
  required: boolean;
}

export function childOf(parent: FieldNode, key: string | number): FieldNode {
  const { step, schema } = stepTo(parent.schema, key);
  const pattern = parent.pattern ? parent.pattern + step : step.slice(1);
  const hint = (getAt(parent.hints, [pattern]) ?? {}) as Hint;
  const own = flattened(hint.schema ? merged(schema, hint.schema) : schema);
  const inherited = getAt(parent.schema.default, [key]);
  return {
    path: [...parent.path, key],
    pattern,
    schema:
      inherited === undefined || typeof key === 'number'
        ? own
        : { ...own, default: inherited },
    hint: parent.hint.readOnly ? { ...hint, readOnly: true } : hint,
    hints: parent.hints,
    required: parent.schema.required?.includes(String(key)) ?? false,
  };
}

function stepTo(schema: Schema, key: string | number) {
  if (typeof key === 'number')
    return { step: '[]', schema: schema.items ?? {} };
  const declared = propertyOf(schema, key);
  return declared
    ? { step: `.${key}`, schema: declared }
    : { step: '.*', schema: restOf(schema) ?? {} };
}

export function isShown(
  { hint, path }: FieldNode,
  root: FieldNode,
  resource: Draft,
): boolean {
  if (hint.hidden) return false;
  if (!hint.shownWhen) return true;
  const target = (hint.shownWhen.path.match(/\[\]|[^.[\]]+/g) ?? []).map(
    (step, index) =>
      step === '[]' || step === '*' ? (path[index] ?? 0) : step,
  );
  const value =
    getAt(resource, target) ?? target.reduce(childOf, root).schema.default;
  return (isUnset(value) ? '' : String(value)) === hint.shownWhen.equals;
}

export function labelOf({ hint, schema, path }: FieldNode): string {
  return hint.label ?? schema.title ?? inWords(String(path.at(-1) ?? ''));
}

/** `redirectToHTTPS` reads "Redirect to HTTPS". */
export function inWords(key: string): string {
  const words = key
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z]{2})/g, '$1 $2')
    .replace(/ [A-Z][a-z]/g, start => start.toLowerCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}
