import { diffArrays } from 'diff';
import { isSame, type Reapplied } from '../editor';

/** The cost of a diff grows with the square of this. Past it, all of a text counts as changed. */
const MAX_CHANGED_LINES = 2_000;

/** `lines` take the place of those from `from` up to `to`. */
interface Splice {
  from: number;
  to: number;
  lines: string[];
}

/** Makes the changes from `base` to `mine` in `theirs`, line by line, so that the comments of both stay. */
export function reapplyLines(
  ...texts: [base: string, mine: string, theirs: string]
): Reapplied<string> {
  const [base, mine, theirs] = texts.map(text =>
    text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [],
  );
  const my = splices(base, mine);
  const their = splices(base, theirs).filter(
    each => !my.some(other => isSame(each, other)),
  );
  const clashes = their.filter(({ from, to }) =>
    my.some(other => from < other.to && other.from < to),
  );
  const all = [...their.filter(each => !clashes.includes(each)), ...my].sort(
    (a, b) => a.from - b.from || a.to - b.to,
  );
  const merged = [
    ...all.flatMap(({ from, lines }, at) => [
      ...base.slice(all[at - 1]?.to, from),
      ...lines,
    ]),
    ...base.slice(all.at(-1)?.to),
  ];
  return {
    value: merged.map(line => `${line}\n`).join(''),
    clashes: clashes.map(({ from }) => `line ${from + 1}`),
  };
}

function splices(before: string[], after: string[]): Splice[] {
  const parts = diffArrays(before, after, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [{ from: 0, to: before.length, lines: after }];
  const found: Splice[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const from = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const last = found.at(-1)?.to === from ? found.pop() : undefined;
    found.push({
      from: last?.from ?? from,
      to: at,
      lines: [...(last?.lines ?? []), ...(added ? value : [])],
    });
  }
  return found;
}
