import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import {
  kubernetesResourcesReadPermission,
  type ObjectsByEntityResponse,
} from '@backstage/plugin-kubernetes-common';
import type { KubernetesObjectsProvider } from '@backstage/plugin-kubernetes-node';
import {
  workloadsReadPermission,
  type WorkloadsResponse,
} from '@berth/plugin-berth-common';
import type { Extensions } from '../platform/extensions/extensions';
import { EntityLookup, type EntityLookupServices } from './EntityLookup';
import { defaultFetcher } from './fetcher';
import { withMessage } from './FetcherReading';
import { configuredTypes } from './objectTypes';
import { asEntity, searchOf } from './searchOf';
import {
  Workloads,
  type WorkloadsQuery,
  type WorkloadsSources,
} from './Workloads';

type Query = Omit<WorkloadsQuery, 'caller'> & {
  credentials: BackstageCredentials;
};

export interface WorkloadsServices
  extends EntityLookupServices, WorkloadsSources {
  extensions: Extensions;
}

/** What the routes and the action share: finding the entity as the caller, and asking the provider that is in use. */
export class WorkloadsService {
  private readonly entities: EntityLookup;

  private constructor(
    private readonly services: WorkloadsServices,
    private readonly workloads: Workloads,
    private readonly custom?: KubernetesObjectsProvider,
  ) {
    this.entities = new EntityLookup(services);
  }

  static async create(services: WorkloadsServices): Promise<WorkloadsService> {
    const { clusters, config, extensions } = services;
    const types = configuredTypes(config);
    const fetcher = await extensions.fetcher?.({
      getDefault: async () => defaultFetcher(clusters),
    });
    const workloads = new Workloads({ ...services, ...types, fetcher });

    const builtIn = new WorkloadsService(services, workloads);
    const custom = await extensions.objectsProvider?.({
      getDefault: async () => builtIn.provider,
      clusterSupplier: clusters.supplier,
      serviceLocator: clusters.serviceLocator,
      fetcher: fetcher ?? defaultFetcher(clusters),
      customResources: types.customResources,
      objectTypesToFetch: types.objectTypes,
      authStrategy: clusters.strategies,
    });
    return custom ? new WorkloadsService(services, workloads, custom) : builtIn;
  }

  /** Whether answers come from the watch cache, which makes reading often cheap. */
  get isCached(): boolean {
    return !this.custom && !this.services.extensions.fetcher;
  }

  get provider(): KubernetesObjectsProvider {
    const ask = (
      {
        entity,
        ...query
      }: Omit<Query, 'about' | 'credentials'> & { entity: Entity },
      options: Pick<Query, 'credentials'>,
    ) => this.answer({ ...query, ...options, about: entity });
    return (
      this.custom ?? {
        getKubernetesObjectsByEntity: ask,
        getCustomResourcesByEntity: ask,
      }
    );
  }

  /** Throws unless the caller may see workloads, and a `Refusal` if the catalog shows them no such entity. */
  async entityFor(
    credentials: BackstageCredentials,
    entityRef: string,
    Refusal: new (message: string) => Error = InputError,
  ): Promise<Entity> {
    const { access, settings } = this.services;
    await access.require(credentials, kubernetesResourcesReadPermission);
    const entity = await this.entities.find(credentials, entityRef);
    if (!entity)
      throw new Refusal(
        `${entityRef} is not in the catalog, or you may not see it`,
      );
    if (settings.workloads?.entityPermission)
      await access.require(credentials, workloadsReadPermission, entityRef);
    return entity;
  }

  /** A cluster with neither objects nor errors is left out. */
  async answer(
    query: Query,
  ): Promise<ObjectsByEntityResponse | WorkloadsResponse> {
    if (this.custom) return askProvider(this.custom, query);
    const { searched, items } = await this.start(query);
    const settled = await Promise.all(items);
    return {
      items: settled.filter(
        ({ errors, resources }) =>
          errors.length > 0 ||
          resources.some(group => group.resources.length > 0),
      ),
      searched,
    };
  }

  async start(query: Query): ReturnType<Workloads['start']> {
    if (!this.custom)
      return this.workloads.start({
        ...query,
        caller: await this.services.access.callerOf(query.credentials),
      });
    const { items } = await askProvider(this.custom, query);
    const { selector, namespaces } = searchOf(query.about);
    return {
      searched: {
        labelSelector: selector.toString(),
        namespaces,
        clusters: items.map(({ cluster }) => cluster.name),
      },
      located: [],
      items: items.map(async item => ({
        ...item,
        errors: item.errors.map(withMessage),
      })),
    };
  }
}

function askProvider(
  provider: KubernetesObjectsProvider,
  { about, auth, customResources, credentials }: Query,
): Promise<ObjectsByEntityResponse> {
  const entity = asEntity(about);
  return customResources
    ? provider.getCustomResourcesByEntity(
        { entity, auth, customResources },
        { credentials },
      )
    : provider.getKubernetesObjectsByEntity({ entity, auth }, { credentials });
}
