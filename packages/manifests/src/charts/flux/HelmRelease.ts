import type { Kind } from '../../core/kinds';
import type { Resource } from '../../core/Manifest';
import type { Values } from '../../core/yaml/values';
import type { LayerRef } from '../layersOf';
import type { LayerObject } from '../readLayer';

export interface ValuesReference {
  kind: 'ConfigMap' | 'Secret';
  name: string;
  valuesKey?: string;
  targetPath?: string;
  optional?: boolean;
  literal?: boolean;
}

/** What Berth reads of Flux's resource. */
export type HelmRelease = Resource<
  {
    chart?: { spec?: { chart?: string; version?: string } };
    chartRef?: { name?: string };
    suspend?: boolean;
    targetNamespace?: string;
    kubeConfig?: object;
    valuesFrom?: ValuesReference[];
    values?: Values;
  },
  { history?: { chartName?: string; chartVersion?: string }[] }
>;

export const HELM_RELEASE: Kind<HelmRelease, 'HelmRelease'> = {
  apiVersion: 'helm.toolkit.fluxcd.io/v2',
  kind: 'HelmRelease',
};

/** Its `valuesFrom` in order, and then its own `values`. */
export function releaseLayersOf({ metadata, spec }: HelmRelease): LayerRef[] {
  const { name, namespace = '' } = metadata;
  const refs = (spec.valuesFrom ?? []).map(
    ({ kind, name: layer, valuesKey, ...flux }, at): LayerRef => ({
      kind,
      name: layer,
      namespace,
      role: 'valuesFrom',
      priority: at + 1,
      field: `spec.valuesFrom.${at}`,
      flux: { ...flux, valuesKey: valuesKey || 'values.yaml' },
    }),
  );
  const own: LayerRef = {
    kind: 'HelmRelease',
    name,
    namespace,
    role: 'inline',
    priority: refs.length + 1,
    field: 'spec.values',
    flux: { valuesKey: 'values' },
  };
  return spec.values ? [...refs, own] : refs;
}

/** Its own `values`, in the form of any other layer. */
export function inlineLayerOf({ kind, spec }: HelmRelease): LayerObject {
  return { kind, data: { values: JSON.stringify(spec.values) } };
}
