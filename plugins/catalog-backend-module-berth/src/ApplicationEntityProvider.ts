import type {
  LoggerService,
  SchedulerServiceTaskRunner,
} from '@backstage/backend-plugin-api';
import { stringifyEntityRef } from '@backstage/catalog-model';
import { stringifyError } from '@backstage/errors';
import type {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import type {
  ApplicationSummary,
  ItemList,
  SelfServiceCluster,
} from '@berth/plugin-berth-common';
import { componentOf } from './componentOf';

export interface ApplicationEntityProviderOptions {
  /** Reads a route of the Berth backend. */
  get<T>(path: string): Promise<T>;
  logger: LoggerService;
  runner: SchedulerServiceTaskRunner;
}

export class ApplicationEntityProvider implements EntityProvider {
  private lastMutation?: string;

  constructor(private readonly options: ApplicationEntityProviderOptions) {}

  getProviderName(): string {
    return 'berth-applications';
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    await this.options.runner.run({
      id: this.getProviderName(),
      fn: () =>
        this.refresh(connection).catch(error =>
          this.options.logger.warn(
            `Cannot read Applications: ${stringifyError(error)}`,
          ),
        ),
    });
  }

  private async refresh(connection: EntityProviderConnection): Promise<void> {
    const { get } = this.options;
    const clusters = await get<ItemList<SelfServiceCluster>>(
      '/self-service/clusters',
    );
    const replies = await Promise.allSettled(
      clusters.items.map(({ name }) =>
        get<ItemList<ApplicationSummary>>(
          `/clusters/${encodeURIComponent(name)}/applications`,
        ),
      ),
    );
    // One Application on several clusters is one Component. With no location key, a registered entity of that name wins.
    const components = replies.flatMap(reply =>
      reply.status === 'fulfilled' ? reply.value.items.map(componentOf) : [],
    );
    const entities = [
      ...new Map(
        components.map(entity => [stringifyEntityRef(entity), { entity }]),
      ).values(),
    ];

    // Nothing is removed while a cluster cannot be read.
    const failure = replies.find(reply => reply.status === 'rejected');
    const mutation = failure
      ? { type: 'delta' as const, added: entities, removed: [] }
      : { type: 'full' as const, entities };
    if (JSON.stringify(mutation) !== this.lastMutation) {
      await connection.applyMutation(mutation);
      this.lastMutation = JSON.stringify(mutation);
      if (failure) throw failure.reason;
    }
  }
}
