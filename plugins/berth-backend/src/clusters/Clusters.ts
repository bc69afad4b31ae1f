import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import type { Config } from '@backstage/config';
import { NotFoundError } from '@backstage/errors';
import { entryOf, unknownKey } from '@berth/manifests';
import type { Settings } from '../settings';
import { Cluster } from './Cluster';
import { readConfigClusters } from './readConfigClusters';

type ServiceLocator = (entity: Entity, clusters: Cluster[]) => Cluster[];

const CLUSTER_LOCATORS = { config: readConfigClusters };
const SERVICE_LOCATORS: Record<string, ServiceLocator> = {
  multiTenant: (_entity, clusters) => clusters,
};

/** Every cluster that Berth knows. */
export class Clusters {
  private constructor(
    readonly all: Cluster[],
    private readonly serviceLocator: ServiceLocator,
  ) {}

  static fromConfig(
    config: Config,
    settings: Settings,
    logger: LoggerService,
  ): Clusters {
    const serviceLocator = choose(
      SERVICE_LOCATORS,
      config.getConfig('kubernetes.serviceLocatorMethod'),
      'kubernetes.serviceLocatorMethod',
    );
    const located = config
      .getConfigArray('kubernetes.clusterLocatorMethods')
      .flatMap((locator, index) =>
        choose(
          CLUSTER_LOCATORS,
          locator,
          `kubernetes.clusterLocatorMethods[${index}]`,
        )(locator),
      );

    const names = located.map(({ name }) => name);
    const repeated = names.find((name, index) => names.indexOf(name) !== index);
    if (repeated)
      throw new Error(`Two clusters are named ${repeated}; rename one`);
    for (const name of Object.keys(settings.clusters ?? {})) {
      if (!names.includes(name))
        throw new Error(
          `Invalid config: berth.clusters.${name}: ${unknownKey(name, names)}`,
        );
    }
    const clusters = located.map(
      details =>
        new Cluster(
          details,
          entryOf(settings.clusters, details.name) ?? {},
          logger,
        ),
    );
    return new Clusters(clusters, serviceLocator);
  }

  /** The clusters that an entity may run on. */
  of(entity: Entity): Cluster[] {
    return this.serviceLocator(entity, this.all);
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
    await Promise.all(this.all.map(cluster => cluster.stop()));
  }
}

function choose<T>(
  choices: Record<string, T>,
  config: Config,
  path: string,
): T {
  const type = config.getString('type');
  const choice = entryOf(choices, type);
  if (!choice)
    throw new Error(
      `Invalid config: ${path}.type: "${type}" ${unknownKey(type, Object.keys(choices))}`,
    );
  return choice;
}
