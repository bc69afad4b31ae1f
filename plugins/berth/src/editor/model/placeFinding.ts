import type { FieldFinding } from '@berth/plugin-berth-common';
import { childOf, type FieldNode } from './FieldNode';
import { getAt, isMap, type Draft, type Path } from './values';

/** A finding at a place that the schema or the value has. */
export interface Placed {
  path: Path;
  message: string;
}

/**
 * Reads a field as Berth and the API server write it: `env.0.name`,
 * `env[0].name`, `labels[a.b/c]` or `labels.a.b/c`. It goes as deep as it can,
 * and what is left of the field starts the message.
 */
export function placeFinding(
  { field, message }: FieldFinding,
  root: FieldNode,
  resource: Draft,
): Placed {
  let node = root;
  let rest = field && `.${field}`;
  while (rest) {
    const step = nextStep(rest, node, getAt(resource, node.path));
    if (!step) break;
    node = childOf(node, step.key);
    rest = rest.slice(step.length);
  }
  return {
    path: node.path,
    message: rest ? `${rest.replace(/^\./, '')}: ${message}` : message,
  };
}

function nextStep(rest: string, { schema }: FieldNode, value: unknown) {
  if (Array.isArray(value)) {
    const [text, key] = /^[.[](\d+)\]?(?=$|[.[])/.exec(rest) ?? [];
    return text && Number(key) < value.length
      ? { key: Number(key), length: text.length }
      : undefined;
  }
  return Object.keys({ ...schema.properties, ...(isMap(value) && value) })
    .flatMap(key =>
      [`.${key}`, `[${key}]`]
        .filter(
          text =>
            rest.startsWith(text) && '.['.includes(rest[text.length] ?? ''),
        )
        .map(({ length }) => ({ key, length })),
    )
    .sort((a, b) => b.length - a.length)
    .at(0);
}

export function describePlaced({ path, message }: Placed): string {
  const field = path
    .map(key => (typeof key === 'number' ? `[${key}]` : `.${key}`))
    .join('')
    .replace(/^\./, '');
  return field ? `${field}: ${message}` : message;
}
