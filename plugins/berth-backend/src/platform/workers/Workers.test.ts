import { tasks } from './__testUtils__/tasks';
import { Workers } from './Workers';

let workers;
afterEach(() => workers.stop());

const echo = (tenant, value) => workers.run(tasks.echo, value, { tenant });

it("hands back a task's output, or its error with the fields", async () => {
  workers = new Workers();
  expect(await echo('a', 'blå')).toBe('blå');
  await expect(
    workers.run(tasks.refuse, 'too odd', { tenant: 'a' }),
  ).rejects.toMatchObject({ name: 'InputError', message: 'too odd', line: 3 });
});

it('takes tenants in turn', async () => {
  workers = new Workers({ workers: 1 });
  const order = [];
  await Promise.all(
    ['a1', 'a2', 'a3', 'b1', 'b2', 'c1'].map(async name =>
      order.push(await echo(name[0], name)),
    ),
  );
  expect(order).toEqual(['a1', 'b1', 'c1', 'a2', 'b2', 'a3']);
});

it('keeps a worker for others while one tenant has endless work', async () => {
  workers = new Workers();
  const endless = Promise.allSettled(
    [1, 2, 3].map(() => workers.run(tasks.spin, null, { tenant: 'a' })),
  );
  expect(await echo('b', 1)).toBe(1);
  workers.stop();
  expect((await endless).map(({ reason }) => reason.message)).toEqual(
    Array(3).fill(expect.stringContaining('Berth is stopping')),
  );
});

it('drops a waiting task whose caller has gone', async () => {
  workers = new Workers({ workers: 1 });
  const caller = new AbortController();
  const first = echo('a', 1);
  const turn = { tenant: 'a', signal: caller.signal };
  const dropped = workers.run(tasks.spin, null, turn);
  caller.abort(new Error('gone'));
  await expect(dropped).rejects.toThrow('gone');
  await expect(workers.run(tasks.spin, null, turn)).rejects.toThrow('gone');
  expect([await first, await echo('a', 2)]).toEqual([1, 2]);
});

it("refuses a request past its user's share, or past all shares", async () => {
  workers = new Workers({ share: 2, shares: 3 });
  const request = tenant =>
    workers
      .runWithinShare(tasks.echo, 'done', { tenant })
      .catch(error => error.statusCode ?? error.name);
  expect(await Promise.all([...'aaabc'].map(request))).toEqual([
    'done',
    'done',
    429,
    'done',
    'ServiceUnavailableError',
  ]);
  expect(await request('a')).toBe('done');
});

it.each([
  ['dies', 'die', {}, /its worker ended with SIGKILL/],
  ['runs out of memory', 'hoard', { heapMiB: 96 }, /more than the 96 MiB/],
  ['never ends', 'spin', { taskMs: 8_000 }, /more than 8 s/],
])('fails only the task whose worker %s', async (_, task, limits, message) => {
  workers = new Workers({ workers: 1, ...limits });
  const failed = workers.run(tasks[task], null, { tenant: 'a' });
  const next = echo('b', 1);
  await expect(failed).rejects.toThrow(message);
  expect(await next).toBe(1);
});
