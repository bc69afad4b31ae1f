import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadLayers } from '../loadLayers';
import { maskedMerge } from '../maskSecrets';
import { mergeLayers } from '../mergeLayers';
import { inlineLayerOf, releaseLayersOf } from './HelmRelease';

/** Each source is `[text, fields of its reference]`. Without a text, its object does not exist. */
async function load(sources, values) {
  const valuesFrom = sources.map(([, fields], at) => ({
    kind: 'ConfigMap',
    name: `${at}`,
    ...fields,
  }));
  const release = {
    kind: 'HelmRelease',
    metadata: { name: 'web' },
    spec: { valuesFrom, values },
  };
  return loadLayers(releaseLayersOf(release), ({ kind, name }) => {
    if (kind === 'HelmRelease') return inlineLayerOf(release);
    const [text] = sources[name];
    return text === undefined
      ? undefined
      : { kind, stringData: { 'values.yaml': text, other: '[' } };
  });
}
const layersOf = async (...input) =>
  (await load(...input)).map(({ layer }) => layer);
const secret = { kind: 'Secret' };
const at = (targetPath, more) => ({ targetPath, ...more });

it.each([
  [
    'a later ConfigMap beats a Secret',
    [['a: 1', secret], ['a: 2']],
    undefined,
    { a: 2 },
  ],
  [
    'inline values beat every source',
    [['{a: 1, b: 1}', secret]],
    { a: 2 },
    { a: 2, b: 1 },
  ],
  [
    'optional covers the object and the key',
    [
      [undefined, { optional: true }],
      ['a: 1', { optional: true, valuesKey: 'x' }],
    ],
    undefined,
    {},
  ],
  [
    'a path at the top loses to inline values',
    [['1', at('a')]],
    { a: 2 },
    { a: 2 },
  ],
  [
    'a path into a map that only they have wins',
    [['1', at('a.b')], ['a: {b: 3}']],
    { a: { b: 2 } },
    { a: { b: 1 } },
  ],
  [
    'a path into a map that a source has too loses',
    [['a: {c: 3}'], ['1', at('a.b')]],
    { a: { b: 2 } },
    { a: { b: 2, c: 3 } },
  ],
  [
    'a path into a list keeps the other items',
    [['x', at('a[1].b')]],
    { a: [1, { c: 2 }] },
    { a: [1, { b: 'x', c: 2 }] },
  ],
  [
    'quotes keep text',
    [
      ['"1"', at('a')],
      ['{a,b}\\', at('b', { literal: true })],
    ],
    undefined,
    { a: '1', b: '{a,b}\\' },
  ],
])('%s', async (_, sources, values, merged) => {
  expect(mergeLayers(await layersOf(sources, values)).values).toEqual(merged);
});

it("masks a Secret's list in the layer that adds to it", async () => {
  const layers = await layersOf([
    ['a: [hunter2]', secret],
    ['x', at('a[1]')],
  ]);
  expect(JSON.stringify(maskedMerge(layers).sources())).not.toContain(
    'hunter2',
  );
});

it('names a missing object and a missing key', async () => {
  const loaded = await load([[undefined], ['a: 1', { valuesKey: 'x' }]]);
  expect(loaded.map(({ fault }) => fault.message)).toEqual([
    expect.stringContaining('does not exist'),
    expect.stringContaining('has no key x'),
  ]);
});

describe('a targetPath agrees with helm --set', () => {
  const chart = mkdtempSync(join(tmpdir(), 'berth-test-'));
  mkdirSync(join(chart, 'templates'));
  writeFileSync(
    join(chart, 'Chart.yaml'),
    'apiVersion: v2\nname: echo\nversion: 1.0.0',
  );
  writeFileSync(join(chart, 'templates/echo.yaml'), '{{ toJson .Values }}');
  afterAll(() => rmSync(chart, { recursive: true }));

  it.each([
    ['a', 'TRUE'],
    ['a', '007'],
    ['a', '-5'],
    ['a', '1.5'],
    ['a', ''],
    ['a', 'x=y\n'],
    ['a\\.b.c', 'x\\,y'],
    ['a[2].b', '0'],
    ['a[0][1]', 'x'],
    ['a', '{1,x\\,y}'],
    ['a', '{}'],
    ['a', 'x,b.c=2'],
    ['a', 'x,'],
    ['a', 'x,y'],
    ['a', '{x'],
    ['a[x]', '1'],
  ])('%s=%j', async (path, text) => {
    let byHelm;
    try {
      const printed = execFileSync(
        'helm',
        ['template', chart, '--set', `${path}=${text}`],
        { stdio: 'pipe' },
      );
      byHelm = JSON.parse(/^\{.*/m.exec(String(printed))[0]);
    } catch {
      byHelm = 'refused';
    }
    const [{ layer }] = await load([[text, at(path)]]);
    expect(layer ? mergeLayers([layer]).values : 'refused').toEqual(byHelm);
  });
});
