import { ValuesError } from '../../core/yaml/values';
import type { LayerRef } from '../layersOf';
import type { LoadedLayer } from '../loadLayers';
import { parseValues } from '../parseValues';
import { hasLayerKey, layerText, type LayerObject } from '../readLayer';
import { EMPTY } from './asFluxMerges';
import { readAssignments } from './readAssignments';

/** `undefined` if it is optional, and lacks its key. Throws a `ValuesError`. */
export function readFluxLayer(
  object: LayerObject,
  { valuesKey, targetPath, optional, literal }: NonNullable<LayerRef['flux']>,
): Pick<LoadedLayer, 'layer' | 'assignments'> | undefined {
  if (!hasLayerKey(object, valuesKey)) {
    if (optional) return undefined;
    throw new ValuesError(`has no key ${valuesKey}; add it, or set valuesKey`);
  }
  const text = layerText(object, valuesKey);
  const kind = { secret: object.kind === 'Secret', inTurn: true };
  return targetPath
    ? {
        layer: { ...kind, root: EMPTY, notes: [] },
        assignments: readAssignments(targetPath, text, { literal }),
      }
    : { layer: { ...kind, ...parseValues(text, kind) } };
}
