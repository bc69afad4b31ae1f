/** @jest-environment node */
import fc from 'fast-check';
import { readEnvFile } from './readEnvFile';

const read = text => Object.fromEntries(readEnvFile(Buffer.from(text)));

it('reads a file as people save it like a clean one', () => {
  const variable = fc.record({
    value: fc.string({ unit: fc.constantFrom(...'aZ9 =#$é/:\n') }),
    quote: fc.constantFrom("'", '"', ''),
    before: fc.constantFrom('', '  ', 'export ', '\n', '# it\'s A="b\n'),
    equals: fc.constantFrom('=', ' = '),
    after: fc.constantFrom('', ' \t', ' # a note'),
  });
  fc.assert(
    fc.property(
      fc.array(variable, { minLength: 1 }),
      fc.constantFrom('', '\uFEFF'),
      fc.constantFrom('\n', '\r\n', '\r'),
      (variables, mark, lineEnd) => {
        const lines = variables.map(({ value, ...style }, at) => {
          const quote = style.quote || (/[#\n]|^ | $/.test(value) ? '"' : '');
          return `${style.before}V${at}${style.equals}${quote}${value}${quote}${style.after}`;
        });
        expect(read(mark + lines.join('\n').replaceAll('\n', lineEnd))).toEqual(
          Object.fromEntries(
            variables.map(({ value }, at) => [`V${at}`, value]),
          ),
        );
      },
    ),
    { seed: 17, numRuns: 500 },
  );
});

it.each([
  'just hunter2',
  'PASSWORD=hunter2#more',
  'PASSWORD="hunter2',
  'PASSWORD="hunter2\\"more"',
  'MY PASSWORD=hunter2',
])('refuses %j by its line, and does not quote it', line => {
  expect(() => read(`A="1\n2"\n\n${line}\nB=2`)).toThrow(
    /^Line 4 is not NAME=value(?!.*hunter2)/,
  );
});

it('says so if a file is in another encoding, or has nothing', () => {
  expect(() => readEnvFile(Buffer.from('\uFEFFA=1', 'utf16le'))).toThrow(
    'Save it as UTF-8',
  );
  expect(() => read(`${'\n'.repeat(2 ** 20)}# A=1`)).toThrow('no variables');
});
