import { isOptional, maskedMerge } from '@berth/manifests';
import { workerTask } from '../../platform/workers/WorkerTask';
import { parseSeen } from './parseSeen';
import type { Sighting } from './sightLayers';

/** What each layer gives, or why it is broken. It holds no value of a Secret. */
async function explainLayers({ sightings }: { sightings: Sighting[] }) {
  const loaded = await parseSeen(sightings);
  const faults = new Map(loaded.map(({ ref, fault }) => [ref, fault]));
  const listed = sightings.filter(
    ({ ref, object, hidden }) =>
      object || (hidden && ref.flux) || !isOptional(ref),
  );
  const layers = listed.map(({ ref, hidden = false }) => {
    const { field: _field, flux, ...layer } = ref;
    const { valuesKey, targetPath } = (ref.role === 'valuesFrom' && flux) || {};
    return {
      ...layer,
      valuesKey,
      targetPath,
      hidden,
      fault: faults.get(ref),
      wins: 0,
    };
  });
  if (loaded.some(({ fault }) => fault)) return { layers, warnings: [] };

  const positions = loaded.map(({ ref }) =>
    listed.findIndex(it => it.ref === ref),
  );
  const { wins, warnings } = maskedMerge(loaded.map(({ layer }) => layer!));
  wins.forEach((count, layer) => {
    layers[positions[layer]].wins = count;
  });
  return {
    layers,
    warnings: warnings.map(warning => ({
      ...warning,
      layer: positions[warning.layer],
    })),
  };
}

export const EXPLAIN_LAYERS = workerTask(__filename, explainLayers);
