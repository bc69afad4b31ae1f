import { Mirror } from '../cache/Informer';
import { Loop } from './Loop';

afterEach(() => jest.useRealTimers());

it('runs a pass that a cache held up as soon as that cache is in sync, however long the back-off has grown', async () => {
  jest.useFakeTimers();
  const logger = { info() {}, warn() {} };
  const informer = new Mirror(
    { apiVersion: 'v1', kind: 'Secret' },
    object => object,
    logger,
  );
  const done = [];
  const loop = new (class extends Loop {
    async pass(key) {
      await informer.synced();
      done.push(key);
      return {};
    }
  })('Test', { logger }, {});

  for (const key of ['first outage', 'second outage']) {
    informer.fail(new Error('refused'));
    loop.queue.add(key);
    await jest.advanceTimersByTimeAsync(600_000);
    informer.confirm('synced');
    await jest.advanceTimersByTimeAsync(0);
  }
  expect(done).toEqual(['first outage', 'second outage']);
  await loop.stop();
});
