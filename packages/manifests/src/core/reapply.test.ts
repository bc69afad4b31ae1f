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

it('keeps the annotation that one added when the other removed the last', () => {
  const having = annotations => ({ metadata: { annotations } });
  expect(
    reapply(having({ a: '1' }), { metadata: {} }, having({ a: '1', b: '2' })),
  ).toEqual({ value: having({ b: '2' }), clashes: [] });
});

describe('in a list whose items have a key', () => {
  const listOf = (...names) =>
    fc.uniqueArray(
      fc.record({ name: fc.constantFrom(...names), value: fc.nat(2) }),
      { selector: ({ name }) => name },
    );
  const list = listOf('A', 'B', 'C', 'D');
  const byName = items =>
    Object.fromEntries(items.map(item => [item.name, item]));
  const only = (items, others) =>
    items.filter(({ name }) => name in byName(others));

  it('keeps the variable that each one added, also to a list that was absent', () => {
    const [a, b] = [{ name: 'A' }, { name: 'B' }];
    expect(reapply({}, { env: [a] }, { env: [b] })).toEqual({
      value: { env: [b, a] },
      clashes: [],
    });
    expect(reapply({ env: [a] }, {}, { env: [a, b] })).toEqual({
      value: { env: [b] },
      clashes: [],
    });
  });

  it('keeps all that both added, each in the place that its author gave it', () => {
    const mixed = (base, added) =>
      fc
        .array(fc.nat(), { minLength: 2, maxLength: 2 })
        .map(places =>
          added.reduce(
            (items, item, at) =>
              items.toSpliced(places[at] % (items.length + 1), 0, item),
            base,
          ),
        );
    const edits = fc
      .tuple(list, listOf('M', 'N'), listOf('T', 'U'))
      .chain(([base, my, their]) =>
        fc.tuple(fc.constant(base), mixed(base, my), mixed(base, their)),
      );
    fc.assert(
      fc.property(edits, ([base, mine, theirs]) => {
        const { value, clashes } = reapply(base, mine, theirs);
        expect(clashes).toEqual([]);
        expect(only(value, mine)).toEqual(mine);
        expect(only(value, theirs)).toEqual(theirs);
        expect(value).toHaveLength(mine.length + theirs.length - base.length);
      }),
      { seed: 6 },
    );
  });

  it('merges the items as it would the entries of a map, and repeats none', () => {
    fc.assert(
      fc.property(list, list, list, (base, mine, theirs) => {
        const { value, clashes } = reapply(base, mine, theirs);
        const asMaps = reapply(byName(base), byName(mine), byName(theirs));
        expect(byName(value)).toEqual(asMaps.value);
        expect(value).toHaveLength(Object.keys(asMaps.value).length);
        expect(clashes.filter(each => !each.includes('order'))).toHaveLength(
          asMaps.clashes.length,
        );
      }),
      { seed: 6, numRuns: 500 },
    );
  });

  it('names the item that both changed, and an order that both changed', () => {
    const env = value => ({ env: [{ name: 'A', value }] });
    expect(reapply(env(1), env(2), env(3))).toEqual({
      value: env(2),
      clashes: ['env[A].value'],
    });
    const order = names => ({ env: [...names].map(name => ({ name })) });
    expect(reapply(order('ABC'), order('BAC'), order('ACB'))).toEqual({
      value: order('BAC'),
      clashes: ['the order of env'],
    });
  });
});

it('does not mix two commands, or lists with a repeated key', () => {
  expect(
    reapply({ run: ['a'] }, { run: ['a', 'b'] }, { run: ['a', 'c'] }),
  ).toEqual({ value: { run: ['a', 'b'] }, clashes: ['run'] });
  const twice = [{ name: 'A' }, { name: 'A', value: 1 }];
  expect(reapply({}, { env: twice }, { env: [{ name: 'B' }] })).toEqual({
    value: { env: twice },
    clashes: ['env'],
  });
});
