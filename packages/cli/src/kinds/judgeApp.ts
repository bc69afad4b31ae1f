import {
  CATALOG,
  CATALOG_NAMESPACES,
  catalogOf,
  configWarnings,
  findingIf,
  layersOf,
  mergeLayers,
  mirrorsOf,
  missingCatalog,
  renderApp,
  validateApp,
  ValuesError,
  whyNotInstallable,
  type App,
  type Catalog,
} from '@berth/manifests';
import type { Source } from '../input/Source';
import { isError } from '../Problem';
import { layersIn, type FoundLayers } from './layersIn';
import { mergeWarnings } from './SourcedLayer';
import { errorsOf, warningsFor, type Verdict } from './Verdict';
import type { World } from './World';

export function judgeCatalog(source: Source<Catalog>): Verdict {
  const isUsable = mirrorsOf(source.manifest).length > 0;
  const message =
    'has none of type helm or oci with an http, https or oci URL, so Berth can install no chart from it';
  const findings = findingIf(!isUsable, 'spec.repositories', message);
  return { problems: warningsFor(source, findings) };
}

export async function judgeApp(
  source: Source<App>,
  world: World,
): Promise<Verdict> {
  const app = source.manifest;
  const { layers, lacking, problems } = await findLayers(source, world);
  if (problems.some(isError)) return { problems, lacking };
  const merge = mergeLayers(layers.map(({ layer }) => layer));
  const refusal = app.spec.name && whyNotInstallable(app);
  problems.push(
    ...mergeWarnings(merge, layers),
    ...warningsFor(
      source,
      findingIf(refusal, '', `gets its values only: ${refusal}`),
    ),
  );
  try {
    return { problems, lacking, objects: renderApp(app, merge) };
  } catch (error) {
    if (!(error instanceof ValuesError)) throw error;
    problems.push(source.problem({ field: '', message: error.message }));
    return { problems, lacking };
  }
}

export function layerRefsOf(app: App, world: World) {
  const rules = world.options.settings.layers;
  const catalog = catalogOf(
    app,
    rules,
    (name, namespace) => world.find(CATALOG, name, namespace)?.manifest,
  );
  return { catalog, refs: layersOf(app, catalog, rules) };
}

/** Those of the App's layers that the world has, from the lowest to the highest. */
export async function findLayers(
  source: Source<App>,
  world: World,
): Promise<FoundLayers> {
  const app = source.manifest;
  const { settings, isHidden } = world.options;
  const findings = validateApp(app, settings.layers);
  if (findings.length > 0)
    return { layers: [], lacking: [], problems: errorsOf(source, findings) };
  const { catalog, refs } = layerRefsOf(app, world);
  const problems = warningsFor(source, configWarnings(app));
  const lacking = [];
  const catalogPlaces = app.spec.catalogNamespace
    ? [app.spec.catalogNamespace]
    : CATALOG_NAMESPACES;
  if (
    app.spec.catalog &&
    !catalog &&
    !catalogPlaces.some(namespace => isHidden?.(CATALOG.kind, namespace))
  )
    lacking.push(source.problem(missingCatalog(app)));

  const found = await layersIn(world, source, refs);
  return {
    layers: found.layers,
    lacking: [...lacking, ...found.lacking],
    problems: [...problems, ...found.problems],
  };
}
