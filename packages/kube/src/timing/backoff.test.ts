import fc from 'fast-check';
import { backoffMs } from './backoff';

const options = { initialMs: 100, maxMs: 10_000 };

it('doubles up to its limit, spread over the upper half of each step', () => {
  expect(
    [1, 2, 3, 5000].map(failures => backoffMs(failures, options, () => 1)),
  ).toEqual([100, 200, 400, 10_000]);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 5000 }), failures => {
      expect(backoffMs(failures, options, () => 0)).toBe(
        backoffMs(failures, options, () => 1) / 2,
      );
    }),
    { seed: 1 },
  );
});
