import { resolveScalar } from '../core/yaml/scalars';
import { isValues, type Value, type Values } from '../core/yaml/values';

/** Deeper values go on one line, so that indentation cannot multiply their size. */
const MAX_INDENT = 40;
/** YAML wants a "?" before a key of more than 1024 characters. */
const MAX_SIMPLE_KEY = 1_000;

// Nothing that starts with a digit is left bare: other readers see dates and base 60 there.
const BARE = /^[A-Za-z_/](?:[\w./@=+ -]|:(?=[\w/]))*$/;
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
// eslint-disable-next-line no-control-regex
const NOT_LITERAL = /^\s|[\0-\x09\x0b-\x1f]|[ \n]\n$| \n| $/;

/**
 * YAML that means the same to Helm and to a YAML 1.2 reader. Keys are sorted,
 * so equal values give equal text.
 */
export function writeValues(values: Values): string {
  const lines: string[] = [];
  writeMap(values, '', '', lines);
  return `${lines.join('\n') || '{}'}\n`;
}

/** A value on one line. */
export function writeInline(value: Value): string {
  if (typeof value !== 'string') return flow(value);
  const isBare =
    value.length < MAX_SIMPLE_KEY &&
    BARE.test(value) &&
    !value.endsWith(' ') &&
    resolveScalar(value) === value &&
    !/^e\d+$/i.test(value);
  return isBare ? value : quoted(value);
}

/** `first` starts the first line in place of `indent`. */
function writeMap(map: Values, first: string, indent: string, lines: string[]) {
  let start = first;
  for (const key of Object.keys(map).sort()) {
    const name = writeInline(key);
    const head =
      name.length > MAX_SIMPLE_KEY
        ? `${start}? ${name}\n${indent}:`
        : `${start}${name}:`;
    write(map[key], head, `${indent}  `, lines);
    start = indent;
  }
}

function write(value: Value, head: string, indent: string, lines: string[]) {
  if (indent.length > MAX_INDENT) {
    lines.push(`${head} ${flow(value)}`);
  } else if (Array.isArray(value) && value.length > 0) {
    lines.push(head);
    for (const item of value) write(item, `${indent}-`, `${indent}  `, lines);
  } else if (isValues(value) && Object.keys(value).length > 0) {
    const inList = head.endsWith('-');
    if (!inList) lines.push(head);
    writeMap(value, inList ? `${head} ` : indent, indent, lines);
  } else if (typeof value === 'string' && isLiteral(value)) {
    lines.push(`${head} ${value.endsWith('\n') ? '|' : '|-'}`);
    for (const line of value.replace(/\n$/, '').split('\n'))
      lines.push(line && `${indent}${line}`);
  } else {
    lines.push(`${head} ${writeInline(value)}`);
  }
}

function isLiteral(text: string): boolean {
  return (
    text.includes('\n') &&
    !NOT_LITERAL.test(text) &&
    text.search(UNPRINTABLE) < 0
  );
}

function flow(value: Value): string {
  if (typeof value === 'string') return quoted(value);
  if (Array.isArray(value)) return `[${value.map(flow).join(', ')}]`;
  if (!isValues(value)) return String(value);
  const entries = Object.keys(value)
    .sort()
    .map(key => {
      const name = quoted(key);
      return `${name.length > MAX_SIMPLE_KEY ? '? ' : ''}${name}: ${flow(value[key])}`;
    });
  return `{${entries.join(', ')}}`;
}

function quoted(text: string): string {
  return JSON.stringify(text).replace(
    UNPRINTABLE,
    character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
