import { hash } from 'node:crypto';
import { keyOf } from '@berth/kube';
import type { Catalog } from '@berth/manifests';
import type { MergedForApp } from '../values/mergeForApp';

export interface ChartQuery {
  catalog: Catalog;
  chart: string;
  version: string;
}

export interface WantedRelease extends ChartQuery {
  values: MergedForApp['forHelm'];
  /** Changes exactly when a new revision is due. */
  digest: string;
}

export function wantedRelease(
  { catalog, chart, version }: ChartQuery,
  values: WantedRelease['values'],
): WantedRelease {
  const digest = digestOf(keyOf(catalog.metadata), chart, version, values.text);
  return { catalog, chart, version, values, digest };
}

/** Short enough for a label. */
export function digestOf(...parts: (string | number)[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 40);
}
