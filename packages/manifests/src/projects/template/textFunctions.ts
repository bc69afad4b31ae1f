import {
  asInt,
  asList,
  asText,
  checkSize,
  TextDict,
  type TemplateFunction,
  type Value,
} from './values';

const unary =
  (action: (text: string) => Value): TemplateFunction =>
  text =>
    action(asText(text));
const binary =
  (action: (argument: string, text: string) => Value): TemplateFunction =>
  (argument, text) =>
    action(asText(argument), asText(text));
const present = (values: Value[]) =>
  values.filter(value => value !== undefined && value !== null).map(asText);
const numbered = (parts: string[]) =>
  new TextDict(parts.map((part, at) => [`_${at}`, part]));
const split = (separator: string, text: string) =>
  separator ? text.split(separator) : [...text];
const joinWords = (separator: string) =>
  unary(text =>
    text
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .replace(/[\s_-]+/g, separator)
      .toLowerCase(),
  );

function join(parts: string[], separator: string): string {
  checkSize((parts.length - 1) * separator.length);
  return parts.join(separator);
}

function repeat(count: Value, text: string): string {
  checkSize(asInt(count) * text.length);
  return text.repeat(asInt(count));
}

function indent(count: Value, text: Value): string {
  const padding = repeat(count, ' ');
  return padding + join(asText(text).split('\n'), `\n${padding}`);
}

const upper = unary(text => text.toUpperCase());
const lower = unary(text => text.toLowerCase());

/** Sprig's string functions, some also under the names that Sprout gave them. */
export const textFunctions: Record<string, TemplateFunction> = {
  upper,
  toUpper: upper,
  lower,
  toLower: lower,
  title: unary(text =>
    text.replace(/(?<![\p{L}\d_])\p{L}/gu, letter => letter.toUpperCase()),
  ),
  kebabcase: joinWords('-'),
  snakecase: joinWords('_'),
  trim: unary(text => text.trim()),
  trimAll: binary((cut, text) => {
    const [letters, unwanted] = [[...text], new Set(cut)];
    const kept = (letter: string) => !unwanted.has(letter);
    return letters
      .slice(letters.findIndex(kept), letters.findLastIndex(kept) + 1)
      .join('');
  }),
  trimPrefix: binary((prefix, text) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text,
  ),
  trimSuffix: binary((suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  nospace: unary(text => text.replace(/\s/g, '')),
  contains: binary((part, text) => text.includes(part)),
  hasPrefix: binary((prefix, text) => text.startsWith(prefix)),
  hasSuffix: binary((suffix, text) => text.endsWith(suffix)),
  replace: (old, replacement, text) =>
    join(asText(text).split(asText(old)), asText(replacement)),
  repeat: (count, text) => repeat(count, asText(text)),
  substr: (start, end, text) =>
    asText(text).slice(
      Math.max(0, asInt(start)),
      asInt(end) < 0 ? undefined : asInt(end),
    ),
  trunc: (count, text) =>
    asInt(count) < 0
      ? asText(text).slice(asInt(count))
      : asText(text).slice(0, asInt(count)),
  quote: (...values) =>
    present(values)
      .map(text => JSON.stringify(text))
      .join(' '),
  squote: (...values) =>
    present(values)
      .map(text => `'${text}'`)
      .join(' '),
  cat: (...values) => present(values).join(' '),
  indent,
  nindent: (count, text) => `\n${indent(count, text)}`,
  toString: asText,
  join: (separator, list) =>
    join(
      present(typeof list === 'string' ? [list] : asList(list)),
      asText(separator),
    ),
  splitList: binary(split),
  split: binary((separator, text) => numbered(split(separator, text))),
  splitn(separator, count, text) {
    const parts = split(asText(separator), asText(text));
    const limit = asInt(count);
    if (limit === 0) return numbered([]);
    if (limit < 0 || limit >= parts.length) return numbered(parts);
    return numbered([
      ...parts.slice(0, limit - 1),
      parts.slice(limit - 1).join(asText(separator)),
    ]);
  },
  ellipsis(width, text) {
    const [letters, most] = [[...asText(text)], asInt(width)];
    return most < 4 || letters.length <= most
      ? asText(text)
      : `${letters.slice(0, most - 3).join('')}...`;
  },
  plural: (one, many, count) => (asInt(count) === 1 ? one : many),
  initials: unary(text => text.replace(/ *([^ ])[^ ]* */gu, '$1')),
  pathBase: unary(
    text => text.split('/').findLast(Boolean) ?? (text ? '/' : '.'),
  ),
  pathExt: unary(text => /\.[^./]*$/.exec(text)?.[0] ?? ''),
  pathIsAbs: unary(text => text.startsWith('/')),
  pathClean: unary(cleanPath),
  pathDir: unary(text => cleanPath(text.slice(0, text.lastIndexOf('/') + 1))),
};

function cleanPath(path: string): string {
  const root = path.startsWith('/') ? '/' : '';
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && (root || (parts.at(-1) ?? '..') !== '..')) parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return root + parts.join('/') || '.';
}
