import { rankOf } from '@berth/health';
import fc from 'fast-check';
import { batchesOf, rankedPage } from './ranking';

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
        const groups = rows.map(batchesOf);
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
