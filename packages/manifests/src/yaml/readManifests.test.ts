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
    /^a\.yaml:2: Tabs are not allowed as indentation$/,
  );
  expect(() => read(`${TEXT}---\nkind: Pod\n`)).toThrow(
    'a.yaml:10: is not a Kubernetes object',
  );
});
