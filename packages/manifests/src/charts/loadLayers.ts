import { asFluxMerges } from './flux/asFluxMerges';
import type { Assignment } from './flux/readAssignments';
import { readFluxLayer } from './flux/readFluxLayer';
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
  /** What it sets, if it has a `targetPath`. */
  assignments?: Assignment[];
  fault?: { message: string; line?: number };
}

/** Reads each layer in turn, and leaves out an optional one that does not exist. */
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
      const read = ref.flux
        ? readFluxLayer(object, ref.flux)
        : { layer: readLayer(object) };
      if (read) loaded.push({ ref, object, ...read });
    } catch (error) {
      if (!(error instanceof ValuesError)) throw error;
      const { message, line } = error;
      loaded.push({ ref, object, fault: { message, line } });
    }
  }
  return loaded.some(({ assignments }) => assignments)
    ? asFluxMerges(loaded)
    : loaded;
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
