import { parse } from 'dotenv';

const QUOTED = /(?:'[^']*'|"[^"]*"|`[^`]*`)/.source;
/** A line, with those that a quoted value goes on in. */
const STATEMENT = new RegExp(`[^=#\\n]*=[ \\t]*${QUOTED}[^\\n]*|[^\\n]+`, 'g');
const PLAIN = new RegExp(
  `^(export\\s+)?[\\w.-]+\\s*=\\s*(${QUOTED}\\s*(#.*)?|(?!['"\`\\s])[^#]*((?<=\\s)#.*)?)$`,
);

/**
 * The variables of a `.env` file. `dotenv` skips a line that it cannot read, and cuts a
 * password short at `#`. Nobody sees a Secret's value to notice, so such a line is refused.
 */
export function readEnvFile(bytes: Uint8Array): Map<string, string> {
  const text = decode(bytes).replace(/\r\n?/g, '\n');
  const variables = new Map<string, string>();
  for (const { 0: found, index } of text.matchAll(STATEMENT)) {
    const statement = found.trim();
    if (!statement || statement.startsWith('#')) continue;
    const [entry] = PLAIN.test(statement)
      ? Object.entries(parse(statement))
      : [];
    if (!entry)
      throw new Error(
        `Line ${text.slice(0, index).split('\n').length} is not NAME=value. If the value has a # or a quote in it, put it in another sort of quotes.`,
      );
    variables.set(...entry);
  }
  if (variables.size === 0) throw new Error('It has no variables.');
  return variables;
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('It is not UTF-8 text. Save it as UTF-8.');
  }
}
