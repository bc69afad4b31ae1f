import { compilePattern } from '../paas-config/patterns';
import {
  asInt,
  asText,
  checkSize,
  TextDict,
  type TemplateFunction,
  type Value,
} from './values';

interface Match {
  start: number;
  end: number;
  /** The whole match comes first. */
  groups: string[];
  named: TextDict;
}

/** A negative `limit` means all. */
function matchesIn(pattern: Value, text: Value, limit: Value = -1): Match[] {
  const compiled = compilePattern(asText(pattern));
  const matcher = compiled.matcher(asText(text));
  const names = Object.keys(compiled.namedGroups());
  const found: Match[] = [];
  while (found.length !== asInt(limit) && matcher.find()) {
    const [start, end] = [matcher.start(), matcher.end()];
    // Go passes over an empty match right after another match.
    if (end === found.at(-1)?.end) continue;
    const groups = Array.from(
      { length: matcher.groupCount() + 1 },
      (_, at) => matcher.group(at) ?? '',
    );
    const named = new TextDict(
      names.map(name => [name, matcher.group(name) ?? '']),
    );
    checkSize(found.push({ start, end, groups, named }) * groups.length);
  }
  return found;
}

function replaceAll(
  pattern: Value,
  subject: Value,
  by: (match: Match) => string,
) {
  const text = asText(subject);
  let [result, at] = ['', 0];
  for (const match of matchesIn(pattern, text)) {
    result += text.slice(at, match.start) + by(match);
    checkSize(result.length);
    at = match.end;
  }
  return result + text.slice(at);
}

export const regexFunctions: Record<string, TemplateFunction> = {
  regexMatch: (pattern, text) => matchesIn(pattern, text, 1).length > 0,
  regexFind: (pattern, text) => matchesIn(pattern, text, 1)[0]?.groups[0] ?? '',
  regexFindAll: (pattern, text, limit) =>
    matchesIn(pattern, text, limit).map(({ groups }) => groups[0]),
  regexFindGroups: (pattern, text) =>
    matchesIn(pattern, text, 1)[0]?.groups ?? [],
  regexFindAllGroups: (pattern, limit, text) =>
    matchesIn(pattern, text, limit).map(({ groups }) => groups),
  regexFindNamed: (pattern, text) =>
    matchesIn(pattern, text, 1)[0]?.named ?? new TextDict(),
  regexFindAllNamed: (pattern, limit, text) =>
    matchesIn(pattern, text, limit).map(({ named }) => named),
  regexQuoteMeta: text => asText(text).replace(/[\\.+*?()|[\]{}^$]/g, '\\$&'),
  regexReplaceAllLiteral: (pattern, text, replacement) =>
    replaceAll(pattern, text, () => asText(replacement)),
  regexReplaceAll: (pattern, text, replacement) =>
    replaceAll(pattern, text, ({ groups, named }) =>
      asText(replacement).replace(
        /\$(?:\$|\{(\w+)\}|(\w+))/g,
        (match, braced, bare) => {
          const name = braced ?? bare;
          if (match === '$$') return '$';
          return asText(
            /^\d+$/.test(name) ? groups[Number(name)] : named.get(name),
          );
        },
      ),
    ),
  regexSplit(pattern, subject, count) {
    const [text, limit] = [asText(subject), asInt(count)];
    if (limit === 0) return [];
    if (pattern && !text) return [''];
    const parts: string[] = [];
    let [from, lastStart] = [0, 0];
    for (const { start, end } of matchesIn(pattern, text, limit)) {
      if (parts.length === limit - 1) break;
      if (end !== 0) parts.push(text.slice(from, start));
      [from, lastStart] = [end, start];
    }
    return lastStart === text.length ? parts : [...parts, text.slice(from)];
  },
};
