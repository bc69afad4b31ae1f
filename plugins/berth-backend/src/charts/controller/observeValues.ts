import { setImmediate } from 'node:timers/promises';
import type { ObjectRef, WatchCache } from '@berth/kube';
import {
  CATALOG,
  catalogOf,
  configWarnings,
  describeFindings,
  describeInLayer,
  faultStatus,
  layersOf,
  loadLayers,
  mergeLayers,
  missingCatalog,
  renderApp,
  validateApp,
  ValuesError,
  type App,
  type Catalog,
  type LayerRules,
  type Manifest,
  type Merge,
} from '@berth/manifests';
import { AppError } from './AppError';
import { type LiveLayer } from '../kinds';

const MAX_WARNINGS = 20;

export interface MergedValues {
  catalog?: Catalog;
  merge: Merge;
  results: Manifest[];
  warnings: string[];
}

/** Reads and merges the App's layers, or throws an `AppError` that names the first one at fault. */
export async function observeValues(
  app: App,
  context: {
    cache: WatchCache;
    rules: LayerRules;
    reads(ref: ObjectRef): void;
  },
): Promise<MergedValues> {
  const { cache, rules, reads } = context;
  const findings = validateApp(app, rules);
  if (findings.length > 0)
    throw new AppError('resource-not-found', describeFindings(findings));
  const catalogs = await cache.informer<Catalog>(CATALOG).synced();
  const catalog = catalogOf(app, rules, (name, namespace) => {
    reads({ ...CATALOG, name, namespace });
    return catalogs.get(name, namespace);
  });
  if (app.spec.catalog && !catalog)
    throw new AppError(
      'resource-not-found',
      describeFindings([missingCatalog(app)]),
    );

  const loaded = await loadLayers(layersOf(app, catalog, rules), async ref => {
    // A large layer takes a while to parse, and others get their turn in between.
    await setImmediate();
    reads({ ...ref, apiVersion: 'v1' });
    return cache.find<LiveLayer>(
      { apiVersion: 'v1', kind: ref.kind },
      ref.name,
      ref.namespace,
    );
  });
  const broken = loaded.find(({ fault }) => fault);
  if (broken)
    throw new AppError(
      faultStatus(broken),
      describeInLayer(broken.ref, broken.fault!),
    );

  const merge = mergeLayers(loaded.map(({ layer }) => layer!));
  const warnings = [
    ...configWarnings(app).map(finding => describeFindings([finding])),
    ...merge.warnings.map(warning =>
      describeInLayer(loaded[warning.layer].ref, warning),
    ),
  ]
    .slice(0, MAX_WARNINGS)
    .map(warning => warning.slice(0, 1_000).toWellFormed());
  try {
    return { catalog, merge, warnings, results: renderApp(app, merge) };
  } catch (error) {
    if (!(error instanceof ValuesError)) throw error;
    throw new AppError('values-too-large', error.message);
  }
}
