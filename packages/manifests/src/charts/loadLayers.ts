import { describeLayer, isOptional, type LayerRef } from './layersOf';
import type { Layer } from './mergeLayers';
import { MAX_LAYERS_LENGTH } from './parseValues';
import { layerLength, readLayer, type LayerObject } from './readLayer';
import { ValuesError } from '../core/yaml/values';

export const TOO_MUCH_TEXT = 'brings the layers to more than 8 MiB; use less';

/** A ref with what was found there: `layer` or `fault`. */
export interface LoadedLayer<Found extends LayerObject = LayerObject> {
  ref: LayerRef;
  object?: Found;
  layer?: Layer;
  fault?: { message: string; line?: number };
}

/** Reads each layer in turn, and leaves out a default that does not exist. */
export async function loadLayers<Found extends LayerObject>(
  refs: LayerRef[],
  find: (ref: LayerRef) => Promise<Found | undefined> | Found | undefined,
): Promise<LoadedLayer<Found>[]> {
  const loaded: LoadedLayer<Found>[] = [];
  let length = 0;
  for (const ref of refs) {
    const object = await find(ref);
    if (!object) {
      const message = 'does not exist; create it, or remove the reference';
      if (!isOptional(ref)) loaded.push({ ref, fault: { message } });
      continue;
    }
    try {
      length += layerLength(object);
      if (length > MAX_LAYERS_LENGTH) throw new ValuesError(TOO_MUCH_TEXT);
      loaded.push({ ref, object, layer: readLayer(object) });
    } catch (error) {
      if (!(error instanceof ValuesError)) throw error;
      const { message, line } = error;
      loaded.push({ ref, object, fault: { message, line } });
    }
  }
  return loaded;
}

/** `ConfigMap shop/web, line 3: …` */
export function describeInLayer(
  ref: LayerRef,
  { line, message }: { line?: number; message: string },
): string {
  return `${describeLayer(ref)}${line ? `, line ${line}` : ''}: ${message}`;
}

/** The word for `status.release.status`. */
export function faultStatus({ ref, object }: LoadedLayer): string {
  if (!object && (ref.role === 'cluster' || ref.role === 'user'))
    return 'resource-not-found';
  return `${ref.kind.toLowerCase()}-merge-failed`;
}
