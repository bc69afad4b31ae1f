import fc from 'fast-check';
import { reapply } from './reapply';

const key = fc.constantFrom('a', 'b', 'c');
const map = value => fc.dictionary(key, value, { noNullPrototype: true });
const tree = map(
  fc.oneof(fc.nat(2), fc.array(fc.nat(1), { maxLength: 2 }), map(fc.nat(2))),
);

it('keeps both changes when they are in different fields', () => {
  fc.assert(
    fc.property(tree, tree, tree, tree, (x, y, myX, theirY) => {
      expect(reapply({ x, y }, { x: myX, y }, { x, y: theirY })).toEqual({
        value: { x: myX, y: theirY },
        clashes: [],
      });
    }),
    { seed: 6 },
  );
});

it('gives the same for both orders unless it names a clash', () => {
  fc.assert(
    fc.property(tree, tree, tree, (base, mine, theirs) => {
      const { value, clashes } = reapply(base, mine, theirs);
      fc.pre(clashes.length === 0);
      expect(reapply(base, theirs, mine).value).toEqual(value);
    }),
    { seed: 6 },
  );
});

it('names a field that one removed and the other changed', () => {
  expect(reapply({ spec: { a: 1 } }, { spec: {} }, { spec: { a: 2 } })).toEqual(
    {
      value: { spec: {} },
      clashes: ['spec.a'],
    },
  );
});
