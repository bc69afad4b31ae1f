import { checkShape } from '@berth/manifests';
import type { TObject, TSchema } from '@sinclair/typebox';
import type { Request } from 'express';
import { InvalidResourceError } from '../admission/InvalidResourceError';

/** The parameters that `schema` names, each as its type. One that is empty and optional counts as absent. */
export function readQuery(
  schema: TObject | undefined,
  given: Request['query'],
): object {
  if (!schema) return {};
  const query = Object.fromEntries(
    Object.entries(schema.properties).flatMap(([key, field]) => {
      const value = given[key];
      const isAbsent =
        value === undefined ||
        (value === '' && !schema.required?.includes(key));
      return isAbsent ? [] : [[key, typed(value, field)]];
    }),
  );
  const byField = Map.groupBy(checkShape(schema, query), ({ field }) => field);
  const findings = [...byField].map(([field, [{ message }]]) => ({
    field,
    message: Array.isArray(given[field]) ? 'must be given once' : message,
  }));
  if (findings.length === 0) return query;
  throw new InvalidResourceError(
    findings,
    findings
      .map(({ field, message }) => `The parameter ${field} ${message}`)
      .join('. '),
  );
}

function typed(value: unknown, { type }: TSchema): unknown {
  if (typeof value !== 'string') return value;
  if (type === 'integer' && /^\d+$/.test(value)) return Number(value);
  if (type === 'boolean' && /^(true|false)$/.test(value))
    return value === 'true';
  return value;
}
