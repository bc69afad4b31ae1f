import { randomUUID } from 'node:crypto';
import { chunksOf } from '@berth/manifests';
import type { Knex } from 'knex';
import { kindKey, placeKey, subjectKey, type Row } from './Row';
import type { Head } from './Track';

/** What one look at a namespace found. It is stored whole or not at all. */
export class Batch {
  readonly rows: Row[] = [];
  readonly amendments: { id: string; healthy?: boolean; after?: string }[] = [];
  /** By subject. `undefined` removes one. */
  readonly heads = new Map<string, Head | undefined>();
}

/** Another replica takes over after this, and a longer pause is a gap. */
const LEASE_MS = 15_000;
const RENEW_MS = 3_000;
const ROWS_AT_ONCE = 100;

/**
 * Writes one cluster's history. One replica holds it at a time, and each batch is stored
 * in one transaction with the check of that and with the heads, so nothing is recorded twice.
 */
export class Journal {
  /** Until then, all changes are known. 0 if the cluster was never watched. */
  watchedAt = 0;
  private readonly holder = randomUUID();
  private isUnbroken = false;
  private isReleased = false;

  constructor(
    private readonly db: Knex,
    private readonly cluster: string,
    private readonly onWritten: (subject: string) => void,
  ) {}

  /** Gives where each object's history stands, or `undefined` while another replica holds it. */
  async take(): Promise<Head[] | undefined> {
    const { db, cluster, holder } = this;
    if (this.isReleased) return undefined;
    const lease = await this.lease().first();
    if (!lease) {
      await db('berth_history_recorders')
        .insert({ cluster, holder: '', held_at: 0, watched_at: 0 })
        .onConflict('cluster')
        .ignore();
      return this.take();
    }
    const isFree =
      lease.holder === holder || Date.now() > Number(lease.held_at) + LEASE_MS;
    const mine = { holder, held_at: Date.now() };
    if (!isFree || !(await this.lease().where(lease).update(mine)))
      return undefined;
    this.watchedAt = Number(lease.watched_at);
    this.isUnbroken = false;
    const heads = await db('berth_history_heads').where({ cluster });
    return heads.map(({ content }) => JSON.parse(content));
  }

  /** Throws if another replica has taken over. */
  async save({ rows, amendments, heads }: Batch): Promise<void> {
    const { cluster, holder, watchedAt } = this;
    const now = Date.now();
    const isEmpty = rows.length + amendments.length + heads.size === 0;
    if (isEmpty && this.isUnbroken && now < watchedAt + RENEW_MS) return;
    const hasGap =
      watchedAt && (!this.isUnbroken || now > watchedAt + LEASE_MS);
    const records = [
      ...(hasGap ? [gapBetween(watchedAt, now)] : []),
      ...rows.toSorted((a, b) => a.at - b.at),
    ].map(row => recordOf(cluster, row));

    await this.db.transaction(async tx => {
      const renewed = { held_at: now, watched_at: now };
      if (!(await this.lease(tx).where({ holder }).update(renewed)))
        throw new Error('another replica has taken over');
      // Only an event comes again.
      for (const chunk of chunksOf(records, ROWS_AT_ONCE))
        await tx('berth_history')
          .insert(chunk)
          .onConflict('id')
          .merge(['count']);
      for (const { id, ...fields } of amendments)
        await tx('berth_history').where({ id }).update(fields);
      for (const chunk of chunksOf([...heads], ROWS_AT_ONCE)) {
        const subjects = chunk.map(([subject]) => subject);
        await tx('berth_history_heads').whereIn('subject', subjects).delete();
        const kept = chunk.flatMap(([subject, head]) =>
          head ? { subject, cluster, content: JSON.stringify(head) } : [],
        );
        if (kept.length > 0) await tx('berth_history_heads').insert(kept);
      }
    });
    this.watchedAt = now;
    this.isUnbroken = true;
    for (const { subject } of records) this.onWritten(subject);
  }

  /** Lets another replica take over at once. */
  async release(): Promise<void> {
    this.isReleased = true;
    await this.lease()
      .where({ holder: this.holder })
      .update({ holder: '', held_at: 0 });
  }

  private lease(db = this.db) {
    return db('berth_history_recorders').where({ cluster: this.cluster });
  }
}

function gapBetween(at: number, end: number): Row {
  const until = new Date(end).toISOString();
  const content = { summary: 'Not watched', until };
  return { id: randomUUID(), type: 'gap', at, content };
}

export function recordOf(cluster: string, row: Row) {
  const { id, type, at, writeId, count, content, before, after } = row;
  const { object } = content;
  const place = placeKey(cluster, object?.namespace);
  return {
    id,
    type,
    at,
    place,
    subject: object ? subjectKey(cluster, object) : place,
    kind: object ? kindKey(object) : '',
    write_id: writeId ?? null,
    count: count ?? null,
    content: JSON.stringify({ ...content, hasDiff: after && true }),
    before: before && after ? JSON.stringify(before) : null,
    after: after ? JSON.stringify(after) : null,
  };
}
