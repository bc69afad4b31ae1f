import {
  isMap as isMapNode,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  stringify,
  type Document,
} from 'yaml';
import { getAt, isMap, isSame, type Path } from '../model/values';
import { readDocuments } from './readDocuments';

// Kubernetes reads YAML 1.1, in which a bare `no` is not text. Other tools read 1.2.
const DIALECT = { version: '1.1', compat: 'core' } as const;
const STYLE = { lineWidth: 0, aliasDuplicateObjects: false };

/** YAML that `kubectl` reads back as `value`. */
export function writeYaml(value: unknown, { sortKeys = false } = {}): string {
  const options = { ...DIALECT, ...STYLE, sortMapEntries: sortKeys };
  const plain = stringify(value, options) ?? '';
  if (readsAs(plain, [value])) return plain;
  // Only odd text needs this, such as the key `<<` or a no-break space.
  const quoted = `${JSON.stringify(value, undefined, 2)}\n`;
  return readsAs(quoted, [value]) ? quoted : plain;
}

/** `text`, changed to hold the documents `values`. Comments and order stay where they can. */
export function rewriteYaml(text: string, values: unknown[]): string {
  const before = readDocuments(text);
  if (!before.fault && before.values.length === values.length) {
    if (isSame(before.values, values)) return text;
    const documents = documentsOf(text);
    documents.forEach((document, at) => {
      document.contents = patched(
        document,
        document.contents,
        before.values[at],
        values[at],
      ) as Document['contents'];
    });
    try {
      const changed = documents
        .map(document => document.toString(STYLE))
        .join('');
      if (readsAs(changed, values)) return changed;
    } catch {
      // An anchor went with the value that was changed.
    }
  }
  return values.map(value => writeYaml(value)).join('---\n');
}

/** For each path in a document, the line of the nearest thing that is written. */
export function linesOf(text: string, index: number, paths: Path[]): number[] {
  const lineCounter = new LineCounter();
  const contents = documentsOf(text, lineCounter).at(index)?.contents;
  return paths.map(path => {
    let node: unknown = contents;
    let offset = contents?.range?.[0] ?? 0;
    for (const key of path) {
      const pair = isMapNode(node)
        ? node.items.find(item => keyOf(item.key) === key)
        : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return lineCounter.linePos(offset).line;
  });
}

function documentsOf(text: string, lineCounter?: LineCounter): Document[] {
  return parseAllDocuments(text, {
    ...DIALECT,
    uniqueKeys: false,
    lineCounter,
  }).filter(({ contents }) => !isScalar(contents) || contents.value !== null);
}

function readsAs(text: string, values: unknown[]): boolean {
  const read = readDocuments(text);
  return !read.fault && isSame(read.values, values);
}

function keyOf(key: unknown): string {
  return String(isScalar(key) ? key.value : key);
}

function patched(
  document: Document,
  node: unknown,
  before: unknown,
  after: unknown,
): unknown {
  if (node !== undefined && isSame(before, after)) return node;
  const child = (item: unknown, key: string | number) =>
    patched(document, item, getAt(before, [key]), getAt(after, [key]));
  if (isMapNode(node) && isMap(after) && node.items.length > 0) {
    node.items = node.items.filter(
      ({ key }) => getAt(after, [keyOf(key)]) !== undefined,
    );
    for (const pair of node.items)
      pair.value = child(pair.value, keyOf(pair.key));
    const written = new Set(node.items.map(({ key }) => keyOf(key)));
    for (const [key, value] of Object.entries(after)) {
      if (!written.has(key) && value !== undefined)
        node.items.push(document.createPair(key, value, STYLE));
    }
    return node;
  }
  if (
    isSeq(node) &&
    Array.isArray(before) &&
    Array.isArray(after) &&
    before.length > 0
  ) {
    // After a removal, each remaining item keeps its own comments.
    const gone =
      after.length === before.length - 1
        ? before.findIndex((item, at) => !isSame(item, after[at]))
        : Infinity;
    const { items } = node;
    node.items = after.map((item, at) => {
      const from = at < gone ? at : at + 1;
      return patched(document, items[from], before[from], item);
    });
    return node;
  }
  const fresh = document.createNode(after, STYLE);
  if (isNode(node)) {
    fresh.comment = node.comment;
    fresh.commentBefore = node.commentBefore;
  }
  return fresh;
}
