import { APP, AppSpec, CATALOG_NAMESPACES } from '@berth/manifests';
import type {
  AppOptions,
  CatalogChart,
  FieldFinding,
} from '@berth/plugin-berth-common';
import { setAt, textAt, type Draft, type Hints, type Section } from '../editor';

type CatalogOption = AppOptions['catalogs'][number];

const LAYERS = 'Other layers';

export const SCHEMA = { required: ['spec'], properties: { spec: AppSpec } };

export const SECTIONS: Section[] = [
  {
    title: LAYERS,
    description: 'ConfigMaps and Secrets that exist, or that you will create',
  },
];

const specText = (draft: Draft, key: string) => textAt(draft, ['spec', key]);

/** What has only one choice is chosen. */
export function firstDraft(options: AppOptions): Draft {
  const only = <T>(items: T[]) => (items.length === 1 ? items[0] : undefined);
  const draft = setAt(
    { ...APP, metadata: {}, spec: {} },
    ['metadata', 'namespace'],
    only(options.namespaces),
  );
  return following(
    draft,
    setAt(draft, ['spec', 'catalog'], only(options.catalogs)?.name),
    options,
  );
}

export function chosenCatalog(
  draft: Draft,
  options: AppOptions,
): CatalogOption | undefined {
  const given = specText(draft, 'catalogNamespace');
  const named = usableCatalogs(draft, options).filter(
    ({ name }) => name === specText(draft, 'catalog'),
  );
  return (given ? [given] : CATALOG_NAMESPACES)
    .map(place => named.find(({ namespace }) => namespace === place))
    .find(Boolean);
}

/** A new Catalog brings its namespace, and a new chart its latest version. What was pasted with them stays. */
export function following(
  last: Draft,
  next: Draft,
  options: AppOptions,
  charts: CatalogChart[] = [],
): Draft {
  const leads = (key: string, follower: string) =>
    specText(next, key) !== specText(last, key) &&
    specText(next, follower) === specText(last, follower);
  if (leads('catalog', 'catalogNamespace')) {
    const catalog = usableCatalogs(next, options).find(
      ({ name }) => name === specText(next, 'catalog'),
    );
    return setAt(next, ['spec', 'catalogNamespace'], catalog?.namespace);
  }
  const chart = charts.find(({ name }) => name === specText(next, 'name'));
  return chart && leads('name', 'version')
    ? setAt(next, ['spec', 'version'], chart.versions[0])
    : next;
}

export function checkChart(draft: Draft): FieldFinding[] {
  if (!textAt(draft, ['spec', 'name'])) return [];
  return ['catalog', 'version']
    .filter(key => !textAt(draft, ['spec', key]))
    .map(key => ({
      field: `spec.${key}`,
      message: 'is required with a chart',
    }));
}

export function hintsFor(
  draft: Draft,
  options: AppOptions,
  charts: CatalogChart[] = [],
): Hints {
  const catalog = chosenCatalog(draft, options);
  const chart = charts.find(({ name }) => name === specText(draft, 'name'));
  return {
    'metadata.namespace': { options: options.namespaces, widget: undefined },
    'spec.catalog': {
      order: 1,
      options: [
        ...new Set(usableCatalogs(draft, options).map(({ name }) => name)),
      ],
      help:
        catalog?.description ?? catalog?.title ?? 'Where the chart comes from.',
    },
    'spec.name': {
      order: 2,
      label: 'Chart',
      // A registry lists no charts.
      options: charts.length > 0 ? charts.map(({ name }) => name) : undefined,
      help: chart?.description,
    },
    'spec.version': {
      order: 3,
      suggestions: chart?.versions,
      help: 'A version, or a range such as ~1.2.',
    },
    'spec.extraConfigs': {
      group: LAYERS,
      label: 'Extra layers',
      ordered: true,
      order: 4,
    },
    'spec.extraConfigs[]': { label: 'Layer' },
    'spec.extraConfigs[].namespace': {
      suggestions: [textAt(draft, ['metadata', 'namespace']) ?? []].flat(),
      help: "The App's own, or one that an administrator shares.",
    },
    'spec.userConfig': { group: LAYERS, label: 'User layer' },
    'spec.config': { group: LAYERS, label: 'Cluster layer' },
    ...Object.fromEntries(
      ['catalogNamespace', 'install', 'upgrade', 'uninstall'].map(key => [
        `spec.${key}`,
        { advanced: true },
      ]),
    ),
    ...Object.fromEntries(
      ['namespace', 'kubeConfig', 'namespaceConfig', 'rollback'].map(key => [
        `spec.${key}`,
        { hidden: true },
      ]),
    ),
  };
}

function usableCatalogs(
  draft: Draft,
  { catalogs }: AppOptions,
): CatalogOption[] {
  return catalogs.filter(
    ({ shared, namespace }) =>
      shared || namespace === textAt(draft, ['metadata', 'namespace']),
  );
}
