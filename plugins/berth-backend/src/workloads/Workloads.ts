import type {
  CustomResourceMatcher,
  KubernetesRequestAuth,
} from '@backstage/plugin-kubernetes-common';
import type {
  ClusterDetails,
  CustomResource,
  KubernetesFetcher,
  ObjectToFetch,
} from '@backstage/plugin-kubernetes-node';
import { WATCHED, type Item } from '@berth/health';
import type { Informer, KubeObject, LabelSelector } from '@berth/kube';
import type {
  ClusterWorkloads,
  WorkloadsProblem,
  WorkloadsSearch,
} from '@berth/plugin-berth-common';
import type { Caller } from '../platform/access/Caller';
import type { Cluster, Clusters, Connection } from '../platform/clusters';
import type { TabContribution } from '../platform/clusters/contributions';
import { within } from '../platform/caching/within';
import type { Settings } from '../platform/config/settings';
import { ClusterReading, type ReadingOptions } from './ClusterReading';
import { FetcherReading } from './FetcherReading';
import { ObjectSource } from './ObjectSource';
import {
  apiVersionOf,
  customType,
  customTypeOf,
  qualifiedName,
} from './objectTypes';
import { problemOf } from './problemOf';
import {
  ClusterSearch,
  searchIn,
  searchOf,
  type Sought,
  type SubjectRef,
} from './searchOf';
import { unlabelledParts } from './unlabelledParts';

export interface WorkloadsSources {
  clusters: Clusters;
  settings: Settings;
  contributions: TabContribution[];
  /** What belongs to something that no label selects, such as a Helm app. The thing itself comes first. */
  objectsOf(
    subject: SubjectRef,
    place: { cluster: Cluster; connection: Connection },
  ): Promise<Item[]>;
}

interface WorkloadsOptions extends WorkloadsSources {
  objectTypes: ObjectToFetch[];
  customResources: CustomResource[];
  /** A module's, which then takes the place of the cache. */
  fetcher?: KubernetesFetcher;
}

export interface WorkloadsQuery {
  caller: Caller;
  about: Sought;
  auth: KubernetesRequestAuth;
  /** Only these kinds, in place of the configured ones. */
  customResources?: CustomResourceMatcher[];
  /** Finds the resources that a stream would, and leaves out what says nothing of health. */
  forHealth?: boolean;
  /** For a stream. It gets the namespaces' quotas too, and is told what its answer depends on. */
  live?: Pick<ReadingOptions, 'lists'> & {
    dependsOn(informers: Set<Informer>, selectors: LabelSelector[]): void;
  };
}

/** Built-in groups, and those that hold credentials or rights, are read only if config lists the kind. */
const GUARDED_GROUP =
  /^[^.]*$|^(rbac\.authorization|certificates|authentication|authorization)\.k8s\.io$|^oauth\.openshift\.io$/;

const APPLICATIONS = customType({
  group: 'skiperator.kartverket.no',
  apiVersion: 'v1alpha1',
  plural: 'applications',
});

/** Answers for an entity from every cluster that it may run on. One cluster's fault is an entry in its own item. */
export class Workloads {
  constructor(private readonly options: WorkloadsOptions) {}

  /** `items` settle one by one, each within the deadline, and never reject. */
  async start(query: WorkloadsQuery): Promise<{
    searched: WorkloadsSearch;
    items: Promise<ClusterWorkloads>[];
    /** The clusters of the first items. */
    located: Cluster[];
  }> {
    const { clusters, objectTypes, customResources } = this.options;
    const { caller, about } = query;
    const search = searchOf(about);
    const { clusters: located } =
      about instanceof ClusterSearch
        ? { clusters: [about.cluster] }
        : await clusters.serviceLocator.getClustersByEntity(about, {
            objectTypesToFetch: new Set(
              query.customResources ? [] : objectTypes,
            ),
            customResources: query.customResources ?? customResources,
            credentials: caller.credentials,
          });
    const failedLocators = [
      ...(about instanceof ClusterSearch ? [] : clusters.locators.failures),
    ].map(async ([type, message]) =>
      failed(
        { name: `${type} locator` },
        {
          errorType: 'FETCH_ERROR',
          message: `Its clusters cannot be listed: ${message}`,
        },
      ),
    );
    const items = located.map(async details => {
      const { name, title, dashboardUrl, dashboardApp, dashboardParameters } =
        details;
      const cluster = {
        name,
        title,
        dashboardUrl,
        dashboardApp,
        dashboardParameters,
      };
      return this.readCluster(details, query, search).then(
        content => ({ cluster, ...content }),
        error => failed(cluster, problemOf(error)),
      );
    });
    const scopes = located.map(
      ({ name }) =>
        searchIn(
          clusters.all.find(cluster => cluster.name === name),
          search,
        ).namespaces,
    );
    return {
      searched: {
        labelSelector: search.selector.toString(),
        namespaces:
          scopes.length > 0 && scopes.every(scope => scope.length > 0)
            ? [...new Set(scopes.flat())]
            : search.namespaces,
        clusters: located.map(({ name }) => name),
      },
      items: [...items, ...failedLocators],
      located: located.map(details => clusters.of(details)),
    };
  }

  private async readCluster(
    details: ClusterDetails,
    query: WorkloadsQuery,
    asked: ReadingOptions['search'],
  ): Promise<Omit<ClusterWorkloads, 'cluster'>> {
    const { clusters, objectTypes, contributions, fetcher, settings } =
      this.options;
    const { caller, auth, live, forHealth } = query;
    const { timeoutMs } = clusters;
    const startedAt = performance.now();
    const cluster = clusters.of(details);
    const search = searchIn(cluster, asked);
    const connection = cluster.perUser
      ? await within(timeoutMs, 'The auth provider', cluster.connection(auth))
      : cluster.own;
    const deadline = { cluster, timeoutMs, startedAt };
    const source = new ObjectSource(connection, deadline);
    // A module's fetcher may reach the cluster in a way of its own.
    if (!fetcher) source.checkReach();

    const { kubernetesId } = search;
    const also = contributions.flatMap(
      each => (kubernetesId && each.selectorFor?.(cluster, kubernetesId)) || [],
    );

    const custom =
      details.customResources?.map(customType) ?? this.options.customResources;
    // The tab shows an Application's status above its objects. A query keeps to the stock kinds.
    const isWide = (live || forHealth) && !fetcher;
    const addsApplications =
      isWide &&
      (cluster.settings.selfService || cluster.brakesOf('applications')) &&
      !custom.some(type => qualifiedName(type) === qualifiedName(APPLICATIONS));
    const kindSources = isWide ? contributions : [];
    const operands = (
      await Promise.all(kindSources.map(each => each.kindsIn?.(cluster) ?? []))
    )
      .flat()
      .map(customType);
    const members =
      search.subject &&
      (
        await Promise.all(
          search.namespaces.map(namespace =>
            source.attempt(undefined, () =>
              this.options.objectsOf(
                { ...search.subject!, namespace },
                { cluster, connection },
              ),
            ),
          ),
        )
      ).flatMap(found => found ?? []);
    // A Helm app that has installed nothing is still there, and says why.
    const root = members?.[0];
    const itself =
      isWide && root?.type === 'customresources'
        ? await source.attempt(undefined, () =>
            connection.client.discovery.find(root.object),
          )
        : undefined;
    const configured = [
      ...objectTypes.filter(
        ({ objectType }) =>
          !forHealth || WATCHED.some(({ type }) => type === objectType),
      ),
      ...custom,
      ...(addsApplications ? [APPLICATIONS] : []),
    ];
    for (const type of [...operands, ...(itself ? [customTypeOf(itself)] : [])])
      if (
        ![...configured, APPLICATIONS]
          .map(qualifiedName)
          .includes(qualifiedName(type))
      )
        configured.push(type);
    const mayWatch = (type: ObjectToFetch) =>
      configured.includes(type) ||
      configured.some(
        other =>
          other.plural === type.plural &&
          apiVersionOf(other) === apiVersionOf(type),
      );
    const configuredKindsOnly =
      settings.workloads?.customQueries === 'configured';
    const types = (query.customResources?.map(customType) ?? configured).filter(
      type => {
        if (
          mayWatch(type) ||
          !(configuredKindsOnly || GUARDED_GROUP.test(type.group))
        )
          return true;
        source.report({
          errorType: 'BAD_REQUEST',
          statusCode: 400,
          message: `${qualifiedName(type)} cannot be queried unless kubernetes.customResources lists it`,
        });
        return false;
      },
    );

    const options = {
      caller,
      auth,
      search,
      also,
      members,
      mayWatch,
      operands: operands.map(qualifiedName),
      masks: contributions.flatMap(({ mask }) => mask ?? []),
      isForPeople: Boolean(live || forHealth),
      lists: live?.lists,
    };
    const reading = new ClusterReading(cluster, source, options);
    const finder = fetcher
      ? new FetcherReading(fetcher, cluster, source, { auth, search, details })
      : reading;
    const groups = await finder.find(types);
    if (live && !fetcher) await reading.addLimits(groups);
    const resources = await reading.toResources(groups);
    if (live && !fetcher) {
      // Nobody asked for these kinds, so a source of their own keeps its refusals off the page.
      const quiet = new ObjectSource(connection, deadline);
      const parts = await unlabelledParts(resources, quiet);
      resources.push(
        ...(await new ClusterReading(cluster, quiet, options).toResources(
          parts,
        )),
      );
    }

    const pods = resources.flatMap(group =>
      group.type === 'pods' ? (group.resources as KubeObject[]) : [],
    );
    const podMetrics =
      details.skipMetricsLookup || forHealth || pods.length === 0
        ? []
        : await finder.metricsOf(pods);
    live?.dependsOn(source.informers, [search.selector, ...also]);
    const { errors, staleForMs } = source;
    return { resources, podMetrics, errors, staleForMs };
  }
}

function failed(
  cluster: ClusterWorkloads['cluster'],
  problem: WorkloadsProblem,
): ClusterWorkloads {
  return { cluster, resources: [], podMetrics: [], errors: [problem] };
}
