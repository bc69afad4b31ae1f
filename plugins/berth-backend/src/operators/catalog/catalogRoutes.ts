import { NotFoundError } from '@backstage/errors';
import { keyOf } from '@berth/kube';
import {
  CATALOG_SOURCE,
  checkName,
  findingIf,
  type CatalogSource,
} from '@berth/manifests';
import type {
  OperatorCatalog,
  OperatorCatalogRequest,
  OperatorCatalogs,
} from '@berth/plugin-berth-common';
import { refuseIfAny } from '../../platform/admission/InvalidResourceError';
import { refuseTakenName, Writer } from '../../platform/editing/Writer';
import type { Handlers } from '../../platform/http/createRouter';
import type { Visit } from '../../platform/http/Visit';
import { checkNamespaceName } from '../checkNamespaceName';
import { globalNamespaceOf, hasOlm } from '../olm/watched';
import { catalogState, diagnoseCatalog } from './diagnoseCatalog';
import {
  managedNamespaces,
  requireOlm,
  visibleCatalogs,
} from './visibleCatalogs';

export const catalogRoutes = {
  listOperatorCatalogs: listCatalogs,

  async createOperatorCatalog(visit) {
    await requireOlm(visit);
    const source = catalogSourceFor(visit.body);
    const created = await Writer.as(visit)
      .create(source)
      .catch(refuseTakenName(source));
    const globalNamespace = await globalNamespaceOf(visit.cluster);
    return catalogOf(created as CatalogSource, globalNamespace);
  },

  async deleteOperatorCatalog(visit) {
    await requireOlm(visit);
    const ref = {
      ...CATALOG_SOURCE,
      namespace: visit.namespace,
      name: visit.params.name,
    };
    if (await visit.client.delete(ref)) return {};
    throw new NotFoundError(`There is no catalog ${keyOf(ref)}`);
  },
} satisfies Partial<Handlers>;

async function listCatalogs(visit: Visit): Promise<OperatorCatalogs> {
  const [present, globalNamespace] = await Promise.all([
    hasOlm(visit.cluster),
    globalNamespaceOf(visit.cluster),
  ]);
  if (!present)
    return { olm: false, globalNamespace, writableNamespaces: [], items: [] };
  const sources = await visibleCatalogs(visit, CATALOG_SOURCE);
  return {
    olm: true,
    globalNamespace,
    writableNamespaces: await managedNamespaces(visit, CATALOG_SOURCE),
    items: sources
      .map(source => catalogOf(source, globalNamespace))
      .sort((a, b) => keyOf(a).localeCompare(keyOf(b))),
  };
}

function catalogOf(
  source: CatalogSource,
  globalNamespace: string,
): OperatorCatalog {
  const {
    metadata: { name, namespace },
    spec,
  } = source;
  return {
    name,
    namespace,
    title: spec?.displayName || name,
    publisher: spec?.publisher,
    image: spec?.image,
    global: namespace === globalNamespace,
    state: catalogState(source),
    problem: diagnoseCatalog(source),
  };
}

function catalogSourceFor(request: OperatorCatalogRequest) {
  const { name, namespace, title, publisher, secrets, priority, pollMinutes } =
    request;
  const image = request.image.trim();
  refuseIfAny([
    // OLM names a Service after it.
    ...findingIf(
      checkName('', name).length > 0,
      'name',
      'must be up to 63 lower-case letters, digits and dashes, and start with a letter',
    ),
    ...checkNamespaceName('namespace', namespace),
    ...findingIf(
      !/^\w[\w.:/@-]*$/.test(image) || image.includes('//'),
      'image',
      'must name an image, such as registry.example.com/catalog:1, with no scheme',
    ),
  ]);
  return {
    ...CATALOG_SOURCE,
    metadata: { name, namespace },
    spec: {
      sourceType: 'grpc',
      image,
      displayName: title,
      publisher,
      secrets,
      priority,
      updateStrategy: pollMinutes && {
        registryPoll: { interval: `${pollMinutes}m` },
      },
    },
  };
}
