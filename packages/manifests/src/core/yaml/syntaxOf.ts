import { loadAll, Schema, Type, YAMLException, type State } from 'js-yaml';
import { BareDashes } from './BareDashes';
import { ValuesError } from './values';

export const MAX_DEPTH = 100;
export const TOO_DEEP = `is nested more than ${MAX_DEPTH} levels deep; flatten it`;
export const MISSPACED = /^-?\u00a0|:\u00a0/;
/** The tag of a scalar that has neither quotes nor a tag, so that its text decides its type. */
export const UNTYPED = '?';

/** A node as it is written. Aliases are not followed, and scalars are all text. */
export interface Syntax {
  type: 'map' | 'list' | 'scalar' | 'alias';
  /** A scalar's text, or an alias's name. */
  text: string;
  /** A list's items, or a map's keys and values in turn. */
  items: readonly Syntax[];
  tag: string | null;
  anchor: string | null;
  /** For a map or list that is a key's value, that of the colon. */
  line: number;
  /** Offsets that enclose it, with some of the blank space around. */
  from: number;
  to: number;
}

/** The library's types leave out these two. */
type ParserState = State & Pick<Syntax, 'tag' | 'anchor'>;

const NO_ITEMS: readonly Syntax[] = [];
/** Takes the place of each node in what the library builds, which is not used. */
const TAKEN = true;
const STOP = new Error('Only the first document is wanted');
const ANY_TAG = new Schema(
  (['scalar', 'sequence', 'mapping'] as const).map(
    kind => new Type('', { kind, multi: true }),
  ),
);

// eslint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/;
const ALIAS = /\*([^\s,[\]{}]+)/y;

// The library's own messages may quote the text, which may be a secret.
const CAUSES: [RegExp, string][] = [
  [/^tab char/, 'a tab is used as indentation; use spaces'],
  [
    /escape|hexadecimal/,
    'a backslash starts no known escape; use single quotes',
  ],
  [
    /within a flow|missed comma|found ','/,
    'a bracket is not closed, or a comma is missing or spare',
  ],
  [/quoted scalar/, 'a quote is not closed'],
  [
    /implicit|key-value/,
    'a key lacks its colon or the space after it, or the indentation is wrong',
  ],
  [
    /^bad indentation|separator is expected/,
    'the indentation is wrong, or a value needs quotes, as one does that holds ": " or starts with a sign',
  ],
  [
    /tag|anchor|alias|block scalar|line break|repeat of/,
    'a value starts with a reserved sign; put it in quotes',
  ],
];

/** Makes a tree from the events of js-yaml, whose own result has no lines and does not tell `"no"` from `no`. */
class TreeBuilder {
  readonly documents: Syntax[] = [];
  /** Where the second document starts, if the parser was stopped there. */
  restFrom?: number;
  /** The nodes that are being read, from the outermost. */
  private readonly open: Syntax[] = [];
  /** The finished children of all those, and where those of each begin. */
  private readonly done: Syntax[] = [];
  private readonly firstChild: number[] = [];

  constructor(
    private readonly text: string,
    private readonly dashes: BareDashes,
    private readonly firstOnly: boolean,
  ) {}

  begin({ line, position: marked }: ParserState): void {
    const position = this.dashes.original(marked);
    if (this.open.length === 0) this.beginDocument(line + 1, position);
    this.open.push(emptyAt(line + 1, position));
    this.firstChild.push(this.done.length);
  }

  end(state: ParserState): void {
    let node = this.open.pop()!;
    const first = this.firstChild.pop()!;
    const children =
      first < this.done.length ? this.done.splice(first) : NO_ITEMS;
    const { kind, result } = state;
    node.to = this.dashes.original(state.position);
    if (result === TAKEN && children.length > 0) {
      // The parser took it for the first key of a map, and then found no colon.
      node = { ...children.at(-1)!, from: node.from };
    } else if (kind === 'scalar') {
      node.text = this.dashes.unmarked(result);
      node.tag = null;
    } else if (kind === 'mapping') {
      node.type = 'map';
      node.items = this.pairsOf(children);
    } else if (kind === 'sequence') {
      node.type = 'list';
      node.items = this.itemsOf(node, result, children);
    } else {
      ALIAS.lastIndex = afterBlanks(this.text, node.from);
      const alias = ALIAS.lastIndex < node.to && ALIAS.exec(this.text);
      if (alias) Object.assign(node, { type: 'alias', text: alias[1] });
    }
    node.tag = state.tag ?? node.tag;
    node.anchor ??= state.anchor;
    if (this.takesSign(node)) state.position++;
    state.result = TAKEN;
    (this.open.length > 0 ? this.done : this.documents).push(node);
  }

  /** Says where the fault is, which may be well before the place at which the parser noticed it. */
  explain({ reason, mark }: YAMLException): ValuesError {
    const lines = this.text.trimEnd().split('\n');
    let line = Math.min(mark.line + 1, lines.length);
    if (reason.startsWith('nesting')) return new ValuesError(TOO_DEEP, line);
    if (reason.startsWith('unidentified alias'))
      return new ValuesError(
        'an alias has no anchor; put quotes around a value that starts with "*"',
        line,
      );
    if (reason.startsWith('unexpected end')) line = this.open.at(-1)!.line;
    if (reason.includes('multiline key')) line = this.done.at(-1)!.line;
    const misspaced = [line, line - 1].find(at =>
      MISSPACED.test(lines[at - 1]?.replace(/^ +/, '') ?? ''),
    );
    const cause = misspaced
      ? 'a no-break space (U+00A0) stands where a plain space belongs'
      : CAUSES.find(([pattern]) => pattern.test(reason))?.[1];
    return new ValuesError(
      cause ? `is not valid YAML: ${cause}` : 'is not valid YAML',
      misspaced ?? line,
    );
  }

  private beginDocument(line: number, position: number): void {
    if (this.firstOnly && this.documents.length > 0) {
      this.restFrom = position;
      throw STOP;
    }
    // The library would drop the dashes of `---a: 1`.
    if (
      /^---\S/.test(this.text.slice(Math.max(position - 3, 0), position + 1)) &&
      position >= 3
    )
      throw new ValuesError(
        'is not valid YAML: "---" needs a line of its own',
        line,
      );
  }

  /** To Helm, the dash of `[cat, -]` and the colon of `{a:}` are text. */
  private takesSign(node: Syntax): boolean {
    const sign = node.text ? ':' : '-';
    if (
      this.text[node.to] !== sign ||
      !',]}'.includes(this.text[node.to + 1]) ||
      node.type !== 'scalar' ||
      (node.tag !== UNTYPED && /["'\s]/.test(this.text[node.to - 1]))
    )
      return false;
    node.text += sign;
    node.to++;
    return true;
  }

  private pairsOf(children: readonly Syntax[]): readonly Syntax[] {
    const items: Syntax[] = [];
    for (let at = 0; at < children.length; at++) {
      const key = children[at];
      if (this.hasValue(key) && at + 1 < children.length)
        items.push(key, children[++at]);
      // The parser finds the end of a map by looking for one more key.
      else if (key.from < key.to) items.push(key, emptyAt(key.line, key.to));
    }
    return items;
  }

  /** The parser has no event for a dash with nothing after it, nor for the map in `[a: 1]`. */
  private itemsOf(
    list: Syntax,
    results: unknown[],
    children: readonly Syntax[],
  ): Syntax[] {
    let at = 0;
    return results.map(result => {
      if (result === null) return emptyAt(list.line, list.from);
      const child = children[at++];
      if (result === TAKEN) return child;
      const pair = this.hasValue(child) ? [child, children[at++]] : [child];
      const map = emptyAt(child.line, child.from);
      return { ...map, type: 'map', tag: null, items: this.pairsOf(pair) };
    });
  }

  private hasValue(key: Syntax): boolean {
    return this.text[afterBlanks(this.text, key.to)] === ':';
  }
}

/**
 * The documents of a text whose lines end in `\n`. Throws a `ValuesError` that quotes none of it.
 * With `firstOnly`, the others are not checked, and `restFrom` is the offset of the second.
 */
export function syntaxOf(
  text: string,
  { firstOnly = false } = {},
): { documents: Syntax[]; restFrom?: number } {
  const control = text.search(CONTROL);
  if (control >= 0)
    throw new ValuesError(
      'holds a control character; remove it',
      lineAt(text, control),
    );
  const dashes = new BareDashes(text);
  const builder = new TreeBuilder(text, dashes, firstOnly);
  const options = {
    schema: ANY_TAG,
    // Allows a key to be repeated.
    json: true,
    // The parser also counts a scalar, and its look for a key.
    maxDepth: MAX_DEPTH + 3,
    listener: (event: string, state: State) =>
      event === 'open'
        ? builder.begin(state as ParserState)
        : builder.end(state as ParserState),
  };
  try {
    loadAll(dashes.marked, null, options);
  } catch (error) {
    if (error instanceof YAMLException) throw builder.explain(error);
    if (error !== STOP) throw error;
  }
  return builder;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** Skips white space and comments. */
export function afterBlanks(text: string, from: number): number {
  let inComment = false;
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (character === '\n' || character === '#') inComment = character === '#';
    else if (!inComment && character !== ' ' && character !== '\t') return at;
  }
  return text.length;
}

function emptyAt(line: number, offset: number): Syntax {
  return {
    type: 'scalar',
    text: '',
    items: NO_ITEMS,
    tag: UNTYPED,
    anchor: null,
    line,
    from: offset,
    to: offset,
  };
}
