import { KINDS } from '@berth/manifests';
import { Assessment } from './Assessment';

const labels = { app: 'same' };
const pair = (_, at) => {
  const metadata = kind => ({
    namespace: 'shop',
    name: `n${at}`,
    uid: `${kind}${at}`,
    labels,
  });
  const template = {
    metadata: { labels },
    spec: { containers: [{ name: 'app', image: 'web:1' }] },
  };
  return [
    {
      type: 'services',
      object: {
        ...KINDS.service,
        metadata: metadata('s'),
        spec: { selector: labels },
      },
    },
    {
      type: 'deployments',
      object: {
        ...KINDS.deployment,
        metadata: metadata('d'),
        spec: { replicas: 0, selector: { matchLabels: labels }, template },
      },
    },
  ].map(item => ({ item }));
};
const assess = count =>
  Assessment.of('local', 'shop', Array.from({ length: count }, pair).flat(), {
    events: new Map(),
    sees: () => true,
  });

it('stops judging a namespace whose workloads all match the same Services, says why, and lets other work run meanwhile', async () => {
  let hadTurn = false;
  setImmediate(() => (hadTurn = true));
  const { batches, size } = await assess(1_000);
  expect(hadTurn).toBe(true);
  expect(size).toBeLessThan(260_000);
  expect(batches.flatMap(({ items }) => items)).toHaveLength(1_000);
  expect(
    batches.find(({ state }) => state === 'unknown').items[0].summary,
  ).toContain('over 250,000 parts');
  expect((await assess(100)).batches.map(({ state }) => state)).toEqual([
    'suspended',
  ]);
});
