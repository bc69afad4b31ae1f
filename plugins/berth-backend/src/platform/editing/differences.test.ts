import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { differences, firstOf, inWords } from './differences';

const words = (before, after) => inWords(differences(before, after));
const variable = (name, value) => ({ name, value });

it.each([
  [
    { port: 1, image: 'r.io:5000/web:1.4.2' },
    { port: 2, image: 'r.io:5000/web:2.0.0' },
    ['the image went from 1.4.2 to 2.0.0', 'port went from 1 to 2'],
  ],
  [{ image: 'a:1' }, { image: 'b:1' }, ['the image went from a:1 to b:1']],
  [
    { env: [variable('A', '1'), variable('B', '1')] },
    { env: [variable('B', ''), variable('C', '1')] },
    ['env.A was removed', 'env.B.value went from 1 to ""', 'env.C was added'],
  ],
  [
    { args: ['a'] },
    { args: ['b'], on: false },
    ['args changed', 'on was set to false'],
  ],
])('tells the way from %j to %j', (before, after, expected) => {
  expect(words(before, after)).toEqual(expected);
});

it('finds a change exactly when there is one, and tells it briefly', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (before, after) => {
      const told = firstOf(words(before, after));
      expect(told.length === 0).toBe(isDeepStrictEqual(before, after));
      expect(told.length).toBeLessThanOrEqual(6);
      expect(words(before, before)).toEqual([]);
    }),
    { seed: 1 },
  );
});
