import fc from 'fast-check';
import { HISTORY_ANNOTATION, readHistory, recordHistory } from './specHistory';

const EDIT = { replacedAt: 'now', replacedBy: 'ada' };
const edited = (object, spec, passwords = []) => ({
  metadata: {
    annotations: {
      [HISTORY_ANNOTATION]: recordHistory(object, passwords, EDIT),
    },
  },
  spec,
});

it('keeps the latest specs, and stays within its size', () => {
  fc.assert(
    fc.property(
      fc.array(fc.nat(40_000), { minLength: 2, maxLength: 14 }),
      sizes => {
        const specs = sizes.map((size, index) => ({
          index,
          text: 'x'.repeat(size),
        }));
        const object = specs
          .slice(1)
          .reduce((last, spec) => edited(last, spec), {
            metadata: {},
            spec: specs[0],
          });
        const history = readHistory(object, []).map(({ spec }) => spec);
        expect(history).toEqual(
          specs.slice(0, -1).reverse().slice(0, Math.max(1, history.length)),
        );
        expect(
          object.metadata.annotations[HISTORY_ANNOTATION].length,
        ).toBeLessThanOrEqual(65_536);
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});

it("gives each item of a list today's password of its namesake", () => {
  const paths = ['users[0].password'];
  const before = {
    users: [
      { name: 'a', password: 'old-a' },
      { name: 'b', password: 'old-b' },
    ],
  };
  const object = edited(
    { metadata: {}, spec: before },
    { users: [{ name: 'b', password: 'new-b' }] },
    paths,
  );
  expect(JSON.stringify(object.metadata)).not.toContain('old-');
  expect(readHistory(object, paths)[0].spec).toStrictEqual({
    users: [{ name: 'a' }, { name: 'b', password: 'new-b' }],
  });
});

it('reads a damaged annotation as no history', () => {
  for (const text of ['', '{', '{}', '[1, null, {"spec": 2}]'])
    expect(
      readHistory(
        { metadata: { annotations: { [HISTORY_ANNOTATION]: text } } },
        [],
      ),
    ).toEqual([]);
});
