import {
  maskedMerge,
  mergeLayers,
  renderApp,
  sameAddress,
  writeValues,
  type App,
  type LoadedLayer,
} from '@berth/manifests';
import type { AppLayerChange } from '@berth/plugin-berth-common';
import { workerTask } from '../../platform/workers/WorkerTask';
import { refusalOf, refusingValues } from './checkValuesText';
import { parseSeen } from './parseSeen';
import type { Sighting } from './sightLayers';

/** The `AppLayerChange` as JSON. Throws a 400 if the new text, or the result, could not be used. */
async function previewLayer({
  app,
  sightings,
  edit,
  isAdded,
  users,
}: {
  app: App;
  /** The edited layer is among them, as it is stored. */
  sightings: Sighting[];
  edit: Sighting;
  /** Whether the App does not name that layer yet. */
  isAdded: boolean;
  users: Pick<AppLayerChange, 'otherApps' | 'unseenApps'>;
}): Promise<Buffer> {
  const isEdited = ({ ref }: Pick<Sighting, 'ref'>) =>
    sameAddress(ref, edit.ref);
  const layersIn = (loaded: LoadedLayer[]) =>
    loaded.flatMap(({ layer }) => layer ?? []);
  const after = await parseSeen(
    sightings.map(each =>
      isEdited(each) ? { ...each, object: edit.object } : each,
    ),
  );
  const layers = layersIn(after);
  const edited = after.find(isEdited)!;
  if (edited.fault) throw refusalOf('text', edited.fault);
  refusingValues('text', () => renderApp(app, mergeLayers(layers)));
  const before = await parseSeen(
    sightings.filter(each => !(isAdded && isEdited(each))),
  );
  const merge = maskedMerge(layers, edited.layer);
  const change: AppLayerChange = {
    before: writeValues(maskedMerge(layersIn(before)).values),
    after: writeValues(merge.values),
    leftOut: [
      ...sightings.filter(({ hidden }) => hidden),
      ...after.filter(({ fault }) => fault),
    ].map(({ ref: { kind, namespace, name } }) => ({ kind, namespace, name })),
    warnings: merge.warnings
      .filter(({ layer }) => layers[layer] === edited.layer)
      .map(({ line, message }) => ({ line, message })),
    ...users,
  };
  return Buffer.from(JSON.stringify(change));
}

export const PREVIEW_LAYER = workerTask(__filename, previewLayer);
