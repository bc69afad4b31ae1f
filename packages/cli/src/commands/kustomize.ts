import {
  Anything,
  checkShape,
  describeFindings,
  layerText,
  mergeLayers,
  OneOf,
  parseValues,
  readYaml,
  spanOf,
  Struct,
  syntaxAt,
  Text,
  ValuesError,
  writeValues,
  type LayerObject,
  type Manifest,
  type YamlDocument,
} from '@berth/manifests';
import { readFile } from '../input/readFiles';
import { nameOf } from '../input/Source';
import { isLayerKind } from '../kinds/definitions';
import { printable } from '../Problem';
import { EXIT, type Terminal } from '../Terminal';

const MAX_BYTES = 1024 * 1024;
const PREVIOUS_NAMES = 'internal.config.kubernetes.io/previousNames';

const ValuesPatch = Struct({
  required: {
    apiVersion: OneOf(['berth.dev/v1alpha1']),
    kind: OneOf(['ValuesPatch']),
    metadata: Anything(),
    target: Struct({
      required: { name: Text() },
      optional: {
        kind: OneOf(['ConfigMap', 'Secret']),
        namespace: Text(),
        key: Text(),
      },
    }),
    values: Anything(),
  },
});

type Patch = typeof ValuesPatch.static;
type Item = Manifest<LayerObject>;

/** Its message is all that the user needs. */
class PatchError extends Error {}

/** Answers a `ResourceList` with the same text, but for the one value that it merges into. */
export async function kustomize(
  _options: object,
  terminal: Terminal,
): Promise<number> {
  const { name, bytes } = await readFile('-', terminal);
  const [document] = readYaml(bytes, name, 'kubernetes');
  const { kind, items, functionConfig } = (document?.value ?? {}) as {
    kind?: string;
    items?: Item[];
    functionConfig?: Manifest;
  };
  if (kind !== 'ResourceList' || !functionConfig)
    throw new Error(
      'the input is not a ResourceList with a functionConfig; list a ValuesPatch under "transformers", and let kustomize run this',
    );
  const tell = (message: string) =>
    terminal.tell(
      `${printable(`berth: ValuesPatch ${functionConfig.metadata?.name}: ${message}`)}\n`,
    );
  try {
    const findings = checkShape(ValuesPatch, functionConfig);
    if (findings.length > 0) throw new PatchError(describeFindings(findings));
    const patch = functionConfig as Manifest<Patch>;
    terminal.print(patched(document, patch, items ?? [], tell));
    return EXIT.done;
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    tell(error.message);
    return EXIT.found;
  }
}

function patched(
  document: YamlDocument,
  patch: Patch,
  items: Item[],
  warn: (message: string) => void,
): string {
  const item = targetOf(patch, items);
  const key = keyOf(patch, item);
  const secret = item.kind === 'Secret';
  const holder = Object.hasOwn(item.stringData ?? {}, key)
    ? 'stringData'
    : 'data';
  // Kustomize has read a map already, by rules of its own, and its lines are lost.
  const isText = typeof patch.values === 'string';
  const overlay = isText ? String(patch.values) : JSON.stringify(patch.values);
  const names = [`${nameOf(item)}, key ${key}`, 'values'];
  const layers = [() => layerText(item, key), () => overlay].map(
    (read, index) =>
      naming(names[index], () => ({
        ...parseValues(read(), { secret }),
        secret,
      })),
  );
  const { values, warnings } = mergeLayers(layers);
  for (const { layer, line, message } of warnings)
    if (line)
      warn(
        `warning: ${names[layer]}${layer === 0 || isText ? `, line ${line}` : ''}: ${message}`,
      );
  const merged = Buffer.from(writeValues(values));
  if (merged.length > MAX_BYTES)
    throw new PatchError(
      `the result is larger than the 1 MiB that a ${item.kind} can hold`,
    );

  const node = syntaxAt(document.node, [
    'items',
    items.indexOf(item),
    holder,
    key,
  ]);
  if (node?.type !== 'scalar' || node.anchor)
    throw new PatchError(
      `${names[0]} is shared through an anchor; write it out`,
    );
  const { text } = document;
  const { start, end } = spanOf(text, node);
  const value = JSON.stringify(
    merged.toString(secret && holder === 'data' ? 'base64' : 'utf8'),
  );
  return `${text.slice(0, start)}${start === end ? ' ' : ''}${value}${text[end - 1] === '\n' ? '\n' : ''}${text.slice(end)}`;
}

/** As in a patch of kustomize's own, the name may be the one before a prefix or suffix was added. */
function targetOf(
  { target: { kind = 'ConfigMap', name, namespace } }: Patch,
  items: Item[],
): Item {
  const candidates = items.filter(
    item => item?.kind === kind && isLayerKind(item),
  );
  const matching = candidates.filter(
    ({ metadata }) =>
      [
        metadata.name,
        ...(metadata.annotations?.[PREVIOUS_NAMES]?.split(',') ?? []),
      ].includes(name) &&
      (!namespace || namespace === metadata.namespace),
  );
  if (matching.length === 1) return matching[0];
  if (matching.length > 1)
    throw new PatchError(
      `target: fits ${matching.map(nameOf).join(' and ')}; add its namespace, or use the full name`,
    );
  throw new PatchError(
    `target: there is no ${kind} ${name}; the build has ${candidates.slice(0, 20).map(nameOf).join(', ') || 'none'}`,
  );
}

function keyOf({ target }: Patch, item: Item): string {
  const keys = Object.keys({ ...item.data, ...item.stringData });
  const key = target.key ?? (keys.length === 1 ? keys[0] : undefined);
  if (key !== undefined && keys.includes(key)) return key;
  throw new PatchError(
    keys.length === 0
      ? `${nameOf(item)} has no key to merge into; give it one`
      : `target.key: set it to one of ${keys.join(', ')}`,
  );
}

function naming<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ValuesError)) throw error;
    throw new PatchError(
      `${name}${error.line ? `, line ${error.line}` : ''}: ${error.message}`,
    );
  }
}
