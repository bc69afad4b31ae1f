import {
  describePath,
  MASK,
  maskedMerge,
  mergeLayers,
  writeInline,
  writeValues,
  type Merge,
  type Setting,
  type Source,
} from '@berth/manifests';
import { readLayers, type LayerOptions } from '../input/readLayers';
import { mergeWarnings, type SourcedLayer } from '../kinds/SourcedLayer';
import { MASKED_NOTE } from '../maskSecret';
import { toJson, type Format } from '../output';
import { printable, tellProblems } from '../Problem';
import { EXIT, type Terminal } from '../Terminal';

export async function values(
  options: LayerOptions & {
    output: Format;
    explain?: boolean;
    showSecrets?: boolean;
  },
  terminal: Terminal,
): Promise<number> {
  const { layers, problems } = await readLayers(options, terminal);
  if (tellProblems(problems, terminal)) return EXIT.found;
  const merge = (options.showSecrets ? mergeLayers : maskedMerge)(
    layers.map(({ layer }) => layer),
  );
  tellProblems(mergeWarnings(merge, layers), terminal);
  if (
    !options.showSecrets &&
    layers.some(({ layer }) => layer.secret && layer.root.entries.size > 0)
  )
    terminal.tell(MASKED_NOTE);
  if (options.output === 'json')
    terminal.print(
      toJson(options.explain ? explanation(merge, layers) : merge.values),
    );
  else
    terminal.print(
      options.explain ? explained(merge, layers) : writeValues(merge.values),
    );
  return EXIT.done;
}

function explanation({ sources }: Merge, layers: SourcedLayer[]) {
  const origin = ({ path, value, layer, line }: Setting | Source) => {
    const { resource, file, lineOf } = layers[layer];
    return { path, value, layer: resource, file, line: lineOf(line) };
  };
  return sources().map(source => ({
    ...origin(source),
    overrode: source.overrode.map(origin),
  }));
}

function explained(merge: Merge, layers: SourcedLayer[]): string {
  type Origin = Omit<ReturnType<typeof explanation>[number], 'overrode'>;
  const what = ({ path, value }: Origin) => {
    if (value === undefined) return `${describePath(path)}: {…}`;
    return `${describePath(path)}: ${value === MASK ? MASK : writeInline(value)}`;
  };
  const where = ({ layer, file, line }: Origin) =>
    layer ? `${layer} (${file}:${line})` : `${file}:${line}`;
  return explanation(merge, layers)
    .flatMap(source => [
      what(source),
      `  set by ${where(source)}`,
      ...source.overrode.map(
        lost => `  overrode ${what(lost)} from ${where(lost)}`,
      ),
    ])
    .map(line => `${printable(line)}\n`)
    .join('');
}
