import { checkAsKubectl } from './checkAsKubectl';
import { syntaxOf, type Syntax } from './syntaxOf';
import { ValueReader } from './ValueReader';
import { plainValue, ValuesError } from './values';

const MAX_BYTES = 32 * 1024 * 1024;

/** A file that cannot be read. `reason` quotes no value. */
export class YamlError extends Error {
  constructor(
    source: string,
    readonly line: number | undefined,
    readonly reason: string,
  ) {
    super(`${source}${line ? `:${line}` : ''}: ${reason}`);
  }
}

export interface YamlDocument {
  value: unknown;
  line: number;
  /** Its offsets are into `text`. */
  node: Syntax;
  /** The whole file, as `decodeText` gives it. */
  text: string;
}

/**
 * The documents of a YAML or JSON file that are not empty. Throws a `YamlError`.
 * In the `kubernetes` dialect, as for `kubectl`, `0644` is octal and `yes` is true.
 */
export function readYaml(
  bytes: Uint8Array,
  source: string,
  dialect: 'plain' | 'kubernetes' = 'plain',
): YamlDocument[] {
  if (bytes.length > MAX_BYTES)
    throw new YamlError(source, undefined, 'is larger than 32 MiB; split it');
  const text = decodeText(bytes, source);
  // One for the whole file, so that many documents cannot multiply the limit on aliases.
  const reader = new ValueReader({ strict: true, core: dialect === 'plain' });
  try {
    return syntaxOf(text).documents.flatMap(node => {
      const { line } = node;
      if (dialect === 'kubernetes') checkAsKubectl(node, text);
      const value = plainValue(reader.read(node, line));
      return value === null ? [] : [{ value, line, node, text }];
    });
  } catch (error) {
    if (!(error instanceof ValuesError)) throw error;
    throw new YamlError(source, error.line, error.message);
  }
}

export function encodingOf([first, second]: Uint8Array) {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0))
    return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0))
    return 'utf-16be';
  return 'utf-8';
}

/** The bytes of `text` in the encoding that `original` has. */
export function encodedLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(original);
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++)
    view.setUint16(at * 2, text.charCodeAt(at), encoding === 'utf-16le');
  return new Uint8Array(view.buffer);
}

/** Text as editors save it: UTF-8 or UTF-16, with or without a byte order mark, with any line ending. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true })
      .decode(bytes)
      .replace(/\r\n?/g, '\n');
  } catch {
    const [before] = new TextDecoder(encoding).decode(bytes).split('\ufffd');
    throw new YamlError(
      source,
      before.split('\n').length,
      'is not UTF-8; save the file as UTF-8',
    );
  }
}
