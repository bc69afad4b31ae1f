import { NotFoundError } from '@backstage/errors';
import { keyOf } from '@berth/kube';
import { APP, CATALOG, mayUseCatalog, type Catalog } from '@berth/manifests';
import { writableNamespaces } from '../../platform/access/namespacesAllowing';
import type { Cluster } from '../../platform/clusters';
import type { Handlers } from '../../platform/http/createRouter';
import type { Visit } from '../../platform/http/Visit';
import type { ChartRepositories } from '../helm/ChartRepositories';
import { chartIn } from '../helm/readIndex';
import { layerRulesOf } from '../layers';
import { createApp } from './createApp';
import type { ReviewChange } from './reviewChange';

/** The routes of the form for a new Helm app. */
export function creationRoutes(
  repositoriesOf: (cluster: Cluster) => ChartRepositories,
  review: ReviewChange,
) {
  return {
    async getAppOptions(visit) {
      const { namespaces, catalogs } = await choicesOf(visit);
      return {
        namespaces,
        catalogs: catalogs
          .map(({ catalog: { metadata, spec }, shared }) => ({
            name: metadata.name,
            namespace: metadata.namespace!,
            title: spec.title,
            description: spec.description,
            shared,
          }))
          .sort((a, b) => a.name.localeCompare(b.name)),
      };
    },

    async listCatalogCharts(visit) {
      const key = `${visit.params.namespace}/${visit.params.name}`;
      const found = (await choicesOf(visit)).catalogs.find(
        ({ catalog }) => keyOf(catalog.metadata) === key,
      );
      if (!found)
        throw new NotFoundError(`There is no Catalog ${key} that you may use`);
      const index = await repositoriesOf(visit.cluster).index(found.catalog);
      const items = [...index.keys()]
        .map(name => ({ name, ...chartIn(index, name)! }))
        .filter(({ versions }) => versions.length > 0)
        .map(({ name, description, versions }) => ({
          name,
          description,
          versions: versions.map(({ version }) => version),
        }))
        .sort((a, b) => a.name.localeCompare(b.name));
      return { items };
    },

    createApp: visit => createApp(visit, review),
  } satisfies Partial<Handlers>;
}

/** Where the caller may create an App, and the Catalogs that it could then use. */
async function choicesOf(visit: Visit) {
  const { cluster } = visit;
  const namespaces = await writableNamespaces(visit, APP);
  const catalogs = (await cluster.cache.list<Catalog>(CATALOG))
    .map(catalog => ({
      catalog,
      shared: mayUseCatalog(
        undefined,
        catalog.metadata.namespace!,
        layerRulesOf(cluster),
      ),
    }))
    .filter(({ catalog, shared }) =>
      shared
        ? namespaces.length > 0
        : namespaces.includes(catalog.metadata.namespace!),
    );
  return { namespaces, catalogs };
}
