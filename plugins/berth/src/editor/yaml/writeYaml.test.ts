import fc from 'fast-check';
import { readDocuments } from './readDocuments';
import { linesOf, rewriteYaml, writeYaml } from './writeYaml';

const tricky = fc.constantFrom(
  ...[
    'no',
    'y',
    '0644',
    '1e3',
    '0o7',
    '1_000',
    '12:30',
    '2026-01-01',
    '~',
    '<<',
    '=',
    '.',
  ],
  ...['', ' ', 'a\n', '\n a', 'a\r\nb', '-\u00a0a', '# a', '---', '*a', '\t'],
);
const word = fc.oneof(tricky, fc.string());
const { map } = fc.letrec(tie => ({
  map: fc.dictionary(word, tie('value'), { maxKeys: 4, noNullPrototype: true }),
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(word, fc.integer(), fc.boolean(), fc.constant(null)),
    fc.array(tie('value'), { maxLength: 3 }),
    tie('map'),
  ),
}));
const options = { seed: 6, numRuns: 300 };

it('writes what reads back the same', () => {
  fc.assert(
    fc.property(map, value => {
      expect(readDocuments(writeYaml(value))).toEqual({ values: [value] });
    }),
    options,
  );
});

it('rewrites any text to hold the new values', () => {
  fc.assert(
    fc.property(map, map, map, (before, change, other) => {
      const text = `${writeYaml(before)}---\n${writeYaml(other)}`;
      const values = [{ ...before, ...change }, other];
      expect(readDocuments(rewriteYaml(text, values))).toEqual({ values });
    }),
    options,
  );
});

it('leaves each comment with its item when another item goes', () => {
  expect(rewriteYaml('a:\n  - x # 1\n  - z # 2\n', [{ a: ['z'] }])).toBe(
    'a:\n  - z # 2\n',
  );
});

it('changes one use of an anchor and not the other', () => {
  const values = [{ a: { n: 2 }, b: { n: 1 } }];
  expect(readDocuments(rewriteYaml('a: &x {"n": 1}\nb: *x\n', values))).toEqual(
    { values },
  );
});

it('finds the line of a path, or of what would hold it', () => {
  const text = 'a: 1\n---\nb:\n  - c: 1\n    d: 2\n';
  expect(
    linesOf(text, 1, [
      ['b', 0, 'd'],
      ['b', 0, 'e'],
    ]),
  ).toEqual([5, 4]);
});

it.each([
  ['```yaml\na: 1\n```', /Markdown/],
  ['a: .inf', /cannot store/],
  ['a: !!set {b}', /plain map/],
  [`${'['.repeat(70)}${']'.repeat(70)}`, /64 levels/],
  [`a: ${'b'.repeat(1024 * 1024)}`, /1 MiB/],
])('refuses what cannot be sent, case %#', (text, message) => {
  expect(readDocuments(text).fault.message).toMatch(message);
});
