import type { Finding } from '../core/Manifest';
import type { ValuesReference } from './flux/HelmRelease';
import { PRIORITY, type App, type Catalog } from './schema';

const CLUSTER_LABEL = 'giantswarm.io/cluster';
const OPERATOR_LABEL = 'app-operator.giantswarm.io/version';
const CLUSTER_VALUES = '-cluster-values';
/** Where a Catalog is looked for when the App does not say. */
export const CATALOG_NAMESPACES = ['default', 'giantswarm'];

export interface LayerRules {
  /** Namespaces that every App may refer to. Without this list, any may be. */
  sharedNamespaces?: string[];
  /** Where `<CLUSTER>-cluster-values` goes by default: priority 50 or priority 1. */
  clusterValues?: 'config' | 'extraConfigs';
}

export interface LayerAddress {
  kind: 'ConfigMap' | 'Secret' | 'HelmRelease';
  name: string;
  namespace: string;
}

export interface LayerRef extends LayerAddress {
  role: 'catalog' | 'cluster' | 'extra' | 'user' | 'valuesFrom' | 'inline';
  priority: number;
  /** How a HelmRelease reads it. */
  flux?: Omit<ValuesReference, 'kind' | 'name'> & { valuesKey: string };
  /** The field that names it; absent for a default. */
  field?: string;
}

/** An App has no inline layer. */
type AppLayerRef = LayerRef & { kind: 'ConfigMap' | 'Secret' };

type Config = NonNullable<App['spec']['config']>;

/** Where an App's layers are, in the order in which they apply: the ConfigMaps, then the Secrets. */
export function layersOf(
  app: App,
  catalog: Catalog | undefined,
  rules: LayerRules,
): AppLayerRef[] {
  const { config, userConfig, extraConfigs = [] } = app.spec;
  const extras = extraConfigs.map(
    ({ kind, name, namespace, priority }, index): AppLayerRef => ({
      kind: kind === 'secret' ? 'Secret' : 'ConfigMap',
      name,
      namespace,
      role: 'extra',
      priority: priority ?? PRIORITY.default,
      field: `spec.extraConfigs.${index}`,
    }),
  );
  const named = [
    ...extras,
    ...fixed('cluster', 'spec.config', config),
    ...fixed('user', 'spec.userConfig', userConfig),
  ].filter(({ name }) => name);
  const rank = ({ kind, priority, role }: LayerRef) =>
    (kind === 'Secret' ? 1_000 : 0) + priority + (role === 'extra' ? 0 : 0.5);
  return [
    ...fixed('catalog', 'spec.catalog', catalog?.spec.config),
    ...named,
    ...defaultLayer(app, named, rules),
  ].sort((a, b) => rank(a) - rank(b));
}

/** The default at priority 50 counts only if it exists. */
export function isOptional({ role, field, flux }: LayerRef): boolean {
  return flux?.optional ?? (role === 'cluster' && !field);
}

export function sameAddress(a: LayerAddress, b: LayerAddress): boolean {
  return a.kind === b.kind && a.name === b.name && a.namespace === b.namespace;
}

export function describeLayer({ kind, namespace, name }: LayerAddress): string {
  return `${kind} ${namespace}/${name}`;
}

/** `find` is asked only about namespaces that the App may use. */
export function catalogOf(
  app: App,
  rules: LayerRules,
  find: (name: string, namespace: string) => Catalog | undefined,
): Catalog | undefined {
  const { catalog: name, catalogNamespace } = app.spec;
  if (!name) return undefined;
  return (catalogNamespace ? [catalogNamespace] : CATALOG_NAMESPACES)
    .filter(namespace =>
      mayUseCatalog(app.metadata.namespace, namespace, rules),
    )
    .map(namespace => find(name, namespace))
    .find(Boolean);
}

export function mayRefer(
  from: string | undefined,
  to: string,
  { sharedNamespaces }: LayerRules,
): boolean {
  return from === to || (sharedNamespaces?.includes(to) ?? true);
}

export function mayUseCatalog(
  from: string | undefined,
  to: string,
  rules: LayerRules,
): boolean {
  return CATALOG_NAMESPACES.includes(to) || mayRefer(from, to, rules);
}

/** A `spec.config` that names anything but the cluster's values takes their place. */
export function configWarnings(app: App): Finding[] {
  const expected = clusterValuesName(app);
  return fixed('cluster', 'spec.config', app.spec.config)
    .filter(({ name, namespace }) =>
      expected
        ? name !== expected || namespace !== app.metadata.namespace
        : !name.endsWith(CLUSTER_VALUES),
    )
    .map(({ field = '', name, namespace }) => ({
      field,
      message: `names ${namespace}/${name}, but is meant for ${expected ?? `<CLUSTER>${CLUSTER_VALUES}`}; move it to spec.extraConfigs`,
    }));
}

function fixed(
  role: 'catalog' | 'cluster' | 'user',
  field: string,
  config: Config = {},
): AppLayerRef[] {
  return (
    [
      ['ConfigMap', 'configMap'],
      ['Secret', 'secret'],
    ] as const
  ).flatMap(([kind, key]) => {
    const { name, namespace = '' } = config[key] ?? {};
    if (!name) return [];
    return {
      kind,
      name,
      namespace,
      role,
      priority: PRIORITY[role],
      field: role === 'catalog' ? field : `${field}.${key}`,
    };
  });
}

function defaultLayer(
  app: App,
  named: LayerRef[],
  rules: LayerRules,
): AppLayerRef[] {
  const { namespace = '', labels } = app.metadata;
  const name = clusterValuesName(app);
  if (!name || labels?.[OPERATOR_LABEL] === '0.0.0') return [];
  const address = { kind: 'ConfigMap', name, namespace } as const;
  if (rules.clusterValues === 'extraConfigs')
    return named.some(ref => sameAddress(ref, address))
      ? []
      : [{ ...address, role: 'extra', priority: PRIORITY.lowest }];
  const given = app.spec.config?.configMap;
  return given?.name || given?.namespace
    ? []
    : [{ ...address, role: 'cluster', priority: PRIORITY.cluster }];
}

function clusterValuesName({ metadata }: App): string | undefined {
  const cluster = metadata.namespace?.startsWith('org-')
    ? metadata.labels?.[CLUSTER_LABEL]
    : metadata.namespace;
  return cluster ? `${cluster}${CLUSTER_VALUES}` : undefined;
}
