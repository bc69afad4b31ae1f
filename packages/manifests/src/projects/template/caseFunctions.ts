import { asText, type TemplateFunction } from './values';

/** Sprout starts a word at a capital, and at a number. */
const separated =
  (separator: string, upper = false): TemplateFunction =>
  text => {
    const joined = asText(text)
      .replace(
        /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<!\d)(?=\d)/gu,
        ' ',
      )
      .replace(/[ _-]+/g, separator)
      .replaceAll(separator + separator, separator);
    return upper ? joined.toUpperCase() : joined.toLowerCase();
  };

/** Joins the words. What follows a gap is a capital, once there has been a letter. */
function humped(text: string): string {
  const [lead] = /^\P{L}*/u.exec(text)!;
  return (
    lead.replace(/[ _-]/g, '') +
    text
      .slice(lead.length)
      .replace(/[ _-]+(.?)/gu, (_, first) => first.toUpperCase())
  );
}

const replacing =
  (pattern: RegExp, by: (found: string) => string): TemplateFunction =>
  text =>
    asText(text).replace(pattern, by);
const upper = (text: string) => text.toUpperCase();
const lower = (text: string) => text.toLowerCase();

/** Sprout's functions for the case of a text. */
export const caseFunctions: Record<string, TemplateFunction> = {
  toKebabCase: separated('-'),
  toSnakeCase: separated('_'),
  toDotCase: separated('.'),
  toPathCase: separated('/'),
  toConstantCase: separated('_', true),
  toCamelCase: text => humped(lower(asText(text))),
  toPascalCase: text => humped(asText(text)).replace(/^./u, upper),
  toTitleCase: text =>
    lower(asText(text)).replace(/(?<![\p{L}_]|\p{L}[\d'.:])\p{L}/gu, upper),
  untitle: replacing(/(?<!\S)\S/gu, lower),
  capitalize: replacing(/\p{L}/u, upper),
  uncapitalize: replacing(/\p{L}/u, lower),
  swapCase: replacing(/\p{L}/gu, letter =>
    letter === lower(letter) ? upper(letter) : lower(letter),
  ),
};
