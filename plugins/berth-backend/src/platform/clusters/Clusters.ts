import type {
  BackstageCredentials,
  LoggerService,
} from '@backstage/backend-plugin-api';
import { ConfigReader, type Config } from '@backstage/config';
import { NotFoundError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type {
  ClusterDetails,
  KubernetesClustersSupplier,
  KubernetesServiceLocator,
} from '@backstage/plugin-kubernetes-node';
import { entryOf, oncePer, unknownKey } from '@berth/manifests';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../config/settings';
import type { Extensions } from '../extensions/extensions';
import { remembered } from '../remembered';
import { AuthStrategies } from './auth/AuthStrategies';
import { cloudTokens } from './auth/cloudTokens';
import { Cluster } from './Cluster';
import { ClusterLocators } from './locators/ClusterLocators';
import { serviceLocator } from './locators/serviceLocator';

export interface ClustersOptions {
  catalog: CatalogService;
  config: Config;
  extensions: Extensions;
  logger: LoggerService;
  settings: Settings;
}

const DEFAULT_TIMEOUT_MS = 3_000;

const keyOf = oncePer((details: ClusterDetails) =>
  JSON.stringify([
    details.name,
    details.url,
    Object.entries(details.authMetadata).sort(),
    details.caData,
    details.caFile,
    details.skipTLSVerify ?? false,
  ]),
);

/** Every cluster that Berth knows. */
export class Clusters {
  /** The clusters in config. Only they have settings, controllers and self-service. */
  readonly all: Cluster[];
  /** How long a reply waits for one cluster. */
  readonly timeoutMs: number;
  readonly strategies: AuthStrategies;
  readonly locators: ClusterLocators;
  supplier: KubernetesClustersSupplier;
  serviceLocator!: KubernetesServiceLocator;
  private readonly configured: Map<string, Cluster>;
  private readonly discovered = new LRUCache<string, Cluster>({
    max: 1_000,
    dispose: cluster => void cluster.stop(),
  });

  static async create(options: ClustersOptions): Promise<Clusters> {
    const { config, extensions, logger } = options;
    const kubernetes =
      config.getOptionalConfig('kubernetes') ??
      new ConfigReader({}, 'config', undefined, 'kubernetes');
    const clusters = new Clusters(kubernetes, options);
    const clusterSupplier =
      (await extensions.clusterSupplier?.({
        getDefault: async () => clusters.locators,
      })) ?? clusters.locators;
    const getDefault = async () =>
      serviceLocator(kubernetes, clusterSupplier, logger);
    clusters.supplier = clusterSupplier;
    clusters.serviceLocator = await (extensions.serviceLocator ?? getDefault)({
      getDefault,
      clusterSupplier,
    });
    return clusters;
  }

  private constructor(
    kubernetes: Config,
    private readonly options: ClustersOptions,
  ) {
    const { catalog, config, extensions, logger, settings } = options;
    const clouds = cloudTokens(config);
    this.timeoutMs = settings.workloads?.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    this.strategies = new AuthStrategies({
      clouds,
      added: extensions.authStrategies,
      shared: settings.sharedAuthProviders,
    });
    this.locators = new ClusterLocators(kubernetes, {
      catalog,
      logger,
      googleToken: clouds.google,
      timeoutMs: this.timeoutMs,
    });
    this.supplier = this.locators;

    const { fixed } = this.locators;
    const names = fixed.map(({ name }) => name);
    for (const name of Object.keys(settings.clusters ?? {})) {
      if (!names.includes(name))
        throw new Error(
          `Invalid config: berth.clusters.${name}: ${unknownKey(name, names)}`,
        );
      if (names.indexOf(name) !== names.lastIndexOf(name))
        throw new Error(
          `Two clusters are named ${name}, and berth.clusters cannot tell them apart; rename one`,
        );
    }
    this.all = fixed.map((details, index) => {
      const [fault] = this.strategies.validateCluster(details.authMetadata);
      if (fault) throw new Error(`Cluster ${details.name}: ${fault.message}`);
      if (names.indexOf(details.name) !== index)
        logger.warn(`Two locators give a cluster named ${details.name}`);
      return new Cluster(
        details,
        entryOf(settings.clusters, details.name) ?? {},
        this.strategies,
        logger,
      );
    });
    this.configured = new Map(
      this.all.map(cluster => [keyOf(cluster.details), cluster]),
    );
  }

  /** The cluster that a locator described. A namesake of a configured one does not get its settings. */
  of(details: ClusterDetails): Cluster {
    const key = keyOf(details);
    const discover = () =>
      new Cluster(details, {}, this.strategies, this.options.logger);
    return (
      this.configured.get(key) ?? remembered(this.discovered, key, discover)
    );
  }

  /** A cluster that the caller's locators give. Without a name, the only one. */
  async named(
    name: string | undefined,
    credentials: BackstageCredentials,
  ): Promise<Cluster> {
    const located = await this.supplier.getClusters({ credentials });
    const details =
      name === undefined && located.length === 1
        ? located[0]
        : located.find(candidate => candidate.name === name);
    if (details) return this.of(details);
    throw new NotFoundError(
      name === undefined
        ? 'Name a cluster in the header Backstage-Kubernetes-Cluster'
        : `There is no cluster ${JSON.stringify(name)}`,
    );
  }

  withSelfService(name: string): Cluster {
    const cluster = this.all.find(candidate => candidate.name === name);
    if (cluster?.settings.selfService) return cluster;
    throw new NotFoundError(
      cluster
        ? `Cluster ${name} has no self-service; an administrator can set berth.clusters.${name}.selfService`
        : `There is no cluster ${JSON.stringify(name)}`,
    );
  }

  start(): void {
    for (const cluster of this.all) cluster.controllers.start();
  }

  async stop(): Promise<void> {
    this.discovered.clear();
    await Promise.all(this.all.map(cluster => cluster.stop()));
  }
}
