import {
  asWrittenIn,
  childrenOf,
  spanOf,
  type Finding,
  type Manifest,
  type Syntax,
  type YamlDocument,
} from '@berth/manifests';
import type { Problem } from '../Problem';

/** An object, and where it was read. */
export class Source<T = unknown> {
  constructor(
    readonly manifest: Manifest<T>,
    readonly file: string,
    /** Absent for an object from the cluster. */
    private readonly origin?: { document: YamlDocument; node: Syntax },
    private readonly written: Manifest = manifest,
  ) {}

  /** Such as `Application shop-dev/web`. */
  get name(): string {
    return nameOf(this.manifest);
  }

  get isStored(): boolean {
    return !this.origin;
  }

  /** The same place, holding the object in another form. */
  as<U>(manifest: Manifest<U>): Source<U> {
    return new Source(manifest, this.file, this.origin, this.written);
  }

  /** Of a finding on the stored version, whichever version the file has. */
  problem(finding: Finding, severity: Problem['severity'] = 'error'): Problem {
    const [{ field, message }] =
      this.written.apiVersion === this.manifest.apiVersion
        ? [finding]
        : asWrittenIn(this.written, [finding]);
    return {
      severity,
      file: this.file,
      line: this.find(field).line,
      resource: this.name,
      field: field || undefined,
      message,
    };
  }

  /** The line in the file of a line of the text at `field`. Only a `|` block keeps its lines. */
  lineInText(field: string, line = 0): number | undefined {
    const found = this.find(field);
    const isBlock =
      found.node?.type === 'scalar' &&
      spanOf(this.origin!.document.text, found.node).mark === '|';
    return found.line && found.line + (isBlock ? line : 0);
  }

  /** As much of the path as the file has. A key may hold dots, so the longest that fits is taken. */
  find(field: string): { node?: Syntax; line?: number } {
    if (!this.origin) return {};
    let { node } = this.origin;
    let { line } = node;
    let rest = `${field.replace(/\[(\d+)]/g, '.$1')}.`;
    for (;;) {
      const step = stepInto(node, rest);
      if (!step) return { node, line };
      ({ node, line } = step);
      rest = rest.slice(step.name.length + 1);
    }
  }
}

export function nameOf({
  kind,
  metadata: { name, namespace },
}: Manifest): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

function stepInto(node: Syntax, path: string) {
  return childrenOf(node)
    .filter(({ name }) => name && path.startsWith(`${name}.`))
    .sort((a, b) => b.name.length - a.name.length)[0];
}
