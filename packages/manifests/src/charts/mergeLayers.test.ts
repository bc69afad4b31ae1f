import fc from 'fast-check';
import { configWarnings, layersOf } from './layersOf';
import { describeInLayer, faultStatus, loadLayers } from './loadLayers';
import { maskedMerge } from './maskSecrets';
import { mergeLayers } from './mergeLayers';
import { parseValues } from './parseValues';
import { readLayer } from './readLayer';
import { renderApp } from './renderApp';
import { APP } from './schema';
import { validateApp } from './validateApp';

const namespace = 'team';
const appOf = (spec, metadata = {}) => ({
  ...APP,
  metadata: { name: 'web', namespace, ...metadata },
  spec,
});
const layer = (text, secret = false) => ({
  ...parseValues(text, { secret }),
  secret,
});

/** Loads an App whose layers are written as `usr {a: 1}`, `x@30 {…}` or, for a Secret, `S:cat {…}`. */
function load(written) {
  const spec = { config: {}, userConfig: {}, extraConfigs: [] };
  const catalog = { spec: { config: {} } };
  const objects = {};
  written.split('; ').forEach((entry, index) => {
    const [, secret, role, priority, text] =
      /^(S:)?(\w+)(?:@(\d+))? ?(.*)$/.exec(entry);
    const ref = { name: `layer-${index}`, namespace };
    const kind = secret ? 'secret' : 'configMap';
    if (role === 'x')
      spec.extraConfigs.push({ ...ref, kind, priority: priority && +priority });
    else
      ({ cat: catalog.spec.config, clu: spec.config, usr: spec.userConfig })[
        role
      ][kind] = ref;
    if (text)
      objects[ref.name] = secret
        ? { kind: 'Secret', data: { any: btoa(text) } }
        : { kind: 'ConfigMap', data: { any: text } };
  });
  return loadLayers(
    layersOf(appOf(spec), catalog, {}),
    ({ name }) => objects[name],
  );
}

it.each([
  [
    'cat {db: {host: a, port: 1}}; usr {db: {port: 2}}',
    { db: { host: 'a', port: 2 } },
  ],
  ['cat {p: cat, q: cat}; x {p: x, q: x}; clu {q: clu}', { p: 'x', q: 'clu' }],
  [
    'x@50 {p: x50}; x@51 {q: x51}; clu {p: clu, q: clu}',
    { p: 'clu', q: 'x51' },
  ],
  [
    'x@100 {p: x100}; x@101 {q: x101}; usr {p: usr, q: usr}',
    { p: 'usr', q: 'x101' },
  ],
  ['x@30 {p: first}; x@30 {p: second}; x@10 {p: third}', { p: 'second' }],
  ['x@150 {p: plain}; S:cat {p: hidden}', { p: 'hidden' }],
  [
    'clu {pools: [{name: a, size: 3}, {name: b}]}; usr {pools: [{name: a}]}',
    { pools: [{ name: 'a' }] },
  ],
  [
    'cat {tls: true, size: 3, tag: v1, args: [a]}; usr {tls: false, size: 0, tag: "", args: []}',
    { tls: false, size: 0, tag: '', args: [] },
  ],
  ['cat {labels: {team: a}}; usr {labels: {}}', { labels: { team: 'a' } }],
  [
    'cat {limits: {cpu: 1, mem: 2}}; usr {limits: {cpu: null}}',
    { limits: { cpu: null, mem: 2 } },
  ],
  ['cat {m: {a: 1}}; clu {m: null}; usr {m: {b: 2}}', { m: { b: 2 } }],
  ['cat {p: text, q: {a: 1}}; usr {p: {a: 1}, q: 5}', { p: { a: 1 }, q: 5 }],
  [
    'usr {m: {a: 1}}; S:clu {m: null}; S:usr {m: {b: 2}}',
    { m: { a: 1, b: 2 } },
  ],
  [
    'usr {country: NO, mode: 0644, ver: 1.20, on: push}',
    { country: false, mode: 420, ver: 1.2, true: 'push' },
  ],
  ['cat {a: {b: 1}}; usr {a.b: 2, A: 3}', { a: { b: 1 }, 'a.b': 2, A: 3 }],
])('merges %s', async (written, values) => {
  const loaded = await load(written);
  expect(mergeLayers(loaded.map(it => it.layer)).values).toStrictEqual(values);
});

it.each([
  ['cat {p: 1}; x@25; usr {p: 2}', 'configmap-merge-failed', 'does not exist'],
  ['cat {p: 1}; S:x', 'secret-merge-failed', 'does not exist'],
  ['cat {p: 1}; usr', 'resource-not-found', 'does not exist'],
  ['cat {p: 1}; usr {p', 'configmap-merge-failed', 'line 1: is not valid'],
])('names the layer at fault in %s', async (written, status, message) => {
  const failed = (await load(written)).find(({ fault }) => fault);
  expect(faultStatus(failed)).toBe(status);
  expect(describeInLayer(failed.ref, failed.fault)).toMatch(
    new RegExp(`team/layer-1.*${message}`),
  );
});

it('reads an object without data as empty, and refuses one with two keys', () => {
  const binary = { kind: 'ConfigMap', binaryData: { a: btoa('a: 1') } };
  expect(readLayer(binary).root.entries.size).toBe(0);
  expect(() =>
    readLayer({ kind: 'ConfigMap', data: { a: '', b: '' } }),
  ).toThrow('has 2 keys');
});

it('says which layer set each value, and which it beat', () => {
  const { sources } = mergeLayers([
    layer('a: 1\nm: {x: 1}'),
    layer('a: 2\nm: {z: 2}'),
    layer('m:\na: 3'),
  ]);
  expect(sources()).toEqual([
    {
      path: ['a'],
      layer: 2,
      line: 2,
      value: 3,
      overrode: [
        { path: ['a'], layer: 1, line: 1, value: 2 },
        { path: ['a'], layer: 0, line: 1, value: 1 },
      ],
    },
    {
      path: ['m'],
      layer: 2,
      line: 1,
      value: null,
      overrode: [
        { path: ['m', 'x'], layer: 0, line: 2, value: 1 },
        { path: ['m', 'z'], layer: 1, line: 2, value: 2 },
      ],
    },
  ]);
});

it('warns of a wiped subtree, an idle layer and a clash of shapes', () => {
  const { warnings } = mergeLayers([
    layer('m: {a: 1}\nk: {a: 1}\np: text\nq: 1'),
    layer('p: other'),
    layer('p: last\nm:\nk: {}'),
    layer('q: 1'),
    layer('# nothing'),
    layer('p: {hunter2: 1}', true),
  ]);
  expect(warnings.map(it => `${it.layer}:${it.line} ${it.message}`)).toEqual([
    expect.stringMatching(/^1:\w+ has no effect: other layers override/),
    expect.stringMatching(/^2:2 m is empty, which wipes/),
    expect.stringMatching(/^2:3 k is {}, which clears nothing/),
    expect.stringMatching(/^3:\w+ has no effect: .* repeats a lower layer/),
    expect.stringMatching(/^4:\w+ has no effect: it is empty/),
    expect.stringMatching(/^5:1 a map replaces a ConfigMap's/),
  ]);
});

it.each([
  ['[{a: 1, b: [2]}]', '[{b: [2], a: 1}]', true],
  ['[{a: 1}]', '[{a: 1, b: 2}]', false],
  ['[{__proto__: {}}]', '[{a: {}}]', false],
  ['[1]', '["1"]', false],
  ['[1]', '[1, 2]', false],
  ['[[]]', '[{}]', false],
])('tells whether %s is repeated by %s: %s', (lower, higher, repeats) => {
  const { warnings } = mergeLayers([
    layer(`k: ${lower}`),
    layer(`k: ${higher}`),
  ]);
  expect(warnings.some(({ message }) => /repeats/.test(message))).toBe(repeats);
});

it('masks what a Secret set, and what it lost', () => {
  const merge = maskedMerge([
    layer('db: {user: shop, password: none}'),
    layer('db: {password: hunter1, hosts: [hunter3]}', true),
    layer('db: {password: hunter2}', true),
  ]);
  expect(merge.values).toEqual({
    db: { user: 'shop', password: '********', hosts: '********' },
  });
  expect(JSON.stringify(merge)).not.toContain('hunter');
});

it('follows the plain rule, changes no layer, and calls no layer idle that matters', () => {
  const isMap = it => it && typeof it === 'object' && !Array.isArray(it);
  const over = (lower, higher) =>
    isMap(lower) && isMap(higher)
      ? Object.fromEntries([
          ...Object.entries(lower),
          ...Object.entries(higher).map(([key, value]) => [
            key,
            Object.hasOwn(lower, key) ? over(lower[key], value) : value,
          ]),
        ])
      : higher;
  const { map } = fc.letrec(tie => ({
    map: fc.dictionary(fc.constantFrom('a', '__proto__'), tie('value')),
    value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(null, 1, [1]), tie('map')),
  }));
  fc.assert(
    fc.property(
      fc.array(fc.tuple(map, fc.boolean()), { maxLength: 5 }),
      all => {
        const make = () => all.map(([it, s]) => layer(JSON.stringify(it), s));
        const expected = given =>
          [false, true]
            .map(secret =>
              given
                .filter(entry => entry[1] === secret)
                .reduce(
                  (sum, [it]) => over(sum, JSON.parse(JSON.stringify(it))),
                  {},
                ),
            )
            .reduce(over);
        const layers = make();
        const { values, warnings } = mergeLayers(layers);
        expect(values).toEqual(expected(all));
        expect(layers).toEqual(make());
        for (const idle of warnings.filter(({ line }) => !line))
          expect(expected(all.toSpliced(idle.layer, 1))).toEqual(values);
      },
    ),
    { seed: 1, numRuns: 2_000 },
  );
});

describe('the cluster values', () => {
  const order = (app, rules = {}) =>
    layersOf(app, undefined, rules).map(it => `${it.name}@${it.priority}`);
  const extraConfigs = [{ name: 'extra', namespace }];

  it('beat a default extra, or lose to it in the newer variant', () => {
    const app = appOf({ extraConfigs });
    expect(order(app)).toEqual(['extra@25', 'team-cluster-values@50']);
    expect(order(app, { clusterValues: 'extraConfigs' })).toEqual([
      'team-cluster-values@1',
      'extra@25',
    ]);
  });

  it('are named by the label in an org- namespace, and skipped for management Apps', () => {
    const labels = { 'giantswarm.io/cluster': 'west' };
    expect(order(appOf({}, { namespace: 'org-a', labels }))).toEqual([
      'west-cluster-values@50',
    ]);
    expect(order(appOf({}, { namespace: 'org-a' }))).toEqual([]);
    expect(
      order(
        appOf(
          {},
          { labels: { 'app-operator.giantswarm.io/version': '0.0.0' } },
        ),
      ),
    ).toEqual([]);
  });

  it('are not added twice, and a spec.config that displaces them gets a warning', () => {
    const naming = name =>
      appOf({ config: { configMap: { name, namespace } } });
    expect(
      order(naming('team-cluster-values'), { clusterValues: 'extraConfigs' }),
    ).toEqual(['team-cluster-values@50']);
    expect(configWarnings(naming('team-cluster-values'))).toEqual([]);
    expect(order(naming('mine'))).toEqual(['mine@50']);
    expect(configWarnings(naming('mine'))[0].message).toContain(
      'meant for team-cluster-values',
    );
  });
});

it.each([
  [{ priority: 0 }, 'must be >= 1'],
  [{ priority: 151 }, 'must be <= 150'],
  [{ kind: 'Secret' }, 'must be one of'],
  [{ namespace: '' }, 'has no namespace'],
  [{ namespace: 'other' }, "neither the App's own nor shared"],
  [{ name: '../x' }, 'is not a name'],
  [{ name: 'web-chart-values' }, 'own result'],
  [{ name: 'first', namespace: 'shared' }, 'listed twice'],
])('refuses the extra %j', (extra, message) => {
  const extraConfigs = [
    { name: 'first', namespace: 'shared' },
    { name: 'second', namespace, ...extra },
  ];
  expect(
    validateApp(appOf({ extraConfigs }), { sharedNamespaces: ['shared'] }),
  ).toEqual([
    {
      field: expect.stringContaining('spec.extraConfigs.1'),
      message: expect.stringContaining(message),
    },
  ]);
});

it('keeps Secret values out of the ConfigMap, and refuses a result that cannot be stored', () => {
  const render = layers => renderApp(appOf({}), mergeLayers(layers));
  expect(render([layer('a: "no"'), layer('b: 1', true)])).toMatchObject([
    { metadata: { name: 'web-chart-values' }, data: { values: 'a: "no"\n' } },
    { kind: 'Secret', stringData: { values: 'b: 1\n' } },
  ]);
  const half = 'x'.repeat(600_000);
  expect(() => render([layer(`a: ${half}`), layer(`b: ${half}`)])).toThrow(
    '1 MiB',
  );
});
