import fc from 'fast-check';
import { merge } from './merge';

const ascending = (a, b) => a - b;
const lists = fc.array(fc.array(fc.nat(20)), { maxLength: 4 });

it('gives the items of all lists in order', () => {
  fc.assert(
    fc.property(lists, all => {
      const sorted = all.map(list => list.toSorted(ascending));
      expect(merge(sorted, ascending)).toEqual(all.flat().sort(ascending));
    }),
    { seed: 1 },
  );
});

it('neither skips nor repeats an item over the pages, whatever order a list has', () => {
  fc.assert(
    fc.property(lists, fc.nat(12), (all, count) => {
      const firsts = all.map(list => list.slice(0, count));
      expect(merge(firsts, ascending, count)).toEqual(
        merge(all, ascending).slice(0, count),
      );
    }),
    { seed: 1 },
  );
});
