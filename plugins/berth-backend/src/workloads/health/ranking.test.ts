import { rankOf } from '@berth/health';
import fc from 'fast-check';
import { batchesOf, joined, rankedPage } from './ranking';

const state = fc.constantFrom(
  'healthy',
  'progressing',
  'degraded',
  'suspended',
  'unknown',
);
const namespaces = fc.array(
  fc.array(fc.record({ state, problems: fc.constantFrom([], [{}]) })),
);

it('gives each row on exactly one page, the worst first, and counts them all', () =>
  fc.assert(
    fc.property(
      namespaces,
      fc.integer({ min: 1, max: 7 }),
      fc.option(state),
      (rows, limit, wanted) => {
        const groups = joined(rows.map(batchesOf));
        const all = rows.flat();
        const picked = all.filter(row => !wanted || row.state === wanted);
        const paged = [];
        for (let offset = 0; offset <= picked.length; offset += limit) {
          const page = rankedPage(groups, { offset, limit, state: wanted });
          expect(page.total).toBe(picked.length);
          expect(page.counts.degraded).toBe(
            all.filter(row => row.state === 'degraded').length,
          );
          paged.push(...page.items);
        }
        expect(paged.map(rankOf)).toEqual(picked.map(rankOf).sort());
        expect(new Set(paged).size).toBe(picked.length);
        expect(paged.every(row => picked.includes(row))).toBe(true);
      },
    ),
    { seed: 16 },
  ));

it('gives the same list whether or not the batches are joined, and leaves them as they were', () =>
  fc.assert(
    fc.property(namespaces, fc.option(state), (rows, wanted) => {
      const groups = rows.map((each, namespace) =>
        batchesOf(each.map((row, at) => ({ ...row, namespace, at }))),
      );
      const apart = rankedPage(groups.flat(), { state: wanted });
      expect(rankedPage(joined(groups), { state: wanted })).toEqual(apart);
      expect(rankedPage(groups.flat(), { state: wanted })).toEqual(apart);
    }),
    { seed: 16 },
  ));
