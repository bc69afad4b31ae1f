import {
  describeInLayer,
  faultStatus,
  mergeLayers,
  renderApp,
  ValuesError,
  writeValues,
  type App,
  type Manifest,
  type Value,
} from '@berth/manifests';
import { workerTask } from '../../platform/workers/WorkerTask';
import { parseSeen } from './parseSeen';
import type { Sighting } from './sightLayers';

export interface MergedForApp {
  /** The ConfigMap and the Secret. */
  results: Manifest[];
  /** What Helm is given: all the values as YAML, and each key that a Secret has, at any depth. */
  forHelm: { text: string; secretKeys: string[] };
  warnings: string[];
}

/** `status` is the word for `status.release.status`. */
type Refusal = { refusal: { status: string; message: string } };

/** Names the first layer that is at fault, if there is one. */
async function mergeForApp({
  app,
  sightings,
}: {
  app: Pick<App, 'metadata'>;
  sightings: Sighting[];
}): Promise<MergedForApp | Refusal> {
  const loaded = await parseSeen(sightings);
  const broken = loaded.find(({ fault }) => fault);
  if (broken) {
    const message = describeInLayer(broken.ref, broken.fault!);
    return { refusal: { status: faultStatus(broken), message } };
  }
  const merge = mergeLayers(loaded.map(({ layer }) => layer!));
  try {
    return {
      results: renderApp(app, merge),
      forHelm: {
        text: writeValues(merge.values),
        secretKeys: [...new Set(keysIn(merge.secretValues))],
      },
      warnings: merge.warnings.map(warning =>
        describeInLayer(loaded[warning.layer].ref, warning),
      ),
    };
  } catch (error) {
    if (!(error instanceof ValuesError)) throw error;
    return { refusal: { status: 'values-too-large', message: error.message } };
  }
}

function keysIn(value: Value): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [
    key,
    ...keysIn(child),
  ]);
}

export const MERGE_FOR_APP = workerTask(__filename, mergeForApp);
