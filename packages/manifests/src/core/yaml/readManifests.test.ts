import { readManifests } from './readManifests';

const TEXT =
  'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  text: |\n    blå\n    bær\n';
const OBJECT = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'a' },
  data: { text: 'blå\nbær\n' },
};
const read = bytes => readManifests(Buffer.from(bytes), 'a.yaml');

it.each([
  ['CRLF and a BOM', `\ufeff${TEXT.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['big-endian UTF-16 without a BOM', Buffer.from(TEXT, 'utf16le').swap16()],
  ['empty documents and comments', `---\n# nothing\n---\n${TEXT}---\n`],
  ['a JSON List', JSON.stringify({ kind: 'List', items: [OBJECT] })],
])('reads a file with %s as it does a clean one', (_name, bytes) => {
  expect(read(bytes)).toEqual([OBJECT]);
});

it('names the line of a fault, without quoting it', () => {
  expect(() => read('a:\n\ttoken: hunter2\n')).toThrow(
    /^a\.yaml:2: is not valid YAML: a tab is used as indentation; use spaces$/,
  );
  expect(() => read(`${TEXT}---\nkind: Pod\n`)).toThrow(
    'a.yaml:10: is not a Kubernetes object',
  );
});

it.each([
  ['a: &a\n  b: *a', 'a.yaml:2: an alias refers to the value that it is in'],
  ['token: *hunter2', 'a.yaml:1: an alias has no anchor'],
  ['token: |hunter2', 'a.yaml:1: '],
  ['token: !hunter2', 'a.yaml:1: a tag is not known'],
  ['a: 1\nb: 2\na: 3', 'a.yaml:3: the key "a" is repeated'],
  ['a:\n  b:\u00a0c', 'a.yaml:2: a no-break space'],
  [Buffer.from('a: 1\nb: Caf\xe9', 'latin1'), 'a.yaml:2: is not UTF-8'],
])('refuses %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
  expect(() => read(text)).not.toThrow('hunter2');
});

it('reads scalars as kubectl does', () => {
  const [{ spec }] = read(`${TEXT}spec: [0644, yes, 2026-01-01, 1:30, 1e3]`);
  expect(spec).toEqual([420, true, '2026-01-01', '1:30', 1000]);
});
