import {
  Document,
  isCollection,
  isMap,
  isPair,
  isScalar,
  parseDocument,
  type CST,
  type Pair,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { Step } from './nextStep';

/** Kubernetes reads YAML 1.1, in which a bare "no" is not text. */
export const AS_KUBERNETES = {
  version: '1.1',
  lineWidth: 0,
  aliasDuplicateObjects: false,
} as const;

/** An entry of a map, or an item of a list. */
interface Entry {
  key: string | number;
  /** Of its key or its dash. */
  start: number;
  /** Just after its colon or its dash. */
  opened: number;
  end: number;
  node: ParsedNode | null;
}

/** Edits the entries of one map or list. */
class Editor {
  private readonly lineEnd: string;

  constructor(
    private readonly text: string,
    private readonly entries: Entry[],
    private readonly style: { isList: boolean; isFlow: boolean },
  ) {
    this.lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  }

  add(place: number, { at, value }: Step): string {
    const { entries, style } = this;
    const neighbour = entries[Math.max(place - 1, 0)];
    const written = this.write(
      style.isList ? [value] : { [at]: value },
      neighbour,
    );
    const newLine = `\n${this.indentOf(neighbour)}`;
    const gap = style.isFlow
      ? `,${this.beginsLine(neighbour) ? newLine : ' '}`
      : newLine;
    if (place === 0)
      return this.splice(neighbour.start, neighbour.start, written + gap);
    const end = style.isFlow ? neighbour.end : this.endOfLine(neighbour.end);
    return this.splice(end, end, gap + written);
  }

  remove(place: number): string {
    const { text, entries, style } = this;
    const [previous, entry, next] = [
      entries[place - 1],
      entries[place],
      entries[place + 1],
    ];
    if (!style.isFlow && this.beginsLine(entry)) {
      const nextLine = text.indexOf('\n', entry.end) + 1 || text.length;
      return this.splice(
        entry.start - this.indentOf(entry).length,
        nextLine,
        '',
      );
    }
    return next
      ? this.splice(entry.start, next.start, '')
      : this.splice(previous.end, entry.end, '');
  }

  replace(entry: Entry, value: unknown): string {
    const { text, style } = this;
    const { node, opened, end } = entry;
    const whole = this.write(
      style.isList ? [value] : { k: value },
      entry,
      node,
    );
    const written = whole.replace(style.isList ? /^-(?=\s)/ : /^"?k"?:/, '');
    const start = node?.range[0] ?? end;
    const wasInLine = !/\n/.test(text.slice(opened, end));
    if (start < end && (style.isFlow || (wasInLine && !written.includes('\n'))))
      return this.splice(start, end, written.trimStart());
    if (style.isFlow) return this.splice(opened, end, written);
    // A comment on the key's line stays there.
    const from = wasInLine ? end : opened;
    const isHeaderAlone =
      wasInLine ||
      (isScalar(node) && node.type?.startsWith('BLOCK')) ||
      start > this.endOfLine(opened);
    const comment =
      (isHeaderAlone &&
        /\s+#.*/.exec(text.slice(from, this.endOfLine(from)))?.[0]) ||
      '';
    return this.splice(
      opened,
      this.endOfLine(end),
      written.replace(/$/m, () => comment),
    );
  }

  /** One entry, in the style of those around it and of the scalar that it replaces. */
  private write(holder: object, near: Entry, old?: ParsedNode | null): string {
    const { text, style } = this;
    const json = JSON.stringify(holder, undefined, 1).replace(/\n */g, ' ');
    // In brackets, kubectl needs quotes around more than YAML does.
    if (style.isFlow && (/^\s*\{\s*"/.test(text) || /\\n|\?| ":/.test(json)))
      return json.slice(2, -2);
    const document = new Document(holder, AS_KUBERNETES);
    const node = document.get(style.isList ? 0 : 'k', true);
    if (isScalar(old) && isScalar(node) && typeof node.value === 'string') {
      const isBlock = old.type?.startsWith('BLOCK');
      if (isBlock || !node.value.includes('\n')) node.type = old.type;
    }
    const indent = this.indentOf(near);
    // So that the lines of a block which stay are not moved.
    const inner =
      isScalar(old) && /\n( +)\S/.exec(text.slice(near.opened, near.end))?.[1];
    const step = inner
      ? inner.length - indent.length
      : /^\w+:\s*\n( +)\w/m.exec(text)?.[1].length;
    const written = document
      .toString({
        ...AS_KUBERNETES,
        collectionStyle: style.isFlow ? 'flow' : 'any',
        indent: step && step > 1 && !style.isList ? step : 2,
        indentSeq: !/^( *)[\w"'].*:\s*\n\1- /m.test(text),
      })
      .replace(/\n$/, '');
    return (style.isFlow ? written.slice(1, -1).trim() : written).replace(
      /\n(?=.)/g,
      `\n${indent}`,
    );
  }

  private indentOf({ start }: Entry): string {
    return ' '.repeat(start - (this.text.lastIndexOf('\n', start) + 1));
  }

  private beginsLine(entry: Entry): boolean {
    return this.text.endsWith(this.indentOf(entry), entry.start);
  }

  private endOfLine(from: number): number {
    return from + this.text.slice(from).search(/\r?\n|$/);
  }

  private splice(from: number, to: number, written: string): string {
    const { text, lineEnd } = this;
    // To Kubernetes, a block that ends the file without a line end is another text.
    const rest =
      text.slice(to) ||
      (written.includes('\n') && /[|>]\d?\+?$/m.test(written) ? lineEnd : '');
    return text.slice(0, from) + written.replaceAll('\n', lineEnd) + rest;
  }
}

/**
 * Makes one edit in the text of one document, and leaves every other character. It returns
 * the text as it is if the step leads through an alias.
 */
export function takeStep(text: string, step: Step): string {
  let parent = parseDocument(text, {
    ...AS_KUBERNETES,
    keepSourceTokens: true,
  }).contents;
  for (const key of step.path)
    parent =
      entriesOf(parent, text).find(each => each.key === key)?.node ?? null;
  if (!isCollection(parent)) return text;
  const entries = entriesOf(parent, text);
  const isList = !isMap(parent);
  const found = entries.findIndex(({ key }) => key === step.at);
  const editor = new Editor(text, entries, {
    isList,
    isFlow: Boolean(parent.flow),
  });
  // A key may be there only through a merge with `<<`.
  if (step.type === 'remove') return found < 0 ? text : editor.remove(found);
  if (step.type === 'replace' && found >= 0)
    return editor.replace(entries[found], step.value);
  return editor.add(isList ? Number(step.at) : entries.length, step);
}

function entriesOf(node: ParsedNode | null, text: string): Entry[] {
  if (!isCollection(node)) return [];
  const { items, srcToken } = node as YAMLMap.Parsed | YAMLSeq.Parsed;
  const after = (type: string, tokens: CST.SourceToken[] = []) => {
    const token = tokens.find(each => each.type === type);
    return token && token.offset + 1;
  };
  const dashes = (srcToken as CST.BlockSequence).items.flatMap(
    ({ start }) => after('seq-item-ind', start) ?? [],
  );
  return items.map((item, at) => {
    if (isPair(item)) {
      const {
        key,
        value,
        srcToken: pair,
      } = item as Pair<Scalar.Parsed, ParsedNode | null>;
      const opened = after('map-value-ind', pair?.sep) ?? key.range[1];
      return {
        key: key.source,
        start: key.range[0],
        opened,
        end: endOf(value, opened, text),
        node: value,
      };
    }
    const opened = dashes[at] ?? item.range[0];
    const start = dashes[at] ? opened - 1 : opened;
    return {
      key: at,
      start,
      opened,
      end: endOf(item, opened, text),
      node: item,
    };
  });
}

/** The library's own range of a block takes in the comments after it. */
function endOf(node: ParsedNode | null, from: number, text: string): number {
  if (isCollection(node) && !node.flow)
    return entriesOf(node, text).at(-1)!.end;
  return from + text.slice(from, node?.range[1] ?? from).trimEnd().length;
}
