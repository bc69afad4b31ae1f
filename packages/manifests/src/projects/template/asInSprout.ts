import type { TemplateFunction } from './values';

/** Sprig takes their list or map first. Sprout also takes it last, so that it can be piped. */
const PIPEABLE = 'append prepend slice without get set unset hasKey pick omit';
const HAS_MUST = `append prepend chunk uniq compact slice has without rest initial first last reverse
  merge mergeOverwrite deepCopy fromJson toJson toPrettyJson toRawJson fromYaml toYaml regexFind
  regexFindAll regexMatch regexSplit regexReplaceAll regexReplaceAllLiteral`;
const OTHER_NAMES = {
  fromJSON: 'fromJson',
  toPrettyJSON: 'toPrettyJson',
  toRawJSON: 'toRawJson',
  toInt64: 'toInt',
  strSlice: 'toStrings',
  md5sum: 'md5Sum',
  sha1sum: 'sha1Sum',
  sha256sum: 'sha256Sum',
  adler32sum: 'adler32Sum',
};

/** The same functions, also with Sprout's other names and its order of arguments. */
export function asInSprout(
  functions: Record<string, TemplateFunction>,
): Record<string, TemplateFunction> {
  const all = { ...functions };
  for (const name of PIPEABLE.split(' ')) {
    const action = functions[name];
    const either: TemplateFunction = (...args) => {
      const [isFirst, isLast] = [args[0], args.at(-1)].map(
        arg =>
          Array.isArray(arg) ||
          (arg instanceof Map && name !== 'append' && name !== 'prepend'),
      );
      return !isFirst && isLast && args[0] !== undefined && args[0] !== null
        ? action(args.at(-1), ...args.slice(0, -1))
        : action(...args);
    };
    // The executor counts the arguments by this.
    all[name] = Object.defineProperty(either, 'length', {
      value: action.length,
    });
  }
  for (const name of HAS_MUST.split(/\s+/))
    all[`must${name[0].toUpperCase()}${name.slice(1)}`] = all[name];
  for (const [other, name] of Object.entries(OTHER_NAMES))
    all[other] = all[name];
  return all;
}
