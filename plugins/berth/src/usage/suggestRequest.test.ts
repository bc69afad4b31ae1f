import fc from 'fast-check';
import { suggestRequest } from './suggestRequest';

it('suggests less for an idle container, passes over a short peak of CPU but not of memory, and says nothing without data', () => {
  const peaked = (usual, peak) => [null, peak, ...Array(30).fill(usual)];
  expect(suggestRequest('cpu', peaked(0.1, 3), { request: 2 })).toEqual({
    used: 0.1,
    request: '130m',
  });
  expect(
    suggestRequest('memory', peaked(2 ** 20, 2 ** 30), { request: 2 ** 29 })
      .request,
  ).toBe('1280Mi');
  expect(suggestRequest('cpu', [null], { request: 2 })).toBeUndefined();
});

it('stays within the limit, and has nothing to add once it is followed', () =>
  fc.assert(
    fc.property(
      fc.array(fc.nat(4_000)),
      fc.nat(4_000),
      fc.integer({ min: 1, max: 4_000 }),
      (millis, a, b) => {
        const series = millis.map(each => each / 1_000);
        const [request, limit] = [Math.min(a, b) / 1_000, b / 1_000];
        const first = suggestRequest('cpu', series, { request, limit });
        const followed = first ? parseInt(first.request, 10) / 1_000 : request;
        expect(followed).toBeLessThanOrEqual(limit);
        expect(
          suggestRequest('cpu', series, { request: followed, limit }),
        ).toBeUndefined();
      },
    ),
    { seed: 17 },
  ));
