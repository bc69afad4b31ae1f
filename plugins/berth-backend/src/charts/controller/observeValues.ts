import type { ObjectRef, WatchCache } from '@berth/kube';
import {
  CATALOG,
  catalogOf,
  configWarnings,
  describeFindings,
  layersOf,
  missingCatalog,
  validateApp,
  type App,
  type Catalog,
  type LayerRules,
} from '@berth/manifests';
import type { InWorker } from '../../platform/workers/Workers';
import { AppError } from './AppError';
import { type LiveLayer } from '../kinds';
import { MERGE_FOR_APP, type MergedForApp } from '../values/mergeForApp';
import { onceForLayers } from '../values/onceForLayers';
import { sightLayers } from '../values/sightLayers';

const MAX_WARNINGS = 20;

export type MergedValues = MergedForApp & { catalog?: Catalog };

/** What one pass over an App looks through. */
export interface Observer {
  cache: WatchCache;
  inWorker: InWorker;
  reads(ref: ObjectRef): void;
}

/** Reads and merges the App's layers, or throws an `AppError` that names the first one at fault. */
export async function observeValues(
  app: App,
  rules: LayerRules,
  { cache, inWorker, reads }: Observer,
): Promise<MergedValues> {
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

  const sightings = await sightLayers(
    layersOf(app, catalog, rules),
    async ref => {
      const kind = { apiVersion: 'v1', kind: ref.kind };
      reads({ ...ref, ...kind });
      return {
        object: await cache.find<LiveLayer>(kind, ref.name, ref.namespace),
      };
    },
  );
  const { name, namespace } = app.metadata;
  const merged = await onceForLayers(inWorker, MERGE_FOR_APP, {
    app: { metadata: { name, namespace } },
    sightings,
  });
  if ('refusal' in merged)
    throw new AppError(merged.refusal.status, merged.refusal.message);
  const warnings = [
    ...configWarnings(app).map(finding => describeFindings([finding])),
    ...merged.warnings,
  ]
    .slice(0, MAX_WARNINGS)
    .map(warning => warning.slice(0, 1_000).toWellFormed());
  return { ...merged, catalog, warnings };
}
