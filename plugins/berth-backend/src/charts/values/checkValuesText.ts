import { InvalidResourceError } from '../../platform/admission/InvalidResourceError';

const MAX_BYTES = 1024 * 1024;

/** It parses nothing, so it can come before the check of the caller's rights. */
export function checkValuesSize(text: string, field: string): void {
  if (Buffer.byteLength(text) > MAX_BYTES)
    throw refusalOf(field, {
      message: 'is larger than the 1 MiB that a layer can hold; split it',
    });
}

export function refusalOf(
  field: string,
  { line, message }: { line?: number; message: string },
): InvalidResourceError {
  return new InvalidResourceError([
    { field, message: line ? `line ${line}: ${message}` : message },
  ]);
}
