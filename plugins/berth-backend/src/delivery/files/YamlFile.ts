import { encodedLike, encodingOf, readYaml, YamlError } from '@berth/manifests';
import { stringify } from 'yaml';
import { HandoverError } from '../../platform/editing/HandoverError';
import { nextStep } from './nextStep';
import { AS_KUBERNETES, takeStep } from './takeStep';

const MAX_STEPS = 1_000;
/** Comments that a blank line parts from the first document are about the file. */
const HEADING = /^(#.*\r?\n)+\r?\n/;

/** A file of YAML or JSON documents. What is not changed stays, byte for byte. */
export class YamlFile {
  /** Of each part, if it is a document. */
  readonly values: unknown[];
  private readonly parts: string[];
  private readonly mark: string;
  private readonly endsLinesInCr: boolean;

  /** Throws a `YamlError`. */
  constructor(
    private readonly path: string,
    private readonly original: Uint8Array = new Uint8Array(),
  ) {
    readYaml(original, path, 'kubernetes');
    const raw = new TextDecoder(encodingOf(original), {
      ignoreBOM: true,
    }).decode(original);
    this.mark = raw.startsWith('\ufeff') ? '\ufeff' : '';
    this.endsLinesInCr = raw.includes('\r') && !raw.includes('\n');
    const text = raw.slice(this.mark.length);
    this.parts = (
      this.endsLinesInCr ? text.replaceAll('\r', '\n') : text
    ).split(/(?=^---(?:\s|$))/m);
    this.values = this.parts.map(part => this.read(part));
  }

  /** `undefined` once it has no document. */
  get bytes(): Uint8Array | undefined {
    if (this.values.every(value => value === undefined)) return undefined;
    const text = this.mark + this.parts.join('');
    return encodedLike(
      this.original,
      this.endsLinesInCr ? text.replaceAll('\n', '\r') : text,
    );
  }

  add(value: object): void {
    const before = this.parts.join('');
    const text = `${before ? '---\n' : ''}${stringify(value, AS_KUBERNETES)}`;
    const lineEnd = /\r?\n/.exec(before)?.[0] ?? '\n';
    this.parts.push(
      (/[^\n]$/.test(before) ? `\n${text}` : text).replaceAll('\n', lineEnd),
    );
    this.values.push(value);
  }

  remove(at: number): void {
    this.parts[at] = (at === 0 && HEADING.exec(this.parts[at])?.[0]) || '';
    this.values[at] = undefined;
  }

  /** Each step is read back as `kubectl` would read it, so the result is `wanted` or a `HandoverError`. */
  change(at: number, wanted: object): void {
    let text = this.parts[at];
    try {
      for (let steps = 0; steps < MAX_STEPS; steps++) {
        const step = nextStep(this.read(text) as object, wanted);
        if (!step) {
          this.parts[at] = text;
          this.values[at] = wanted;
          return;
        }
        const next = takeStep(text, step);
        if (next === text) break;
        text = next;
      }
    } catch (error) {
      if (!(error instanceof YamlError || error instanceof TypeError))
        throw error;
    }
    throw new HandoverError(
      `${this.path} cannot be changed field by field, as when it uses YAML aliases there, or over ${MAX_STEPS} fields change`,
    );
  }

  private read(text: string): unknown {
    return readYaml(Buffer.from(text), this.path, 'kubernetes')[0]?.value;
  }
}
