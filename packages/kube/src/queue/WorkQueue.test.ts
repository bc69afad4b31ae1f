import fc from 'fast-check';
import { sleep } from '../timing/sleep';
import { TerminalError, WorkQueue } from './WorkQueue';

beforeEach(() => jest.useFakeTimers({ doNotFake: ['queueMicrotask'] }));
afterEach(() => jest.useRealTimers());

function queueOf(work, concurrency = 1) {
  const runs = [];
  const queue = new WorkQueue({
    concurrency,
    backoff: { initialMs: 100, maxMs: 100_000 },
    onError() {},
    tenantOf: key => key.split('/').at(-2) ?? '',
    async work(key) {
      runs.push(key);
      return work(key);
    },
  });
  return { queue, runs };
}

it('runs a key once however often it is added while waiting', async () => {
  const { queue, runs } = queueOf(() => {});
  for (const key of 'abab') queue.add(key);
  await jest.runAllTimersAsync();
  expect(runs).toEqual(['a', 'b']);
});

it('never works on one key twice at once, keeps to its concurrency, and misses no change', async () => {
  const step = fc.record({
    key: fc.constantFrom(...'abcd'),
    urgent: fc.boolean(),
    waitMs: fc.nat(15),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 30 }), async steps => {
      const active = [];
      const overlaps = [];
      const dirty = new Set();
      const { queue } = queueOf(async key => {
        if (active.includes(key) || active.length >= 2) overlaps.push(key);
        dirty.delete(key);
        active.push(key);
        await sleep(10);
        active.splice(active.indexOf(key), 1);
      }, 2);
      for (const { key, urgent, waitMs } of steps) {
        dirty.add(key);
        queue.add(key, { urgent });
        await jest.advanceTimersByTimeAsync(waitMs);
      }
      await jest.runAllTimersAsync();
      expect({ overlaps, dirty: [...dirty], depth: queue.depth }).toEqual({
        overlaps: [],
        dirty: [],
        depth: 0,
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});

it('waits longer after each failure, without holding up other keys', async () => {
  const times = [];
  const { queue, runs } = queueOf(key => {
    if (key === 'bad' && times.push(Date.now()) < 5) throw new Error('not yet');
  });
  queue.add('bad');
  queue.add('good');
  await jest.runAllTimersAsync();
  expect(runs).toEqual(['bad', 'good', 'bad', 'bad', 'bad', 'bad']);
  [100, 200, 400, 800].forEach((ceiling, index) => {
    expect(times[index + 1] - times[index]).toBeGreaterThanOrEqual(ceiling / 2);
    expect(times[index + 1] - times[index]).toBeLessThanOrEqual(ceiling);
  });
});

it('leaves a terminal failure until the key changes', async () => {
  const { queue, runs } = queueOf(() => {
    throw new TerminalError('invalid', 'Invalid');
  });
  queue.add('a');
  await jest.advanceTimersByTimeAsync(3_600_000);
  expect(runs).toHaveLength(1);
  queue.add('a');
  await jest.runAllTimersAsync();
  expect(runs).toHaveLength(2);
});

it('takes an urgent key ahead of the backlog', async () => {
  const { queue, runs } = queueOf(() => sleep(10));
  for (const key of 'abcd') queue.add(key);
  await jest.advanceTimersByTimeAsync(5);
  queue.add('d', { urgent: true });
  await jest.runAllTimersAsync();
  expect(runs.join('')).toBe('adbc');
});

it("gives each tenant a turn, however long another's backlog", async () => {
  const { queue, runs } = queueOf(() => sleep(10));
  for (const key of ['a/1', 'a/2', 'a/3', 'a/4', 'b/1', 'b/2', 'c/1'])
    queue.add(key);
  await jest.runAllTimersAsync();
  expect(runs).toEqual(['a/1', 'b/1', 'c/1', 'a/2', 'b/2', 'a/3', 'a/4']);
});

it('works around a tenant whose keys hang, up to four times its concurrency', async () => {
  const { queue, runs } = queueOf(
    key => sleep(key === 'ok/1' ? 10 : 60_000),
    2,
  );
  for (const key of ['a/1', 'a/2', 'a/3']) queue.add(key);
  await jest.advanceTimersByTimeAsync(5_000);
  queue.add('ok/1');
  await jest.advanceTimersByTimeAsync(20);
  expect(runs).toEqual(['a/1', 'a/2', 'ok/1']);

  for (const tenant of 'bcdefghijk') queue.add(`${tenant}/1`);
  await jest.advanceTimersByTimeAsync(30_000);
  expect(runs.filter(key => key !== 'ok/1')).toHaveLength(8);
});

it('comes back when asked to, and not after it has stopped', async () => {
  const { queue, runs } = queueOf(() => ({ requeueAfterMs: 1000 }));
  queue.add('a');
  await jest.advanceTimersByTimeAsync(2500);
  await queue.stop();
  queue.add('b');
  await jest.runAllTimersAsync();
  expect(runs).toEqual(['a', 'a', 'a']);
});
