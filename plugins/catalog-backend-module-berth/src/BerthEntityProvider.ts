import type {
  LoggerService,
  SchedulerServiceTaskRunner,
} from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import { stringifyError } from '@backstage/errors';
import type {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import type { BerthClient, PageLinks } from '@berth/plugin-berth-common';
import { entitiesOf, type Reading } from './entitiesOf';

export interface BerthEntityProviderOptions {
  berth: BerthClient;
  /** The catalog's Components that have a `kubernetes-id`. */
  registered(): Promise<Entity[]>;
  links: PageLinks;
  logger: LoggerService;
  runner: SchedulerServiceTaskRunner;
}

/** An entity that a registered file took over is gone once that is unregistered, and only a repeat brings it back. */
const REPEAT_EVERY = 10;

export class BerthEntityProvider implements EntityProvider {
  private inventories = new Map<string, Reading>();
  private lastMutation?: string;
  private refreshes = 0;

  constructor(private readonly options: BerthEntityProviderOptions) {}

  getProviderName(): string {
    return 'berth';
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const { runner, logger } = this.options;
    await runner.run({
      id: 'berth-entities',
      fn: () =>
        this.refresh(connection).catch(error =>
          logger.warn(
            `Cannot read projects and Applications: ${stringifyError(error)}`,
          ),
        ),
    });
  }

  private async refresh(connection: EntityProviderConnection): Promise<void> {
    const { berth, registered, links, logger } = this.options;
    const clusters = await berth.call('listSelfServiceClusters', {});
    const failures: string[] = [];
    const read = await Promise.all(
      clusters.items.map(async ({ name }) => {
        const inventory = await this.read(name).catch(error => {
          failures.push(`${name}: ${stringifyError(error)}`);
          return this.inventories.get(name);
        });
        for (const part of inventory?.unread ?? [])
          failures.push(`${name}: ${part}`);
        return inventory ? [[name, inventory] as const] : [];
      }),
    );
    this.inventories = new Map(read.flat());

    // With no location key, a registered entity of the same name wins.
    const entities = entitiesOf({
      inventories: this.inventories,
      registered: await registered(),
      links,
    }).map(entity => ({ entity }));
    const mutation =
      failures.length > 0
        ? { type: 'delta' as const, added: entities, removed: [] }
        : { type: 'full' as const, entities };
    const text = JSON.stringify(mutation);
    if (++this.refreshes % REPEAT_EVERY !== 0 && text === this.lastMutation)
      return;
    await connection.applyMutation(mutation);
    this.lastMutation = text;
    if (failures.length > 0)
      logger.warn(
        `Nothing is removed from the catalog while something cannot be read. ${failures.join('; ')}`,
      );
  }

  private async read(cluster: string): Promise<Reading> {
    const { berth } = this.options;
    const [inventory, health] = await Promise.all([
      berth.call('getInventory', { cluster }),
      berth.call('listHealth', { cluster, query: { type: 'Deployed' } }),
    ]);
    const served = health.items
      .filter(({ addresses }) => addresses.length > 0)
      .map(({ object, addresses }) => ({ object, addresses }));
    return { ...inventory, served };
  }
}
