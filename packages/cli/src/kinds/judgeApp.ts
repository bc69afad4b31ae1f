import {
  CATALOG,
  CATALOG_NAMESPACES,
  catalogOf,
  configWarnings,
  describeLayer,
  findingIf,
  layersOf,
  loadLayers,
  mergeLayers,
  missingCatalog,
  renderApp,
  validateApp,
  ValuesError,
  whyNotInstallable,
  type App,
  type Catalog,
  type LayerObject,
  type LayerRef,
} from '@berth/manifests';
import type { Source } from '../input/Source';
import { isError } from '../Problem';
import {
  mergeWarnings,
  placeOf,
  problemAt,
  type SourcedLayer,
} from './SourcedLayer';
import { errorsOf, warningsFor, type Verdict } from './Verdict';
import type { World } from './World';

export function judgeCatalog(source: Source<Catalog>): Verdict {
  const { repositories = [], storage } = source.manifest.spec;
  const isUsable = [...repositories, storage].some(
    it => it?.type === 'helm' && /^https?:\/\//.test(it.URL),
  );
  const message =
    'has none of type helm with an http or https URL, so Berth can install no chart from it';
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

export function layerRefsOf(
  app: App,
  world: World,
): { catalog?: Catalog; refs: LayerRef[] } {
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
): Promise<
  Required<Pick<Verdict, 'problems' | 'lacking'>> & { layers: SourcedLayer[] }
> {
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

  const sourceOf = ({ kind, name, namespace }: LayerRef) => {
    const found = world.find<LayerObject & { sops?: unknown }>(
      { apiVersion: 'v1', kind },
      name,
      namespace,
    );
    return found?.manifest.sops ? undefined : found;
  };
  const layers: SourcedLayer[] = [];
  for (const { ref, layer, fault } of await loadLayers(
    refs,
    each => sourceOf(each)?.manifest,
  )) {
    const found = sourceOf(ref);
    if (found && layer) layers.push({ ...placeOf(found), layer });
    else if (found) problems.push(problemAt(placeOf(found), fault!));
    else if (!isHidden?.(ref.kind, ref.namespace))
      lacking.push(
        source.problem({
          field: ref.field ?? '',
          message: `${describeLayer(ref)} was not found, or is encrypted; add it with --with`,
        }),
      );
  }
  return { layers, lacking, problems };
}
