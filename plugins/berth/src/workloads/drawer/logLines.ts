export interface LogLine {
  /** Counts from the first line that was read. */
  number: number;
  text: string;
  /** Of a line among those of several pods. */
  at?: number;
}

export const KEPT_LINES = 5_000;
export const MAX_LINE_LENGTH = 16_384;

// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /\u001b\[[0-9;?]{0,64}[A-Za-z]|\r$/g;

/** The latest lines, without the codes that colour a terminal. */
export function appendLines(lines: LogLine[], texts: string[]): LogLine[] {
  const next = (lines.at(-1)?.number ?? 0) + 1;
  const added = texts.map((text, index) => ({
    number: next + index,
    text: text.replace(TERMINAL_CODES, ''),
  }));
  return lines.concat(added).slice(-KEPT_LINES);
}

/** For lines that start with their time, and come from several pods in any order. */
export function mergeLines(lines: LogLine[], texts: string[]): LogLine[] {
  const next =
    lines.reduce((last, { number }) => Math.max(last, number), 0) + 1;
  const added = texts.map((text, index) => {
    const cut = text.indexOf(' ');
    return {
      number: next + index,
      at: Date.parse(text.slice(0, cut)) || Date.now(),
      text: text.slice(cut + 1).replace(TERMINAL_CODES, ''),
    };
  });
  return lines
    .concat(added)
    .sort((a, b) => a.at! - b.at!)
    .slice(-KEPT_LINES);
}

/** Splits a line so that every second part is a match. `search` is plain text, in any case. */
export function splitterFor(search: string): RegExp | undefined {
  return search
    ? new RegExp(`(${search.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')})`, 'i')
    : undefined;
}
