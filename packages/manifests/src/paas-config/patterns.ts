import { RE2JS } from 're2js';
import type { Finding } from '../Manifest';
import { memoize } from '../memoize';

// A PaasConfig's patterns have Go's syntax, and RE2 matches in linear time whatever a tenant submits.

export const compilePattern = memoize(pattern => RE2JS.compile(pattern));

export function checkPatternSyntax(field: string, pattern = ''): Finding[] {
  try {
    compilePattern(pattern);
    return [];
  } catch (error) {
    return [
      {
        field,
        message: `is not an RE2 regular expression: ${(error as Error).message}`,
      },
    ];
  }
}

/** An unanchored search. No pattern means no check. */
export function checkAgainstPattern(
  field: string,
  value: string,
  pattern: string | undefined,
): Finding[] {
  if (!pattern || compilePattern(pattern).matcher(value).find()) return [];
  return [{ field, message: `must match ${pattern}` }];
}
