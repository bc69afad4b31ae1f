import { Workers } from '../../platform/workers/Workers';
import { MERGE_FOR_APP } from './mergeForApp';
import { sightLayers } from './sightLayers';

jest.setTimeout(120_000);

const MIB = 2 ** 20;
const small = new Workers({ heapMiB: 128 });
const usual = new Workers();
afterAll(() => [small, usual].forEach(workers => workers.stop()));

async function merge(workers, texts) {
  const refs = texts.map((_, at) => ({
    kind: 'ConfigMap',
    namespace: 'shop',
    name: String(at),
    role: 'extra',
  }));
  const sightings = await sightLayers(refs, async ({ name }) => ({
    object: { kind: 'ConfigMap', data: { values: texts[name] } },
  }));
  const app = { metadata: { name: 'web', namespace: 'shop' } };
  return workers.run(MERGE_FOR_APP, { app, sightings }, { tenant: 'shop' });
}

const lines = (length, line) =>
  Array.from({ length }, (_, at) => line(at)).join('\n');
const text = at => `key${at}: ${'x'.repeat(MIB - 20)}`;

it.each([
  ['100 levels', [`a: ${'['.repeat(MIB - 3)}`]],
  ['100 levels', [`a:\n${'- '.repeat(MIB / 2 - 3)}b`]],
  [
    'aliases expand to more than 2 MiB',
    [
      `a0: &a0 x\n${lines(60, at => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`)}`,
    ],
  ],
  ['more than 8 MiB', Array(500).fill(text(0))],
  ['larger than the 1 MiB', [text(0), text(1)]],
])('names the limit, %s, in a heap of 128 MiB', async (limit, texts) => {
  expect((await merge(small, texts)).refusal.message).toContain(limit);
});

it("has room in a worker's heap for 8 MiB of small maps", async () => {
  const layer = lines(28_000, at => `service${at}:\n  image:\n    tag: v1`);
  const { forHelm } = await merge(usual, Array(8).fill(layer));
  expect(forHelm.text.match(/tag: v1/g)).toHaveLength(28_000);
});
