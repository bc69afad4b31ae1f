import {
  describeInLayer,
  maskedMerge,
  mergeLayers,
  renderApp,
  sameAddress,
  ValuesError,
  writeValues,
  type App,
  type Layer,
  type LayerAddress,
  type LoadedLayer,
} from '@berth/manifests';
import type { AppLayerChange } from '@berth/plugin-berth-common';
import { workerTask } from '../../platform/workers/WorkerTask';
import { chartRules } from './chartRules';
import { refusalOf } from './checkValuesText';
import { parseSeen } from './parseSeen';
import { addressOf, type Sighting } from './sightLayers';

const MAX_VIOLATIONS = 10;

/** An App's layers, and the archive of its chart if that can be had. */
interface Side {
  sightings: Sighting[];
  archive?: Uint8Array;
}

export interface ChangeInput {
  app: App;
  /** The field of the request that a refusal is about. */
  field: string;
  before: Side;
  after: Side;
  /** The layers that the change brings in, which must be sound. */
  added: LayerAddress[];
  /** The one among them whose text was typed. */
  edited?: LayerAddress;
  /** Another chart or version has other defaults, so the diff includes them. */
  isOtherChart: boolean;
  /** Passed on into the reply. */
  rest: Omit<AppLayerChange, 'before' | 'after' | 'leftOut' | 'warnings'>;
}

const layersIn = (loaded: LoadedLayer[]) =>
  loaded.flatMap(({ layer }) => layer ?? []);

/** The `AppLayerChange` as JSON. Throws a 400 if a new layer, or the result, could not be used. */
async function previewChange(input: ChangeInput): Promise<Buffer> {
  const { app, field, added, edited, isOtherChart } = input;
  const loaded = await parseSeen(input.after.sightings);
  const typed = loaded.find(({ ref }) => edited && sameAddress(ref, edited));
  if (typed?.fault) throw refusalOf(field, typed.fault);
  const broken = loaded.filter(({ fault }) => fault);
  for (const { ref, fault } of broken)
    if (added.some(each => sameAddress(each, ref)))
      throw refusalOf(field, { message: describeInLayer(ref, fault!) });
  const layers = layersIn(loaded);
  try {
    renderApp(app, mergeLayers(layers));
  } catch (error) {
    throw error instanceof ValuesError ? refusalOf(field, error) : error;
  }

  const leftOut = [
    ...input.after.sightings.filter(({ hidden }) => hidden),
    ...broken,
  ];
  const judge = async (own: Layer[], { archive }: Side) => {
    const rules = archive && (await chartRules(archive).catch(() => undefined));
    const all = rules ? [rules.defaults, ...own] : own;
    return {
      shown: isOtherChart ? all : own,
      violations: rules?.violations(
        mergeLayers(all).values,
        leftOut.length > 0,
      ),
    };
  };
  const before = await judge(
    layersIn(await parseSeen(input.before.sightings)),
    input.before,
  );
  const after = await judge(layers, input.after);
  // One that it has already does not hold back an edit that mends another.
  const fresh = after.violations?.filter(
    each => !before.violations?.includes(each),
  );
  if (fresh?.length)
    throw refusalOf(field, {
      message: `the chart's schema refuses the values: ${fresh.slice(0, MAX_VIOLATIONS).join('; ')}`,
    });

  const merge = maskedMerge(after.shown, typed?.layer);
  const change: AppLayerChange = {
    before: writeValues(maskedMerge(before.shown).values),
    after: writeValues(merge.values),
    leftOut: leftOut.map(({ ref }) => addressOf(ref)),
    warnings: [
      ...merge.warnings
        .filter(({ layer }) => after.shown[layer] === typed?.layer)
        .map(({ line, message }) => ({ line, message })),
      ...(after.violations ?? [])
        .slice(0, MAX_VIOLATIONS)
        .map(each => ({ message: `still breaks the chart's schema: ${each}` })),
    ],
    ...input.rest,
    ...(input.after.archive &&
      !after.violations && { unchecked: "The chart's schema cannot be read" }),
  };
  return Buffer.from(JSON.stringify(change));
}

export const PREVIEW_CHANGE = workerTask(__filename, previewChange);
