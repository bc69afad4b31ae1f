import { encodedLike, encodingOf, readYaml } from '@berth/manifests';
import type { InputFile } from '../input/readFiles';
import type { SealedText } from './sealedTextsIn';

/** What parts the lines of a text in base64, also inside double quotes. */
const GAP = /((?:\\[nrt]|\\?\s)+)/;

export interface Replacement extends Pick<SealedText, 'value' | 'span'> {
  base64: string;
}

/** The file with some texts in base64 replaced, given in its order. Every other byte stays, and so do their quotes and line breaks. */
export function replaceInPlace(
  { name, bytes }: InputFile,
  replacements: Replacement[],
): { text: string; bytes: Buffer } {
  const raw = new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(
    bytes,
  );
  const inRaw = offsetsInto(raw);
  let [text, done] = ['', 0];
  for (const { span, base64 } of replacements) {
    const [start, end] = [span.start, span.end].map(inRaw);
    const isBlock = span.mark === '|' || span.mark === '>';
    const quote = span.mark && !isBlock ? 1 : 0;
    const from =
      start + (isBlock ? raw.slice(start, end).search(/[\r\n]/) : quote);
    text +=
      raw.slice(done, from) + laidOutAs(raw.slice(from, end - quote), base64);
    done = end - quote;
  }
  text += raw.slice(done);

  const result = Buffer.from(encodedLike(bytes, text));
  const replaced = new Map(
    replacements.map(({ value, base64 }) => [value, base64]),
  );
  if (contentOf(name, result) !== contentOf(name, bytes, replaced))
    throw new Error(
      `${name}: its secrets cannot be replaced without changing something else; write each on one line, in quotes`,
    );
  return { text, bytes: result };
}

/** The parser saw the text with no byte order mark, and one character to a line end. Ask in rising order. */
function offsetsInto(raw: string): (offset: number) => number {
  let [parsed, at] = [0, raw.startsWith('\ufeff') ? 1 : 0];
  return offset => {
    for (; parsed < offset; parsed++) at += raw.startsWith('\r\n', at) ? 2 : 1;
    return at;
  };
}

/** A longer text goes on in further lines like the last. */
function laidOutAs(old: string, base64: string): string {
  const parts = `^${old}$`.split(GAP);
  const lead = parts[0] === '^' ? parts.splice(0, 2)[1] : '';
  const trail = parts.at(-1) === '$' ? parts.splice(-2)[0] : '';
  if (!lead) parts[0] = parts[0].slice(1);
  let text = '';
  for (let line = 0, at = 0; at < base64.length; line += 2) {
    const like = Math.min(line, parts.length - 3);
    const width = like < 0 ? Infinity : parts[like].length;
    const isLast = base64.length - at <= width;
    text += base64.slice(at, (at += width)) + (isLast ? '' : parts[like + 1]);
  }
  return lead + text + trail;
}

/** What the file says, but for white space in texts. */
function contentOf(
  name: string,
  bytes: Uint8Array,
  replaced = new Map<string, string>(),
): string {
  return JSON.stringify(
    readYaml(bytes, name, 'kubernetes').map(({ value }) => value),
    (_key, value) =>
      typeof value === 'string'
        ? (replaced.get(value) ?? value).replace(/\s/g, '')
        : value,
  );
}
