import type { Manifest } from '../core/Manifest';
import type { LayerAddress } from './layersOf';
import type { Merge } from './mergeLayers';
import { MIB } from './parseValues';
import { appDefinition, type App } from './schema';
import { ValuesError } from '../core/yaml/values';
import { writeValues } from './writeValues';

/** Has Flux upgrade a release as soon as its `valuesFrom` changes. */
const FLUX_WATCH = { 'reconcile.fluxcd.io/watch': 'Enabled' };

/** Where an App's merged values go. */
export function outputsOf({
  metadata,
}: Pick<App, 'metadata'>): [LayerAddress, LayerAddress] {
  const { name, namespace = '' } = metadata;
  return [
    { kind: 'ConfigMap', name: `${name}-chart-values`, namespace },
    { kind: 'Secret', name: `${name}-chart-secrets`, namespace },
  ];
}

/** Both exist even when empty, so that a consumer can rely on them. Throws a `ValuesError` for a result that does not fit. */
export function renderApp(
  app: Pick<App, 'metadata'>,
  merge: Merge,
): Manifest[] {
  return outputsOf(app).map(({ kind, name, namespace }) => {
    const secret = kind === 'Secret';
    const values = writeValues(
      secret ? merge.secretValues : merge.configMapValues,
    );
    if (new TextEncoder().encode(values).length > MIB)
      throw new ValuesError(
        `the merged values are larger than the 1 MiB that ${kind} ${name} can hold; make the layers smaller`,
      );
    const labels = { ...appDefinition.labelsOf(app), ...FLUX_WATCH };
    return {
      apiVersion: 'v1',
      kind,
      metadata: { name, namespace, labels },
      [secret ? 'stringData' : 'data']: { values },
    };
  });
}
