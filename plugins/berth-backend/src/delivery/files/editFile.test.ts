import { isSame, readYaml } from '@berth/manifests';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { loadTask } from '../../platform/workers/WorkerTask';
import { EDIT_FILE } from './editFile';
import { YamlFile } from './YamlFile';

const editFile = loadTask(EDIT_FILE);
const ref = {
  apiVersion: 'skiperator.kartverket.no/v1alpha1',
  kind: 'Application',
  name: 'web',
};
const FILE = `# The shop's production.

apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data:
    values: |  # for the chart
        # How many.
        replicas: 2
---
apiVersion: skiperator.kartverket.no/v1alpha1
kind: Application
metadata:
  name: web   # keep this
spec:
  # Built by CI.
  image: "shop/web:1"   # pinned
  port: 8080
  ingresses: [a.example.com]
  env:
  # The first.
  - name: A
    value: 'one'
  - {name: B, value: two}

  # The end.
`;
/** As the cluster has it, with its defaults. */
const SEEN = {
  apiVersion: ref.apiVersion,
  kind: ref.kind,
  metadata: { name: 'web', namespace: 'shop-prod' },
  spec: {
    image: 'shop/web:1',
    port: 8080,
    ingresses: ['a.example.com'],
    env: [
      { name: 'A', value: 'one' },
      { name: 'B', value: 'two' },
    ],
    replicas: { min: 2, max: 5, targetCpuUtilization: 80 },
    redirectToHTTPS: true,
  },
};
const withSpec = spec => ({ ...SEEN, spec: { ...SEEN.spec, ...spec } });

function edit(
  after,
  { before = SEEN, trunk = FILE, current = trunk, about = ref } = {},
) {
  const { bytes, ...obstacle } = editFile({
    path: 'prod/web.yaml',
    trunk: Buffer.from(trunk),
    current: Buffer.from(current),
    object: {
      ref: about,
      change: JSON.stringify({ before: before ?? undefined, after }),
    },
  });
  return { ...obstacle, bytes, text: bytes && Buffer.from(bytes).toString() };
}

it.each([
  ['an image', { image: 'shop/web:2' }, 'web:1"', 'web:2"'],
  [
    'a quoted value',
    { env: [{ name: 'A', value: 'no' }, SEEN.spec.env[1]] },
    "'one'",
    "'no'",
  ],
  [
    'a value that needs quotes',
    { env: [SEEN.spec.env[0], { name: 'B', value: 'no' }] },
    'two}',
    '"no"}',
  ],
  [
    'a host',
    { ingresses: ['a.example.com', 'b.example.com'] },
    'a.example.com]',
    'a.example.com, b.example.com]',
  ],
  [
    'a text that kubectl needs quoted',
    { ingresses: ['a.example.com', 'a?b'] },
    'a.example.com]',
    'a.example.com, "a?b"]',
  ],
  [
    'a new variable',
    { env: [...SEEN.spec.env, { name: 'C', value: '3' }] },
    'two}\n',
    'two}\n  - name: C\n    value: "3"\n',
  ],
  [
    'a removed variable',
    { env: [SEEN.spec.env[0]] },
    '  - {name: B, value: two}\n',
    '',
  ],
  [
    'a removed field',
    { ingresses: undefined },
    '  ingresses: [a.example.com]\n',
    '',
  ],
  [
    'one part of a default',
    { replicas: { ...SEEN.spec.replicas, min: 3 } },
    'two}\n',
    'two}\n  replicas:\n    min: 3\n',
  ],
  ['a default that is removed', { replicas: undefined }, '', ''],
])('changes %s, and no other character', (_what, spec, old, next) => {
  expect(edit(withSpec(spec)).text).toBe(FILE.replace(old, next));
});

it('keeps the lines of a block that stay, and the comment on its key', () => {
  const map = values => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'web' },
    data: { values },
  });
  const { text } = edit(map('# How many.\nreplicas: 3\n'), {
    before: map('# How many.\nreplicas: 2\n'),
    about: { apiVersion: 'v1', kind: 'ConfigMap', name: 'web' },
  });
  expect(text).toBe(FILE.replace('replicas: 2', 'replicas: 3'));
});

it.each([
  ['CRLF', text => Buffer.from(text.replaceAll('\n', '\r\n'))],
  ['CR', text => Buffer.from(text.replaceAll('\n', '\r'))],
  ['a byte order mark', text => Buffer.from(`\ufeff${text}`)],
  [
    'UTF-16',
    text => Buffer.from(`\ufeff${text}`.replaceAll('\n', '\r\n'), 'utf16le'),
  ],
  [
    'no last line end',
    text => Buffer.from(text.replace(/\n\n {2}# The end.\n$/, '')),
  ],
])('keeps a file with %s as it is', (_how, save) => {
  const after = withSpec({ image: 'shop/web:2', command: ['a\nb', 'run'] });
  expect(Buffer.from(edit(after, { trunk: save(FILE) }).bytes)).toEqual(
    save(edit(after).text),
  );
});

it('keeps JSON as JSON', () => {
  const trunk = JSON.stringify(
    { ...SEEN, metadata: { name: 'web' } },
    undefined,
    2,
  );
  const after = withSpec({
    image: 'shop/web:2',
    command: ['no'],
    port: undefined,
  });
  expect(JSON.parse(edit(after, { trunk }).text).spec).toEqual(after.spec);
});

it('takes one document out of several, and the file with the last', () => {
  const [first, second] = FILE.split(/^---\n/m);
  expect(edit(undefined).text).toBe(first);
  expect(edit(undefined, { trunk: second })).toEqual({});
});

it('changes an item of a List', () => {
  const trunk = stringify({
    apiVersion: 'v1',
    kind: 'List',
    items: [{ ...SEEN, metadata: { name: 'web' } }],
  });
  expect(edit(withSpec({ port: 1 }), { trunk }).text).toBe(
    trunk.replace('8080', '1'),
  );
});

it('keeps what Git has and the cluster lacks, and refuses to write over it', () => {
  const trunk = FILE.replace('web:1', 'web:9');
  expect(edit(withSpec({ port: 1 }), { trunk }).text).toBe(
    trunk.replace('8080', '1'),
  );
  expect(edit(withSpec({ image: 'shop/web:2' }), { trunk }).unsynced).toMatch(
    /another spec.image/,
  );
});

it('adds to an open pull request, and never undoes it', () => {
  const adding = name =>
    withSpec({ env: [...SEEN.spec.env, { name, value: 'x' }] });
  const current = edit(adding('C')).text;
  expect(edit(adding('C'), { current }).text).toBe(current);
  expect(edit(adding('D'), { current }).text).toMatch(
    /name: C[^]*name: D|name: D[^]*name: C/,
  );
  expect(edit(undefined, { current }).clash).toBe('changes it');
  expect(edit(adding('D'), { current: edit(undefined).text }).clash).toBe(
    'deletes it',
  );
  const moved = edit(withSpec({ image: 'shop/web:2' })).text;
  expect(
    edit(withSpec({ image: 'shop/web:3' }), { current: moved }).clash,
  ).toMatch(/spec.image/);
});

it('names a file that is not YAML, and changes no value that shares an anchor', () => {
  expect(edit(withSpec({ port: 1 }), { trunk: 'a: [' }).handover).toMatch(
    /^prod\/web.yaml:1: is not valid YAML/,
  );
  const trunk = FILE.replace(
    'port: 8080',
    'port: &port 8080\n  liveness: { port: *port }',
  );
  const [, { value }] = readYaml(
    edit(withSpec({ port: 1 }), { trunk }).bytes,
    '',
  );
  expect(value.spec).toMatchObject({ port: 1, liveness: { port: 8080 } });
});

it.each([
  [
    'resources:\n- a.yaml\n- z.yaml # last\n',
    'resources:\n- a.yaml\n- m.yaml\n- z.yaml # last\n',
  ],
  [
    'resources:\n  - z.yaml\n  - ./a.yaml\n',
    'resources:\n  - z.yaml\n  - ./a.yaml\n  - m.yaml\n',
  ],
  ['resources: [] # none\n', 'resources: # none\n  - m.yaml\n'],
  ['namespace: a\n', 'namespace: a\nresources:\n  - m.yaml\n'],
])('lists a file in the kustomization %j, once', (text, expected) => {
  const list = (current, isListed) =>
    `${Buffer.from(editFile({ path: 'k', current: Buffer.from(current), resource: { entry: 'm.yaml', isListed } }).bytes)}`;
  expect(list(text, true)).toBe(expected);
  expect(list(expected, true)).toBe(expected);
  expect(list(expected, false)).not.toContain('m.yaml');
});

it('turns any document into any other, in any style, and leaves its neighbours', () => {
  const text = fc.oneof(
    fc.constantFrom(
      '',
      'no',
      '0644',
      'a: b',
      '# c',
      ' d',
      'e\nf\n',
      'g\n\n h',
      '"',
      "'",
      '[x, y]',
      '---',
      'é',
    ),
    // The library writes these in brackets without the quotes that kubectl needs.
    fc.string({ maxLength: 4 }).filter(each => !/^:|\?/.test(each)),
  );
  const key = fc.constantFrom('a', 'b', 'name', 'on', 'x.y/z');
  const { tree } = fc.letrec(tie => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.nat(3),
      fc.boolean(),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('tree'),
    ),
    tree: fc.dictionary(key, tie('value'), {
      maxKeys: 3,
      noNullPrototype: true,
    }),
  }));
  const style = fc.record({
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('any', 'flow'),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE'),
  });
  fc.assert(
    fc.property(tree, tree, style, (from, to, options) => {
      const written = stringify(
        { kind: 'K', ...from },
        { ...options, version: '1.1', defaultKeyType: 'PLAIN', lineWidth: 0 },
      );
      const file = new YamlFile(
        'f',
        Buffer.from(`a: 1 # one\n---\n# two\n${written}---\nb: 2\n`),
      );
      file.change(1, { kind: 'K', ...to });
      expect(`${Buffer.from(file.bytes)}`).toMatch(
        /^a: 1 # one\n---\n# two\n[^]*\n---\nb: 2\n$/,
      );
      expect(
        isSame(readYaml(file.bytes, 'f', 'kubernetes')[1].value, {
          kind: 'K',
          ...to,
        }),
      ).toBe(true);
    }),
    { seed: 1, numRuns: 400 },
  );
});
