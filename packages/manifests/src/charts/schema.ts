import { Type } from '@sinclair/typebox';
import type { Kind } from '../core/kinds';
import type { Resource } from '../core/Manifest';
import {
  Conditions,
  Count,
  Flag,
  OneOf,
  Struct,
  Text,
  TextList,
  TextMap,
} from '../core/schema/building-blocks';
import { HEALTH_COLUMNS, HealthSchema } from '../core/schema/healthStatus';
import type { KindDefinition } from '../core/schema/KindDefinition';

const apiVersion = 'application.giantswarm.io/v1alpha1';
export const APP: Kind<App, 'App'> = { apiVersion, kind: 'App' };
export const CATALOG: Kind<Catalog, 'Catalog'> = {
  apiVersion,
  kind: 'Catalog',
};

export const PRIORITY = {
  catalog: 0,
  lowest: 1,
  default: 25,
  cluster: 50,
  user: 100,
  highest: 150,
} as const;

const Ref = (description: string) =>
  Struct({
    description,
    required: { name: Text(), namespace: Text() },
  });

const Config = (description: string) =>
  Struct({
    description,
    optional: {
      configMap: Ref('A ConfigMap with one key, which holds YAML.'),
      secret: Ref('A Secret with one key, which holds YAML.'),
    },
  });

const timeout = Text('How long Helm may take. The default is 5m.', {
  pattern: '^([0-9]+(\\.[0-9]+)?(ms|s|m))+$',
});

const ExtraConfig = Struct({
  required: { name: Text(), namespace: Text() },
  optional: {
    kind: OneOf(['configMap', 'secret'], { default: 'configMap' }),
    priority: Count(
      'A higher one wins. It takes 51 to beat config, and 101 to beat userConfig.',
      {
        minimum: PRIORITY.lowest,
        maximum: PRIORITY.highest,
        default: PRIORITY.default,
      },
    ),
  },
});

export const AppSpec = Struct({
  optional: {
    catalog: Text('The name of the Catalog.'),
    catalogNamespace: Text(
      'Where the Catalog is. When empty, default and then giantswarm are tried.',
    ),
    name: Text('The chart. Without one, the App gets its merged values only.'),
    version: Text(
      'The version of the chart, or a range such as ~1.2. A leading v is dropped.',
    ),
    namespace: Text(
      "Where the release goes. Berth installs into the App's own namespace only.",
      {
        'x-kubernetes-validations': [
          { rule: 'self == oldSelf', message: 'cannot be changed' },
        ],
      },
    ),
    kubeConfig: Struct({
      optional: {
        inCluster: Flag('Berth installs only when this is true or left out.'),
        secret: Ref('The kubeconfig of a remote cluster. It is never read.'),
        context: Struct({ optional: { name: Text() } }),
      },
    }),
    config: Config(
      'The cluster layer, at priority 50. Leave it empty, or name <CLUSTER>-cluster-values.',
    ),
    userConfig: Config('The user layer, at priority 100.'),
    extraConfigs: Type.Array(ExtraConfig, {
      description: 'More layers. On equal priority the later one wins.',
      maxItems: 500,
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['kind', 'name', 'namespace'],
    }),
    namespaceConfig: Struct({
      description: 'An App that sets this is not installed.',
      optional: { labels: TextMap(), annotations: TextMap() },
    }),
    install: Struct({ optional: { skipCRDs: Flag(), timeout } }),
    upgrade: Struct({ optional: { timeout } }),
    rollback: Struct({ optional: { timeout } }),
    uninstall: Struct({ optional: { timeout } }),
  },
});

const StatusSchema = Struct({
  optional: {
    version: Text('The version of the chart that is deployed.'),
    appVersion: Text(),
    release: Struct({
      required: { status: Text() },
      optional: {
        reason: Text(),
        lastDeployed: Text(undefined, { format: 'date-time', nullable: true }),
      },
    }),
    warnings: TextList('What the layers probably do not mean.'),
    conditions: Conditions,
    health: HealthSchema,
  },
});

const Repository = Struct({
  required: { type: Text(), URL: Text() },
  optional: {
    secretRef: Struct({
      description:
        "A Secret with username and password, or with .dockerconfigjson. By default it is in the Catalog's namespace.",
      required: { name: Text() },
      optional: { namespace: Text() },
    }),
  },
});

const CatalogSpec = Struct({
  optional: {
    title: Text(),
    description: Text(),
    logoURL: Text(),
    repositories: Type.Array(Repository, {
      description:
        'Mirrors of the charts. Those of type helm or oci are tried in turn.',
    }),
    storage: Repository,
    config: Config(
      'The lowest layer of every App of this Catalog, and readable by whoever has one.',
    ),
  },
});

type AppStatus = typeof StatusSchema.static;
export type App = Resource<typeof AppSpec.static, AppStatus>;
export type Catalog = Resource<typeof CatalogSpec.static>;

export const appDefinition = {
  ...APP,
  plural: 'apps',
  singular: 'app',
  scope: 'Namespaced',
  description: 'A Helm chart, and the layers that its values are merged from.',
  spec: AppSpec,
  status: StatusSchema,
  columns: [
    { name: 'Installed Version', jsonPath: '.status.version' },
    { name: 'Status', jsonPath: '.status.release.status' },
    { name: 'Reason', jsonPath: '.status.release.reason', priority: 1 },
    ...HEALTH_COLUMNS,
  ],
  finalizer: 'berth.dev/helm-release',
  labelsOf: ({ metadata }) => ({
    'berth.dev/app': metadata.name,
    'berth.dev/app-namespace': metadata.namespace ?? '',
  }),
} satisfies KindDefinition;

export const catalogDefinition: KindDefinition = {
  ...CATALOG,
  plural: 'catalogs',
  singular: 'catalog',
  scope: 'Namespaced',
  administered: true,
  description: 'A chart repository, and the values that its Apps start from.',
  spec: CatalogSpec,
  status: Type.Object({}),
  columns: [{ name: 'Title', jsonPath: '.spec.title' }],
};
