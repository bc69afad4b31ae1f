import fc from 'fast-check';
import { keyOf } from '../objects/identity';
import { LabelSelector } from '../objects/LabelSelector';
import { Store } from './Store';

const few = fc.constantFrom('a', 'b', 'c');
const maybe = arbitrary => fc.option(arbitrary, { nil: undefined });
const object = fc.record({
  metadata: fc.record({
    name: few,
    namespace: few,
    labels: fc.dictionary(few, few),
    ownerReferences: fc.array(fc.record({ uid: few }), { maxLength: 2 }),
  }),
});
const query = fc.record({
  namespace: maybe(few),
  ownerUid: maybe(few),
  selector: maybe(
    fc
      .constantFrom('a=a', 'a in (a,b,a),b', 'a!=b', 'b=c,c=a', '!c')
      .map(LabelSelector.parse),
  ),
});

it('answers from its indexes what a scan would, after any changes', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.boolean(), object), { maxLength: 40, size: 'max' }),
      query,
      (steps, { namespace, ownerUid, selector }) => {
        const store = new Store();
        const model = new Map();
        for (const [keep, item] of steps) {
          const key = keyOf(item.metadata);
          if (keep) store.set(item);
          else store.delete(key);
          model.set(key, keep ? item.metadata : undefined);
        }
        const scanned = [...model.values()].filter(
          metadata =>
            metadata &&
            (namespace ?? metadata.namespace) === metadata.namespace &&
            (!ownerUid ||
              metadata.ownerReferences.some(({ uid }) => uid === ownerUid)) &&
            (!selector || selector.matches(metadata.labels)),
        );
        expect(
          store
            .list({ namespace, ownerUid, selector })
            .map(({ metadata }) => keyOf(metadata))
            .sort(),
        ).toEqual(scanned.map(keyOf).sort());
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
