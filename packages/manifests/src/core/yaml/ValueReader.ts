import { numberKey, resolveCoreScalar, resolveScalar } from './scalars';
import {
  MAX_DEPTH,
  MISSPACED,
  TOO_DEEP,
  UNTYPED,
  type Syntax,
} from './syntaxOf';
import {
  ValuesError,
  type MapNode,
  type Scalar,
  type ValueNode,
} from './values';

const MAX_ALIASED_LENGTH = 2 * 1024 * 1024;
/** What a value counts for beside its text, so that many empty ones add up too. */
const VALUE_LENGTH = 8;
const MAX_NOTES = 100;

const CORE_TAG = 'tag:yaml.org,2002:';
const PLAIN_TAG =
  /^(\?|!|tag:yaml\.org,2002:(map|seq|str|int|float|bool|null|binary))$/;
const TAGGED_TYPES = new Map([
  [`${CORE_TAG}int`, Number.isInteger],
  [`${CORE_TAG}float`, (value: unknown) => typeof value === 'number'],
  [`${CORE_TAG}bool`, (value: unknown) => typeof value === 'boolean'],
  [`${CORE_TAG}null`, (value: unknown) => value === null],
]);

/** Something that is read otherwise than its author probably meant. */
export interface Note {
  line: number;
  message: string;
}

interface Rules {
  /** No error or note holds any of the text. */
  secret?: boolean;
  /** Refuses a repeated key, an unknown tag and a no-break space in the place of a space. */
  strict?: boolean;
  /** Reads scalars as YAML 1.2 does, and so Backstage, where Helm and `kubectl` follow 1.1. */
  core?: boolean;
}

/** Without `node` while its value is being read. */
interface Anchor {
  node?: ValueNode;
  length: number;
  height: number;
}

/** Gives syntax its meaning: the types of scalars, aliases and `<<`. Throws a `ValuesError`. */
export class ValueReader {
  readonly notes: Note[] = [];
  private readonly anchors = new Map<string, Anchor>();
  /** Of all that has been read, as if aliases were written out. */
  private length = 0;
  private aliasedLength = 0;
  private deepest = 0;

  constructor(private readonly rules: Rules) {}

  note(line: number, message: string): void {
    if (this.notes.length < MAX_NOTES) this.notes.push({ line, message });
  }

  /** `depth` counts the maps and lists around the value. */
  read(source: Syntax, line: number, depth = 0): ValueNode {
    if (source.type === 'alias') return this.alias(source, line, depth);
    if (!source.anchor) return this.value(source, line, depth);
    const anchor: Anchor = { length: 0, height: 0 };
    this.anchors.set(source.anchor, anchor);
    const { length, deepest } = this;
    this.deepest = depth;
    anchor.node = this.value(source, line, depth);
    anchor.length = this.length - length;
    anchor.height = this.deepest - depth;
    this.deepest = Math.max(deepest, this.deepest);
    return anchor.node;
  }

  private alias({ text }: Syntax, line: number, depth: number): ValueNode {
    const anchor = this.anchors.get(text);
    if (!anchor?.node)
      throw new ValuesError('an alias refers to the value that it is in', line);
    this.reach(depth + anchor.height, line);
    this.length += anchor.length;
    this.aliasedLength += anchor.length;
    if (this.aliasedLength > MAX_ALIASED_LENGTH)
      throw new ValuesError(
        'its aliases expand to more than 2 MiB; use fewer',
        line,
      );
    return { ...anchor.node, line };
  }

  private reach(depth: number, line: number): void {
    if (depth > MAX_DEPTH) throw new ValuesError(TOO_DEEP, line);
    this.deepest = Math.max(this.deepest, depth);
  }

  private value(source: Syntax, line: number, depth: number): ValueNode {
    this.length += VALUE_LENGTH;
    if (this.rules.strict && !PLAIN_TAG.test(source.tag ?? UNTYPED))
      throw new ValuesError(
        'a tag is not known; write a plain map, list or text, with quotes around a value that starts with "!"',
        line,
      );
    if (source.type === 'scalar') {
      const value = this.scalar(source, line);
      if (typeof value === 'number' && !Number.isFinite(value))
        throw new ValuesError(
          'a number is not finite, which JSON cannot store; put it in quotes',
          line,
        );
      return { type: 'scalar', line, value };
    }
    this.reach(depth + 1, line);
    if (source.type === 'map') return this.map(source, line, depth + 1);
    const items = source.items.map(item =>
      this.read(item, item.line, depth + 1),
    );
    return { type: 'list', line, items };
  }

  private map({ items }: Syntax, line: number, depth: number): MapNode {
    const entries = new Map<string, ValueNode>();
    let inherited: Set<string> | undefined;
    for (let index = 0; index < items.length; index += 2) {
      const key = items[index];
      const value = items[index + 1];
      const at = key.line;
      if (key.text === '<<' && key.tag === UNTYPED) {
        inherited ??= new Set();
        for (const base of basesOf(this.read(value, at, depth - 1))) {
          for (const [name, node] of base.entries) {
            entries.set(name, node);
            inherited.add(name);
          }
        }
        continue;
      }
      const name = this.key(key, at, depth);
      if (!inherited?.delete(name) && entries.has(name))
        this.repeated(name, at);
      entries.set(name, this.read(value, at, depth));
    }
    return { type: 'map', line, entries };
  }

  private repeated(name: string, line: number): void {
    const { secret, strict } = this.rules;
    const key = secret ? 'a key' : JSON.stringify(name.slice(0, 60));
    if (strict)
      throw new ValuesError(`the key ${key} is repeated; keep one`, line);
    this.note(
      line,
      `${key} is repeated, and only the last one counts; keep one`,
    );
  }

  private misspaced(line: number): void {
    if (this.rules.strict)
      throw new ValuesError(
        'a no-break space (U+00A0) stands where a plain space belongs; replace it',
        line,
      );
    this.note(
      line,
      'a no-break space (U+00A0) is read as text, not as a space; replace it',
    );
  }

  private key(source: Syntax, line: number, depth: number): string {
    const node =
      source.type === 'scalar' && !source.anchor
        ? { value: this.scalar(source, line, 'key') }
        : this.read(source, line, depth);
    if (!('value' in node) || node.value === null)
      throw new ValuesError(
        'a key is empty, a list or a map; put quotes around it, or around a value such as {{ .x }}',
        line,
      );
    const { value } = node;
    return typeof value === 'number' && !this.rules.core
      ? numberKey(source.type === 'scalar' ? source.text : String(value), value)
      : String(value);
  }

  private scalar(
    source: Syntax,
    line: number,
    role: 'key' | 'value' = 'value',
  ): Scalar {
    const { text, tag } = source;
    this.length += text.length;
    if (!text.isWellFormed())
      throw new ValuesError('an escape is not a character; correct it', line);
    if (tag !== UNTYPED) return tagged(text, tag, line);
    const value = (this.rules.core ? resolveCoreScalar : resolveScalar)(text);
    if (typeof value === 'string') {
      if (text.includes('\u00a0') && MISSPACED.test(text))
        this.misspaced(source.line);
    } else if (value !== null && String(value) !== text.toLowerCase()) {
      const read =
        role === 'key' && typeof value === 'number'
          ? numberKey(text, value)
          : value;
      this.note(
        line,
        this.rules.secret
          ? `a ${role} is not read as it is written; put it in quotes if it is text`
          : `${role === 'key' ? 'the key ' : ''}${text.slice(0, 60)} is read as ${read}; put it in quotes if it is text`,
      );
    }
    return value;
  }
}

/** The maps of a `<<` key, with the one that wins last. */
function basesOf(node: ValueNode): MapNode[] {
  const bases = node.type === 'list' ? [...node.items].reverse() : [node];
  if (bases.every(base => base.type === 'map')) return bases;
  throw new ValuesError('"<<" takes a map, or a list of maps', node.line);
}

function tagged(text: string, tag: string | null, line: number): Scalar {
  if (tag === `${CORE_TAG}binary`) {
    try {
      return new TextDecoder().decode(bytesOfBase64(text));
    } catch {
      throw new ValuesError('a !!binary value is not base64', line);
    }
  }
  const fits = tag && TAGGED_TYPES.get(tag);
  if (!fits) return text;
  const value = resolveScalar(text);
  if (fits(value)) return value;
  throw new ValuesError('a value is not of the type that its tag names', line);
}

export function bytesOfBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
