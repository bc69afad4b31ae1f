import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startRealNode } from '@berth/local-cluster';
import { expect, test } from '@playwright/test';
import { Demo, scratchFolder } from '../Demo';
import { applyCorpus, CORPUS } from './faults/corpus';

const ROUND_MS = 5_000;
/** Long enough for a crash loop to go round, and for the slowest rule. */
const WATCH_MS = { least: 150_000, most: 400_000 };

let node;
let demo;
let token;

test.beforeAll(async () => {
  test.setTimeout(1_200_000);
  node = await startRealNode();
  const [entities, config] = ['entities.yaml', 'config.json'].map(name =>
    join(scratchFolder(), name),
  );
  const components = CORPUS.map(({ name, the }) => ({
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: { name, annotations: the.labels },
    spec: { type: 'service', lifecycle: 'test', owner: 'platform-team' },
  }));
  writeFileSync(
    entities,
    components.map(each => JSON.stringify(each)).join('\n---\n'),
  );
  writeFileSync(
    config,
    JSON.stringify({
      catalog: { locations: [{ type: 'file', target: entities }] },
    }),
  );
  demo = await Demo.start({
    args: ['--kubeconfig', node.kubeconfig, '--config', config],
  });
  token = await demo.tokenOf('platform-admin');
});

test.afterAll(async () => {
  await demo?.stop();
  await node?.stop();
});

const ask = name =>
  demo.post('/health/query', token, { entityRef: `component:default/${name}` });

/** Why the last of these replies, or the way there, is not what the case calls for. */
function missOf({ state, cause, remedy }, replies) {
  const last = replies.at(-1);
  const states = replies.map(reply => reply.state);
  const said = JSON.stringify(last);
  if (!cause) {
    const alarm = replies.find(
      reply => reply.problems.length > 0 || reply.state === 'degraded',
    );
    if (alarm) return `a false alarm: ${JSON.stringify(alarm)}`;
  } else if (
    last.problems.length !== 1 ||
    !cause.test(last.problems[0].cause)
  ) {
    return `not the one cause ${cause}: ${said}`;
  } else if (last.problems[0].remedy !== remedy) {
    return `not the remedy ${remedy}: ${said}`;
  }
  if (last.state !== state) return `not ${state}: ${said}`;
  const flaps = states.some(
    (each, at) => each !== 'degraded' && states[at - 1] === 'degraded',
  );
  return flaps ? `it flaps: ${states.join(' ')}` : undefined;
}

test('names the one true cause of each fault, and raises no alarm for what only looks like one', async () => {
  test.setTimeout(900_000);
  for (const { name } of CORPUS)
    await expect.poll(() => ask(name)).toHaveProperty('state');

  let appliedAt = Infinity;
  const replies = new Map(CORPUS.map(each => [each, []]));
  const misses = () =>
    CORPUS.flatMap(each => {
      const miss = missOf(each, replies.get(each));
      return miss ? `${each.name}: ${miss}` : [];
    });
  const isOver = () => {
    const watchedMs = Date.now() - appliedAt;
    // Waiting mends neither a flap nor a false alarm.
    const mayMend = miss => !/: (it flaps|a false alarm): /.test(miss);
    return (
      watchedMs > WATCH_MS.most ||
      (watchedMs > WATCH_MS.least && !misses().some(mayMend))
    );
  };
  const watch = async () => {
    while (!isOver()) {
      const round = sleep(ROUND_MS);
      for (const each of CORPUS) replies.get(each).push(await ask(each.name));
      await round;
    }
  };
  await Promise.all([
    watch(),
    applyCorpus(node.client).then(() => (appliedAt = Date.now())),
  ]);

  const score = cases =>
    `${cases.filter(each => !missOf(each, replies.get(each))).length} of ${cases.length}`;
  const { true: faults, false: lookAlikes } = Object.groupBy(
    CORPUS,
    ({ cause }) => Boolean(cause),
  );
  process.stdout.write(
    `Right about ${score(faults)} faults and ${score(lookAlikes)} look-alikes\n`,
  );
  expect(misses()).toEqual([]);
});
