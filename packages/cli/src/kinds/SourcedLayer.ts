import type { Layer, LayerObject, Merge } from '@berth/manifests';
import type { Source } from '../input/Source';
import type { Problem } from '../Problem';

/** Where a layer's text is: under the key of an object, or in a file of its own. */
export interface LayerPlace {
  /** Absent for a file of its own. */
  resource?: string;
  file: string;
  /** The line in the file of a line of the text. */
  lineOf(line?: number): number | undefined;
}

export type SourcedLayer = LayerPlace & { layer: Layer };

export function placeOf(source: Source<LayerObject>, key?: string): LayerPlace {
  const { data, stringData } = source.manifest;
  const keys = key ? [key] : Object.keys({ ...data, ...stringData });
  const holder = stringData ? 'stringData' : 'data';
  const field = keys.length === 1 ? `${holder}.${keys[0]}` : holder;
  // The lines of base64 are not those of the text.
  const keepsLines = source.manifest.kind !== 'Secret' || Boolean(stringData);
  return {
    resource: source.name,
    file: source.file,
    lineOf: line => source.lineInText(field, keepsLines ? line : 0),
  };
}

/** Where the file's lines are not the text's, the message names the latter. */
export function problemAt(
  { resource, file, lineOf }: LayerPlace,
  { line, message }: { line?: number; message: string },
  severity: Problem['severity'] = 'error',
): Problem {
  const isExact = !line || lineOf(line) !== lineOf();
  return {
    severity,
    file,
    line: lineOf(line),
    resource,
    message: isExact ? message : `line ${line} of its text: ${message}`,
  };
}

export function mergeWarnings(
  { warnings }: Merge,
  layers: SourcedLayer[],
): Problem[] {
  return warnings.map(warning =>
    problemAt(layers[warning.layer], warning, 'warning'),
  );
}
