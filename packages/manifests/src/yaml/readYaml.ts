import { LineCounter, parseAllDocuments } from 'yaml';

const MAX_BYTES = 32 * 1024 * 1024;

/**
 * The documents of a YAML or JSON file that are not empty, each with its first
 * line. An error starts with `source` and the line, and does not quote the line.
 */
export function readYaml(
  bytes: Uint8Array,
  source: string,
): { value: unknown; line: number }[] {
  if (bytes.length > MAX_BYTES)
    throw new Error(`${source}: is larger than 32 MiB; split it`);
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;
  return parseAllDocuments(decodeText(bytes), {
    merge: true,
    lineCounter,
    prettyErrors: false,
  }).flatMap(document => {
    const [error] = document.errors;
    if (error)
      throw new Error(`${source}:${lineAt(error.pos[0])}: ${error.message}`);
    const line = lineAt(document.contents?.range[0]);
    try {
      const value = document.toJS();
      return value === null ? [] : [{ value, line }];
    } catch (cause) {
      throw new Error(`${source}:${line}: ${(cause as Error).message}`);
    }
  });
}

/** Text as editors save it: UTF-8 or UTF-16, with or without a byte order mark, with any line ending. */
function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  let encoding = 'utf-8';
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0))
    encoding = 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0))
    encoding = 'utf-16be';
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
}
