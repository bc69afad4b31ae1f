import { parse } from 'yaml';

/** Text that can be neither a mapping, a sequence, a comment nor null, which spares the YAML parser. */
const PLAIN = /^(?!null$)\w[\w./@-]*$/i;

/** Reads the output of the template `name` as YAML: a mapping or a sequence gives an entry for each member. */
export function expand(name: string, output: string): [string, unknown][] {
  if (PLAIN.test(output)) return [[name, output]];
  let value: unknown;
  try {
    value = parse(output, {
      logLevel: 'error',
      prettyErrors: false,
      merge: true,
    });
  } catch {
    return [[name, output]];
  }
  if (value === null) return [];
  if (typeof value !== 'object') return [[name, output]];
  return Object.entries(value).map(([key, member]) => [
    [name, key].filter(Boolean).join('-'),
    member,
  ]);
}
