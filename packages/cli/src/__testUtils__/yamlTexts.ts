import fc from 'fast-check';

const WORDS =
  `y No on OFF ~ null NULL yEs true . .. - + = e123456 E5 1e3 1e .5 5. -.5 +1 0644 089 0x1F 0o17 0b11
  1_000 _1 1.10 1.2.3 12:30 2026-01-01 2026-01-01T10:00:00Z 1e400 .e1 0x -0 web a:b a#b -a :a it's a"b blå 🚢
  http://x/y *.log @a %a a,b a?b <a> 100% 500m 1Gi`.split(/\s+/);

const pick = (...choices) => fc.constantFrom(...choices);
const word = fc.oneof(
  { weight: 4, arbitrary: pick(...WORDS) },
  fc.string({ unit: pick(...'0179.e+-_xob:'), minLength: 1, maxLength: 5 }),
);
const joined = (...parts) => fc.tuple(...parts).map(all => all.join(''));
const spaces = count => ' '.repeat(Math.max(count, 0));
/** A line break inside quotes or brackets, where people indent as they please. */
const looseBreak = indent =>
  pick(indent + 2, indent, indent - 2, 0).map(count => `\n${spaces(count)}`);

function inline(indent, depth) {
  const gap = fc.oneof(pick('', ' ', ' '), looseBreak(indent));
  const quoted = (mark, ...escapes) =>
    fc
      .array(fc.oneof(pick('a', ' ', '#', ': ', '1', '\n', ...escapes), gap), {
        maxLength: 4,
      })
      .map(parts => `${mark}${parts.join('')}${mark}`);
  const scalars = [
    { weight: 6, arbitrary: word },
    joined(word, pick(' ', `\n${spaces(indent + 2)}`), word),
    quoted("'", "''", '\\', '"'),
    quoted('"', '\\n', '\\"', '\\u00e5', '\\x41', '\\ ', '\\\\', "'"),
    joined(pick('!!str ', '&other '), word),
    pick('*text', '*map'),
  ];
  if (depth === 0) return fc.oneof(...scalars);
  const inner = inline(indent, depth - 1);
  const pair = joined(word, pick(': ', ' : '), inner);
  const around = (open, item, close) =>
    joined(
      pick(open),
      fc.array(joined(gap, item), { maxLength: 3 }).map(all => all.join()),
      pick('', '', ',', ' # note\n'),
      gap,
      pick(close),
    );
  return fc.oneof(
    ...scalars,
    around('[', fc.oneof(inner, inner, pair), ']'),
    around('{', pair, '}'),
  );
}

function blockText(indent) {
  const line = pick('text', '  more', '', '# text', 'a: 1', 'end ').map(
    text => `\n${text && spaces(indent + 2)}${text}`,
  );
  return joined(
    pick(' |', ' >', ' |-', ' >-', ' |+', ' >+', ' |2', ' | # note'),
    fc.array(line, { maxLength: 4 }).map(lines => lines.join('')),
  );
}

/** What follows the colon of a key, or a dash, at this indentation. */
function value(indent, depth) {
  const simple = [
    {
      weight: 4,
      arbitrary: joined(
        pick(' ', ' ', '\t', `\n${spaces(indent + 2)}`),
        inline(indent, 2),
        pick('', '', ' ', ' # note', '\n'),
      ),
    },
    blockText(indent),
    pick('', ' # note'),
  ];
  if (depth === 0) return fc.oneof(...simple);
  const list = at =>
    fc
      .array(value(at, depth - 1), { minLength: 1, maxLength: 2 })
      .map(items => items.map(item => `\n${spaces(at)}-${item}`).join(''));
  return fc.oneof(
    ...simple,
    joined(pick('', '', ' &other'), map(indent + 2, depth - 1)),
    list(indent),
    list(indent + 2),
  );
}

function map(indent, depth) {
  const key = fc.oneof(
    pick('a', 'b', 'c', '"d"', "'e f'", 'g ', '80', '1.50', 'on'),
    word,
  );
  const entry = fc.oneof(
    { weight: 9, arbitrary: joined(key, pick(':'), value(indent, depth)) },
    pick('<<: *map', '<<: [*map, {a: 2}]'),
  );
  return fc
    .array(entry, { minLength: 1, maxLength: 2 })
    .map(entries => entries.map(it => `\n${spaces(indent)}${it}`).join(''));
}

/** Maps in YAML as people write it, many with mistakes. The same seed gives the same texts. */
export function yamlTexts(seed: number, count: number): string[] {
  return fc
    .sample(map(0, 2), { seed, numRuns: count, unbiased: true })
    .map(text => `base: [&text web, &map {a: 1, z: no}]${text}\n`);
}
