import { afterBlanks, type Syntax } from './syntaxOf';

/** A map's values or a list's items, each with its key or index and the line that this is on. */
export function childrenOf(
  node: Syntax | undefined,
): { name: string; line: number; node: Syntax }[] {
  if (node?.type !== 'map')
    return (node?.items ?? []).map((item, at) => ({
      name: String(at),
      line: item.line,
      node: item,
    }));
  return node.items.flatMap(({ text, line }, at) =>
    at % 2 === 0 ? { name: text, line, node: node.items[at + 1] } : [],
  );
}

export function syntaxAt(
  root: Syntax | undefined,
  path: readonly (string | number)[],
): Syntax | undefined {
  return path.reduce(
    (node, step) =>
      childrenOf(node).find(({ name }) => name === String(step))?.node,
    root,
  );
}

/**
 * Where a scalar stands in `text`, without its tag and anchor. `mark` is its quote, or the `|` or `>` of a block.
 * A block reaches to the end of its last line.
 */
export function spanOf(
  text: string,
  { from, to }: Syntax,
): { start: number; end: number; mark?: string } {
  let start = afterBlanks(text, from);
  while (start < to && '&!'.includes(text[start])) {
    const length = text.slice(start, to).search(/\s|$/);
    start = afterBlanks(text, start + length);
  }
  if (start >= to) return { start: from, end: from };
  const mark = /["'|>]/.exec(text[start])?.[0];
  const isBlock = (mark === '|' || mark === '>') && to <= text.length;
  const end = isBlock ? text.lastIndexOf('\n', to - 1) + 1 : to;
  return { start, end: Math.min(end, text.length), mark };
}
