export {
  CATALOG_NAMESPACES,
  catalogOf,
  configWarnings,
  describeLayer,
  isOptional,
  layersOf,
  mayUseCatalog,
  sameAddress,
  type LayerAddress,
  type LayerRef,
  type LayerRules,
} from './layersOf';
export {
  HELM_RELEASE,
  inlineLayerOf,
  releaseLayersOf,
  type HelmRelease,
} from './flux/HelmRelease';
export {
  describeInLayer,
  faultStatus,
  loadLayers,
  TOO_MUCH_TEXT,
  type LoadedLayer,
} from './loadLayers';
export { MASK, maskedMerge } from './maskSecrets';
export {
  mergeLayers,
  type Layer,
  type Merge,
  type Setting,
  type Source,
} from './mergeLayers';
export { mirrorsOf, type ChartMirror } from './mirrorsOf';
export { MAX_LAYERS_LENGTH, parseValues } from './parseValues';
export {
  layerKey,
  layerLength,
  layerText,
  readLayer,
  type LayerObject,
} from './readLayer';
export { outputsOf, renderApp } from './renderApp';
export {
  APP,
  appDefinition,
  AppSpec,
  CATALOG,
  type App,
  type Catalog,
} from './schema';
export { missingCatalog, validateApp, whyNotInstallable } from './validateApp';
export {
  describePath,
  isValues,
  plainValue,
  ValuesError,
  type Value,
  type Values,
} from '../core/yaml/values';
export { writeInline, writeValues } from './writeValues';
