import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ConflictError } from '@backstage/errors';
import type { Knex } from 'knex';
import { namespaceOf, type PullHead, type StoredPull } from './StoredPull';

const LOCK_MS = { lasts: 10_000, renewed: 2_000, waited: 20_000, retried: 100 };
const KEPT_MS = 30 * 24 * 3_600_000;
const MAX_LISTED = 2_000;

/** The pull requests, in Backstage's database. Several replicas may use it at once. */
export class PullStore {
  constructor(private readonly db: Knex) {}

  /** Only within `locked`. */
  async save(pull: StoredPull): Promise<StoredPull> {
    const saved = { ...pull, updatedAt: new Date().toISOString() };
    const { steps, ...head } = saved;
    await this.rows()
      .insert({
        id: head.id,
        cluster: head.cluster,
        namespace: namespaceOf(head) ?? '',
        state: head.state,
        updated_at: head.updatedAt,
        head: JSON.stringify(head),
        steps: JSON.stringify(steps),
      })
      .onConflict('id')
      .merge();
    return saved;
  }

  async remove(id: string): Promise<void> {
    await this.rows().where({ id }).delete();
  }

  async find(cluster: string, id: string): Promise<StoredPull | undefined> {
    const row =
      /^[0-9a-f-]{36}$/.test(id) &&
      (await this.rows().where({ cluster, id }).first());
    return row
      ? { ...JSON.parse(row.head), steps: JSON.parse(row.steps) }
      : undefined;
  }

  /** The one that changed last first. */
  async list(filter: {
    cluster?: string;
    namespaces?: string[];
    states?: PullHead['state'][];
  }): Promise<PullHead[]> {
    const { cluster, namespaces, states } = filter;
    const rows = this.rows().orderBy('updated_at', 'desc').limit(MAX_LISTED);
    if (cluster) rows.where({ cluster });
    if (namespaces) rows.whereIn('namespace', namespaces);
    if (states) rows.whereIn('state', states);
    return (await rows.pluck('head')).map(head => JSON.parse(head));
  }

  async namespacesIn(cluster: string): Promise<string[]> {
    return this.rows().where({ cluster }).distinct().pluck('namespace');
  }

  async prune(): Promise<void> {
    await this.rows()
      .whereNot({ state: 'open' })
      .where('updated_at', '<', new Date(Date.now() - KEPT_MS).toISOString())
      .delete();
  }

  /** Runs `work` while no other, in any replica, does for that namespace. A crash frees it within seconds. */
  async locked<T>(
    cluster: string,
    namespace: string | undefined,
    work: () => Promise<T>,
  ): Promise<T> {
    const mine = {
      name: `${cluster}/${namespace ?? ''}`,
      holder: randomUUID(),
    };
    const locks = () => this.db('berth_locks');
    const until = () => ({ held_until: Date.now() + LOCK_MS.lasts });
    for (const start = Date.now(); ; await sleep(LOCK_MS.retried)) {
      await locks()
        .where({ name: mine.name })
        .where('held_until', '<', Date.now())
        .delete();
      await locks()
        .insert({ ...mine, ...until() })
        .onConflict('name')
        .ignore();
      if (await locks().where(mine).first()) break;
      if (Date.now() > start + LOCK_MS.waited)
        throw new ConflictError(
          'Another pull request for the namespace is being made; try again',
        );
    }
    const renewal = setInterval(
      () =>
        locks()
          .where(mine)
          .update(until())
          .catch(() => {}),
      LOCK_MS.renewed,
    );
    try {
      return await work();
    } finally {
      clearInterval(renewal);
      await locks().where(mine).delete();
    }
  }

  private rows() {
    return this.db('berth_pull_requests');
  }
}
