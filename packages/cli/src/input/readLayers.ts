import {
  APP,
  decodeText,
  HELM_RELEASE,
  parseValues,
  readLayer,
  releaseLayersOf,
  ValuesError,
  type App,
  type HelmRelease,
  type Layer,
  type LayerObject,
} from '@berth/manifests';
import { isLayerKind } from '../kinds/definitions';
import { findLayers } from '../kinds/judgeApp';
import { layersIn } from '../kinds/layersIn';
import {
  placeOf,
  problemAt,
  type LayerPlace,
  type SourcedLayer,
} from '../kinds/SourcedLayer';
import { assumedKinds, World } from '../kinds/World';
import { asWarning, type Problem } from '../Problem';
import type { Terminal } from '../Terminal';
import { readFiles, type InputFile } from './readFiles';
import { readInput, readTargetFiles, type InputOptions } from './readInput';
import { problemIn, readSources } from './readSources';
import type { Source } from './Source';

export interface LayerOptions extends InputOptions {
  app?: string;
  secret?: string[];
  ignoreMissing?: boolean;
}

interface Layers {
  layers: SourcedLayer[];
  problems: Problem[];
}

/** The layers of the input's App or HelmRelease or, if it has none, its files of values, ConfigMaps and Secrets in order. */
export async function readLayers(
  options: LayerOptions,
  terminal: Terminal,
): Promise<Layers> {
  const secrets = await readFiles(options.secret ?? [], terminal);
  const files =
    secrets.length > 0 && options.paths.length === 0
      ? []
      : await readTargetFiles(options, terminal);
  const manifests = new Set(files.filter(holdsManifests));
  const input =
    manifests.size > 0
      ? await readInput(options, terminal, [...manifests])
      : undefined;
  if (input?.problems.length) return { layers: [], problems: input.problems };
  const world =
    input &&
    new World(input.all, {
      settings: input.settings,
      serves: assumedKinds({}),
    });
  const apps = world?.list(APP) ?? [];
  const releases = ['', 'beta2', 'beta1']
    .map(beta => ({
      ...HELM_RELEASE,
      apiVersion: HELM_RELEASE.apiVersion + beta,
    }))
    .flatMap(kind => world?.list(kind) ?? [])
    .filter(
      // One that stands beside an App of its name only installs what the App merges.
      release => !apps.some(app => keyOf(app) === keyOf(release)),
    );
  const app = chosenApp(
    options.app || apps.length === 0 ? [...apps, ...releases] : apps,
    options.app,
  );
  if (app) {
    const loose = [
      ...files.filter(file => !manifests.has(file) && !file.isFound),
      ...secrets,
    ];
    if (loose.length > 0)
      throw new Error(
        `${loose[0].name} is no layer of ${app.name}; give an App with its objects, or files of values alone`,
      );
    const { layers, lacking, problems } = await (app.manifest.kind === APP.kind
      ? findLayers(app as Source<App>, world!)
      : layersIn(world!, app, releaseLayersOf(checked(app))));
    return {
      layers,
      problems: [
        ...problems,
        ...(options.ignoreMissing ? lacking.map(asWarning) : lacking),
      ],
    };
  }

  const found: Layers = { layers: [], problems: [] };
  for (const file of [...files, ...secrets]) {
    if (!manifests.has(file)) {
      const secret = secrets.includes(file);
      add(found, { file: file.name, lineOf: line => line }, () => ({
        ...parseValues(decodeText(file.bytes, file.name), { secret }),
        secret,
      }));
    }
    for (const source of (input?.targets ?? []) as Source<LayerObject>[])
      if (source.file === file.name && isLayerKind(source.manifest))
        add(found, placeOf(source), () => readLayer(source.manifest));
  }
  if (
    found.layers.length + found.problems.length === 0 ||
    files.some(({ name, bytes }) => name === '<stdin>' && bytes.length === 0)
  )
    throw new Error('the input holds no App, ConfigMap, Secret or values');
  return found;
}

function add(
  { layers, problems }: Layers,
  place: LayerPlace,
  read: () => Layer,
): void {
  try {
    layers.push({ ...place, layer: read() });
  } catch (error) {
    problems.push(
      error instanceof ValuesError
        ? problemAt(place, error)
        : problemIn(place.file, error),
    );
  }
}

/** Values may well mention `apiVersion`, but not at their top, beside `kind`. */
function holdsManifests(file: InputFile): boolean {
  let text;
  try {
    text = decodeText(file.bytes, file.name);
  } catch {
    return false;
  }
  if (!text.includes('apiVersion')) return false;
  return (
    (/^apiVersion:/m.test(text) &&
      /^kind:/m.test(text) &&
      /^(metadata|items):/m.test(text)) ||
    readSources([file], 'default').sources.length > 0
  );
}

/** Berth has no schema for Flux's kind, so this checks what it reads. */
function checked({ manifest, name }: Source): HelmRelease {
  const { spec } = manifest as HelmRelease;
  const refs = spec?.valuesFrom ?? [];
  if (
    !spec ||
    !Array.isArray(refs) ||
    !refs.every(ref => ['ConfigMap', 'Secret'].includes(ref?.kind) && ref.name)
  )
    throw new Error(
      `${name}: spec.valuesFrom must be a list in which each has a name, and the kind ConfigMap or Secret`,
    );
  return manifest as HelmRelease;
}

function keyOf({ manifest: { metadata } }: Source): string {
  return `${metadata.namespace}/${metadata.name}`;
}

function chosenApp(
  apps: Source[],
  wanted: string | undefined,
): Source | undefined {
  const matching = apps.filter(
    app =>
      !wanted || wanted === keyOf(app) || wanted === app.manifest.metadata.name,
  );
  if (matching.length === 1 || (!wanted && apps.length === 0))
    return matching[0];
  throw new Error(
    apps.length === 0
      ? `the input holds no App ${wanted}`
      : `choose one of ${apps.map(keyOf).join(', ')} with --app`,
  );
}
