import type { FieldFinding } from '@berth/plugin-berth-common';
import { ErrorSchemaBuilder, type ErrorSchema } from '@rjsf/utils';

/** Where each part of the manifest is typed in: by manifest path, the path in the form. */
export type FieldMap = Record<string, string[]>;

/** Puts each finding on its field. Those that have none are returned as text, so that none is lost. */
export function placeFindings(
  findings: FieldFinding[],
  fields: FieldMap,
): { errors: ErrorSchema; unplaced: string[] } {
  const builder = new ErrorSchemaBuilder();
  const unplaced: string[] = [];
  for (const { field, message } of findings) {
    const path = Object.keys(fields).find(
      known => field === known || field.startsWith(`${known}.`),
    );
    if (path) builder.addErrors(message, fields[path]);
    else unplaced.push(field ? `${field}: ${message}` : message);
  }
  return { errors: builder.ErrorSchema, unplaced };
}
