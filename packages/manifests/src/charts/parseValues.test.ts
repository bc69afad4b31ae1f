import fc from 'fast-check';
import { parse } from 'yaml';
import { parseValues } from './parseValues';
import { plainValue } from '../core/yaml/values';
import { writeValues } from './writeValues';

const read = text => plainValue(parseValues(text).root);
const failure = (text, options?) => {
  try {
    parseValues(text, options);
  } catch (error) {
    return `${error.line}: ${error.message}`;
  }
  return 'accepted';
};
const casings = words =>
  words.flatMap(word => [
    word,
    word[0].toUpperCase() + word.slice(1),
    word.toUpperCase(),
  ]);

it.each([
  ...casings(['y', 'yes', 'on', 'true']).map(word => [word, true]),
  ...casings(['n', 'no', 'off', 'false']).map(word => [word, false]),
  ...['~', 'null', 'Null', 'NULL', ''].map(word => [word, null]),
  ...[
    'yEs',
    'tRUE',
    '12:30',
    '1.2.3',
    '=',
    '123e4567',
    '2024-01-15',
    '2024-01-15T10:00:00Z',
    '0x1FFFFFFFFFFFFFFFF',
    '_1',
  ].map(word => [word, word]),
  ['0755', 493],
  ['0o17', 15],
  ['0x1F', 31],
  ['0X1f', 31],
  ['0b101', 5],
  ['1_000', 1000],
  ['+5', 5],
  ['00', 0],
  ['089', 89],
  ['1e3', 1000],
  ['1.10', 1.1],
  ['1.0', 1],
  ['1.', 1],
  ['.5', 0.5],
  ['9007199254740993', 9007199254740992],
  ['"no"', 'no'],
  ['!!str 5', '5'],
  ['!custom 5', '5'],
  ['!!binary aGk=', 'hi'],
  ['!!int "5"', 5],
])('reads %j as %j', (text, value) => {
  expect(read(`a: ${text}`)).toStrictEqual({ a: value });
});

it.each([
  [
    '{on: 1, n: 2, 80: 3, 1.50: 4, 0755: 5}',
    { true: 1, false: 2, 80: 3, 1.5: 4, 493: 5 },
  ],
  ['a: {b: 1}\na: {c: 2}', { a: { c: 2 } }],
  ['a: 1\n---\nb: [', { a: 1 }],
  ['a: 1\n...\nb: 2', { a: 1 }],
  ['---\n---\nb: 2', {}],
  ['# note\n---\nb: 2', { b: 2 }],
  ['%YAML 1.1\n---\nb: 1:30', { b: '1:30' }],
  ['', {}],
  ['# note', {}],
  ['null', {}],
  ['b: &b {z: 1}\nc: {<<: *b, z: 2}', { b: { z: 1 }, c: { z: 2 } }],
  ['b: &b {z: 1}\nc: {z: 2, <<: *b}', { b: { z: 1 }, c: { z: 1 } }],
  ['d: {<<: [&b {z: 1}, &c {z: 2, w: 3}]}', { d: { z: 1, w: 3 } }],
  ['"<<": 1', { '<<': 1 }],
  ['a: [b: 1]', { a: [{ b: 1 }] }],
  ['a:\n  b: [\n  1,\n2]', { a: { b: [1, 2] } }],
  ["a:\n  b: 'one\n  two'", { a: { b: 'one two' } }],
  ['a: [cat, -]', { a: ['cat', '-'] }],
  ['a:\n- b:\n  -\n- c', { a: [{ b: [null] }, 'c'] }],
  ['a:\n- |\n  -\n  - # b\n- c', { a: ['-\n- # b\n', 'c'] }],
  [
    '? a\n? b # c\n: 1\nd: {e, f: }',
    { a: null, b: 1, d: { e: null, f: null } },
  ],
])('reads %j as %j', (text, values) => {
  expect(read(text)).toStrictEqual(values);
});

it('expands an alias to a copy of its own', () => {
  const { a, b } = read('a: &x {list: [1]}\nb: *x');
  expect(b).toEqual(a);
  expect(b.list).not.toBe(a.list);
});

it.each([
  ['a: 1\nb: .inf', /^2: a number is not finite/],
  ['a: .nan', /^1: a number is not finite/],
  ['~: 1', /^1: a key is empty/],
  ['[a]: 1', /^1: a key is empty, a list or a map/],
  ['a: 1\nb: {{ .x }}', /^2: a key is empty, a list or a map/],
  ['a: *nowhere', /^1: an alias has no anchor/],
  ['a: &x\n  b: *x', /^2: an alias refers to the value that it is in/],
  ['a:\n\tb: 1', /^2: .*tab/],
  ['a:\u00a01\nb: 2', /^1: .*no-break space/],
  ['- a', /^1: holds a list/],
  ['text', /^1: holds a single value/],
  ['a: 1\n<<: 5', /^2: "<<" takes a map/],
  ['a: "open\n', /^1: is not valid YAML/],
  ['a: 1\n]\nb: 2', /^2: is not valid YAML/],
  ['{a: 1}}\nb: 2', /^1: is not valid YAML/],
  ['---a: 1', /^1: .*a line of its own/],
  ['a: 1\nb\nc: 2', /^2: .*lacks its colon/],
  ['a: 1\nb: [1,\n  2\n', /^2: .*bracket is not closed/],
  ['  a: 1\nb: 2', /^2: is not valid YAML/],
  ['a: 1\nb: \0', /^2: holds a control character/],
])('refuses %j, and names the line', (text, message) => {
  expect(failure(text)).toMatch(message);
});

it('refuses an alias bomb, be it many values or long ones', () => {
  const levels = Array.from(
    { length: 40 },
    (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`,
  );
  expect(failure(['a0: &a0 []', ...levels].join('\n'))).toMatch(/2 MiB/);
  expect(
    failure(`a: &a ${'x'.repeat(100_000)}\nb: [${'*a,'.repeat(100)}]`),
  ).toMatch(/^2: its aliases expand/);
});

it('takes 100 levels and refuses more, also when aliases add them', () => {
  const nested = depth => `${'{a: '.repeat(depth)}1${'}'.repeat(depth)}`;
  expect(failure(nested(100))).toBe('accepted');
  for (const text of [
    nested(101),
    `a: ${'['.repeat(1_000_000)}`,
    `a:\n${'- '.repeat(500_000)}1`,
    `x: &x ${nested(60)}\nz: ${nested(60).replace('1', '*x')}`,
  ])
    expect(failure(text)).toMatch(/more than 100 levels/);
});

it('keeps __proto__ as a key', () => {
  const values = read('__proto__: {polluted: 1}\nconstructor: 2');
  expect(JSON.stringify(values)).toBe(
    '{"__proto__":{"polluted":1},"constructor":2}',
  );
  expect(writeValues(values)).toBe(
    '__proto__:\n  polluted: 1\nconstructor: 2\n',
  );
  expect({}.polluted).toBeUndefined();
});

it('reads the same with CRLF and a byte order mark', () => {
  const text = 'a: |\n  one\n  two\nb: "x\n  y"\nc: NO\n';
  expect(parseValues(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(
    parseValues(text),
  );
});

it('notes what is not read as it is written', () => {
  const text = 'a: NO\non: 1\nb: 1.20\nb: 0644\nc: 1.5\nd: True\n---\ne: 1';
  expect(
    parseValues(text).notes.map(
      ({ line, message }) => `${line} ${message.split(';')[0]}`,
    ),
  ).toEqual([
    '1 NO is read as false',
    '2 the key on is read as true',
    '3 1.20 is read as 1.2',
    '4 "b" is repeated, and only the last one counts',
    '4 0644 is read as 420',
    '8 only the first document is read',
  ]);
});

it('quotes nothing of a Secret, whatever is wrong with it', () => {
  const parts = [...'"\'[]{}:*&!|>%@`\\,?-# \n\t', ': ', '0777', 'hunter2'];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...parts), { maxLength: 12 }),
      bits => {
        const text = `hunter2: ${bits.join('')}`;
        const message = failure(text, { secret: true });
        const said =
          message === 'accepted'
            ? JSON.stringify(parseValues(text, { secret: true }).notes)
            : message;
        expect(said).toMatch(/^(\[|\d+: )/);
        expect(said).not.toMatch(/hunter|777|511/);
      },
    ),
    { seed: 1, numRuns: 3_000 },
  );
});

it('reads back what it writes, and so does a YAML 1.2 reader', () => {
  const text = fc.oneof(
    fc.constantFrom('no', 'y', '1:30', '0o7', '<<', '~', '', 'k'.repeat(1_100)),
    fc.string({ unit: fc.constantFrom(...'a1 \n:#-|"é\u0085\u2028\t') }),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  const { map } = fc.letrec(tie => ({
    map: fc.dictionary(text, tie('value'), { maxKeys: 4 }),
    value: fc.oneof(
      { maxDepth: 4 },
      text,
      fc.constantFrom(null, true, 1e21, 1e-7, -5, 0.1),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('map'),
    ),
  }));
  fc.assert(
    fc.property(map, fc.constantFrom(0, 0, 19), (inner, depth) => {
      let values = inner;
      for (let level = 0; level < depth; level++) values = { a: values };
      const written = writeValues(values);
      const expected = JSON.parse(JSON.stringify(values));
      expect(read(written)).toEqual(expected);
      expect(parse(written)).toEqual(expected);
    }),
    { seed: 1, numRuns: 500 },
  );
});
