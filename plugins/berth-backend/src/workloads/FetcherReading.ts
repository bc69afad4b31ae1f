import type {
  ClientPodStatus,
  KubernetesRequestAuth,
} from '@backstage/plugin-kubernetes-common';
import type {
  ClusterDetails,
  CustomResource,
  FetchResponseWrapper,
  KubernetesCredential,
  KubernetesFetcher,
  ObjectToFetch,
} from '@backstage/plugin-kubernetes-node';
import { keyOf, type KubeObject } from '@berth/kube';
import type { WorkloadsProblem } from '@berth/plugin-berth-common';
import type { Cluster } from '../platform/clusters';
import { namespacesOf } from '../platform/namespacesOf';
import type { Group } from './ClusterReading';
import { podMetricsIn } from './fetcher';
import type { ObjectSource } from './ObjectSource';
import type { Search } from './searchOf';

/** Reads through a module's fetcher. Access checks and masking still apply to what it returns. */
export class FetcherReading {
  constructor(
    private readonly fetcher: KubernetesFetcher,
    private readonly cluster: Cluster,
    private readonly source: ObjectSource,
    private readonly query: {
      auth: KubernetesRequestAuth;
      search: Search;
      details: ClusterDetails;
    },
  ) {}

  async find(types: ObjectToFetch[]): Promise<Group[]> {
    const { search, details } = this.query;
    const isCustom = (type: ObjectToFetch): type is CustomResource =>
      type.objectType === 'customresources';
    const builtIn = types.filter(type => !isCustom(type));
    // A reply does not say which custom kind a group holds, so each is asked for alone.
    const batches = [
      ...(builtIn.length > 0 ? [builtIn] : []),
      ...types.filter(isCustom).map(type => [type]),
    ];
    const namespaces =
      search.namespaces.length > 0 ? search.namespaces : [undefined];

    const groups = batches.map(async batch => {
      const replies = await Promise.all(
        namespaces.map(namespace =>
          this.ask(credential =>
            this.fetcher.fetchObjectsForService({
              serviceId: search.kubernetesId ?? search.name,
              clusterDetails: details,
              credential,
              objectTypesToFetch: new Set(
                batch.filter(type => !isCustom(type)),
              ),
              customResources: batch.filter(isCustom),
              labelSelector: search.selector.toString(),
              namespace,
            }),
          ),
        ),
      );
      return batch.flatMap(type => {
        const found = replies
          .flatMap(({ responses }) => responses)
          .filter(response => response.type === type.objectType);
        const objects = found.flatMap(each => each.resources as KubeObject[]);
        return found.length > 0 ? { type, objects } : [];
      });
    });
    return (await Promise.all(groups)).flat();
  }

  async metricsOf(pods: KubeObject[]): Promise<ClientPodStatus[]> {
    const { search, details } = this.query;
    const reply = await this.ask(credential =>
      this.fetcher.fetchPodMetricsByNamespaces(
        details,
        credential,
        new Set(namespacesOf(pods)),
        search.selector.toString(),
      ),
    );
    const shown = new Set(pods.map(({ metadata }) => keyOf(metadata)));
    return podMetricsIn(reply).filter(({ pod }) =>
      shown.has(keyOf((pod as KubeObject).metadata)),
    );
  }

  private async ask(
    call: (credential: KubernetesCredential) => Promise<FetchResponseWrapper>,
  ): Promise<FetchResponseWrapper> {
    const reply = await this.source.inTime(async () =>
      call(await this.cluster.credential(this.query.auth)),
    );
    for (const error of reply?.errors ?? [])
      this.source.report(withMessage(error));
    return reply ?? { errors: [], responses: [] };
  }
}

/** A module's errors may come without words. */
export function withMessage(
  error: FetchResponseWrapper['errors'][number],
): WorkloadsProblem {
  return 'message' in error
    ? (error as WorkloadsProblem)
    : {
        ...error,
        message: `${error.resourcePath} answered ${error.statusCode}`,
      };
}
