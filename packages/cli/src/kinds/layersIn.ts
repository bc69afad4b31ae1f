import {
  describeLayer,
  inlineLayerOf,
  loadLayers,
  type HelmRelease,
  type LayerObject,
  type LayerRef,
} from '@berth/manifests';
import type { Source } from '../input/Source';
import type { Problem } from '../Problem';
import { placeOf, problemAt, type SourcedLayer } from './SourcedLayer';
import type { World } from './World';

export interface FoundLayers {
  layers: SourcedLayer[];
  problems: Problem[];
  lacking: Problem[];
}

/** Those layers of an App or a HelmRelease that the world has, from the lowest to the highest. */
export async function layersIn(
  world: World,
  owner: Source,
  refs: LayerRef[],
): Promise<FoundLayers> {
  const sourceOf = ({ kind, name, namespace }: LayerRef) => {
    const found = world.find<LayerObject & { sops?: unknown }>(
      { apiVersion: 'v1', kind },
      name,
      namespace,
    );
    return found?.manifest.sops ? undefined : found;
  };
  const inline = {
    resource: owner.name,
    file: owner.file,
    lineOf: () => owner.find('spec.values').line,
  };
  const found: FoundLayers = { layers: [], problems: [], lacking: [] };
  for (const { ref, layer, fault } of await loadLayers(refs, each =>
    each.role === 'inline'
      ? inlineLayerOf(owner.manifest as HelmRelease)
      : sourceOf(each)?.manifest,
  )) {
    const source = sourceOf(ref);
    const place =
      ref.role === 'inline'
        ? inline
        : source && placeOf(source, ref.flux?.valuesKey);
    if (place && layer) found.layers.push({ ...place, layer });
    else if (place) found.problems.push(problemAt(place, fault!));
    else if (!world.options.isHidden?.(ref.kind, ref.namespace))
      found.lacking.push(
        owner.problem({
          field: ref.field ?? '',
          message: `${describeLayer(ref)} was not found, or is encrypted; add it with --with`,
        }),
      );
  }
  return found;
}
