import fc from 'fast-check';
import { expired } from './Retention';

const DAY = 24 * 3_600_000;
const NOW = 100 * DAY;
const limits = { maxDays: 30, maxEntries: 3 };
const histories = fc
  .array(
    fc.record({
      type: fc.constantFrom('revision', 'event', 'health', 'rollout'),
      at: fc.integer({ min: 40 * DAY, max: NOW }),
      healthy: fc.boolean(),
    }),
    { maxLength: 60, size: 'max' },
  )
  .map(entries =>
    entries
      .sort((a, b) => b.at - a.at)
      .map(entry => ({
        ...entry,
        healthy: entry.healthy && entry.type === 'revision',
      })),
  );
const keptOf = entries => {
  const gone = expired(entries, limits, NOW);
  return entries.filter(entry => !gone.includes(entry));
};

it('is bounded by age and count, and keeps the last healthy revision', () => {
  fc.assert(
    fc.property(histories, entries => {
      const kept = keptOf(entries);
      const isHealthy = ({ healthy }) => healthy;
      expect(kept.find(isHealthy)).toBe(entries.find(isHealthy));
      const old = kept.filter(({ at }) => at < NOW - 30 * DAY);
      expect(old.length).toBeLessThanOrEqual(4);
      expect(kept.length).toBeLessThanOrEqual(4 * limits.maxEntries + 2);
      expect(keptOf(kept)).toEqual(kept);
    }),
    { seed: 1 },
  );
});

it('lets no flood of events push a revision out', () => {
  const revisions = [1, 2].map(() => ({ type: 'revision', at: NOW }));
  const events = Array.from({ length: 9 }, () => ({ type: 'event', at: NOW }));
  expect(keptOf([...events, ...revisions])).toEqual([
    ...events.slice(0, 3),
    ...revisions,
  ]);
});

it('forgets an object that was deleted long ago', () => {
  const healthy = { type: 'revision', at: 0, healthy: true };
  expect(keptOf([{ type: 'deletion', at: DAY }, healthy])).toEqual([]);
  expect(keptOf([{ type: 'deletion', at: NOW }, healthy])).toContain(healthy);
});
