import { oncePer } from '../core/memoize';
import { decodeText } from '../core/yaml/readYaml';
import type { Layer } from './mergeLayers';
import { bytesOfBase64 } from '../core/yaml/ValueReader';
import { parseValues } from './parseValues';
import { ValuesError } from '../core/yaml/values';

/** A ConfigMap or a Secret. */
export interface LayerObject {
  kind: string;
  data?: Record<string, string> | null;
  /** Only in a manifest. */
  stringData?: Record<string, string> | null;
}

const layerOrFault = oncePer((object: LayerObject): Layer | ValuesError => {
  try {
    const secret = object.kind === 'Secret';
    const key = layerKey(object);
    const text = key === undefined ? '' : layerText(object, key);
    return { ...parseValues(text, { secret }), secret };
  } catch (error) {
    if (error instanceof ValuesError) return error;
    throw error;
  }
});

/** The values under the object's one key. Throws a `ValuesError`. An object is parsed once, so never change one. */
export function readLayer(object: LayerObject): Layer {
  const result = layerOrFault(object);
  if (result instanceof ValuesError) throw result;
  return result;
}

/** `undefined` if the object has no key. */
export function layerKey(object: LayerObject): string | undefined {
  const keys = Object.keys(entriesOf(object));
  if (keys.length <= 1) return keys[0];
  throw new ValuesError(
    `has ${keys.length} keys, and a layer has one; give each its own ${object.kind}`,
  );
}

export function hasLayerKey(object: LayerObject, key: string): boolean {
  return Object.hasOwn(entriesOf(object), key);
}

export function layerText(object: LayerObject, key: string): string {
  const text: unknown = entriesOf(object)[key] ?? '';
  if (typeof text !== 'string')
    throw new ValuesError('its key does not hold text; write "|" after it');
  if (object.kind !== 'Secret' || Object.hasOwn(object.stringData ?? {}, key))
    return text;
  try {
    return decodeText(bytesOfBase64(text), 'Secret');
  } catch {
    throw new ValuesError('its key does not hold UTF-8 text in base64');
  }
}

/** The length of its text, near enough for a limit. */
export function layerLength(object: LayerObject): number {
  return Object.values(entriesOf(object)).reduce(
    (sum, text) => sum + (text?.length ?? 0),
    0,
  );
}

function entriesOf({ data, stringData }: LayerObject): Record<string, string> {
  return { ...data, ...stringData };
}
