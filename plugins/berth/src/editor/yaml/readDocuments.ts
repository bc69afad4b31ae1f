import { readYaml, YamlError } from '@berth/manifests';
import { isContainer } from '../model/values';

const MAX_BYTES = 1024 * 1024;
const MAX_DEPTH = 64;

export interface YamlFault {
  line?: number;
  message: string;
}

/** Reads as `kubectl` does. Empty documents are left out. */
export function readDocuments(
  text: string,
): { values: unknown[]; fault?: undefined } | { fault: YamlFault } {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > MAX_BYTES)
    return { fault: { message: 'The text is larger than 1 MiB; shorten it' } };
  if (/^\s*```/.test(text))
    return {
      fault: {
        message: 'The text is fenced as Markdown; remove the lines with ```',
      },
    };
  try {
    const documents = readYaml(bytes, '', 'kubernetes');
    for (const { value, line } of documents) {
      if (isTooDeep(value, 0))
        return {
          fault: {
            line,
            message: `the document is nested more than ${MAX_DEPTH} levels deep`,
          },
        };
    }
    return { values: documents.map(({ value }) => value) };
  } catch (error) {
    return error instanceof YamlError
      ? { fault: { line: error.line, message: error.reason } }
      : { fault: { message: (error as Error).message } };
  }
}

function isTooDeep(value: unknown, depth: number): boolean {
  return (
    isContainer(value) &&
    (depth > MAX_DEPTH ||
      Object.values(value).some(child => isTooDeep(child, depth + 1)))
  );
}

export function describeFault({ line, message }: YamlFault): string {
  return line ? `Line ${line}: ${message}` : message;
}
