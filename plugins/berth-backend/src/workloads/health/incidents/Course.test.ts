import fc from 'fast-check';
import { Course } from './Course';

const DELAY = 180;

/** Looks every 10 s through spans of `[sign, seconds]`, and gives each new outcome with its time. */
function outcomesOf(spans) {
  const course = new Course(DELAY);
  const found = [];
  let now = 0;
  for (const [sign, seconds] of spans)
    for (const end = now + seconds; now < end; now += 10) {
      const outcome = course.after(sign, now);
      if (outcome && outcome !== found.at(-1)?.[0]) found.push([outcome, now]);
    }
  return found;
}

it('says nothing of a fault that ends within the delay', () => {
  expect(
    outcomesOf([
      ['degraded', 170],
      ['well', 100],
    ]),
  ).toEqual([]);
});

it('takes a crash loop that runs for minutes between crashes for one incident', () => {
  const turn = [
    ['degraded', 60],
    ['unsure', 10],
    ['restarted', 400],
  ];
  expect(outcomesOf([...turn, ...turn, ...turn, ['restarted', 200]])).toEqual([
    ['degraded', 470],
    ['recovered', 1_550],
  ]);
});

it('tells a deletion from a recovery', () => {
  expect(
    outcomesOf([
      ['degraded', 200],
      ['gone', 170],
      ['well', 170],
      ['gone', 190],
    ]),
  ).toEqual([
    ['degraded', 180],
    ['gone', 720],
  ]);
});

it('never sees a recovery unless the thing was seen well for the whole delay', () => {
  const interrupted = fc.tuple(
    fc.tuple(fc.constantFrom('well', 'restarted'), fc.nat(DELAY)),
    fc.tuple(
      fc.constantFrom('degraded', 'unsure'),
      fc.integer({ min: 1, max: 3_600 }),
    ),
  );
  fc.assert(
    fc.property(fc.array(interrupted), turns => {
      expect(outcomesOf([['degraded', 200], ...turns.flat()])).toEqual([
        ['degraded', 180],
      ]);
    }),
    { seed: 16 },
  );
});
