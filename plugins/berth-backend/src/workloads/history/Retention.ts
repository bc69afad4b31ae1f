import { inTurn } from '@berth/kube';
import { chunksOf } from '@berth/manifests';
import type { Knex } from 'knex';
import type { EntryType } from './Row';

interface Kept {
  seq: number;
  type: EntryType;
  at: number;
  healthy: boolean;
}

interface Limits {
  maxDays: number;
  maxEntries: number;
}

const DAY_MS = 24 * 3_600_000;
const SWEEP_MS = 3_600_000;
const DELETED_AT_ONCE = 500;

/** Those of one object's entries, given the latest first, that are past a limit. */
export function expired(entries: Kept[], limits: Limits, now: number): Kept[] {
  const isOld = ({ at }: Kept) => at < now - limits.maxDays * DAY_MS;
  const [latest] = entries;
  if (latest?.type === 'deletion' && isOld(latest)) return entries;
  const spared = new Set([
    entries.find(({ type }) => type === 'revision'),
    entries.find(({ type }) => type === 'health' || type === 'rollout'),
    // The later one may yet lose its mark.
    ...entries.filter(({ healthy }) => healthy).slice(0, 2),
  ]);
  return [...Map.groupBy(entries, ({ type }) => type).values()]
    .flatMap(same =>
      same.filter((entry, index) => index >= limits.maxEntries || isOld(entry)),
    )
    .filter(entry => !spared.has(entry));
}

/** Keeps the history within its limits. */
export class Retention {
  /** The subjects that have got an entry since the last `prune`. */
  readonly grown = new Set<string>();
  private sweptAt = -Infinity;

  constructor(
    private readonly db: Knex,
    private readonly limits: Limits,
  ) {}

  /** Looks at what has grown, and once an hour at all. */
  async prune(): Promise<void> {
    const { db, grown } = this;
    const sweeps = performance.now() > this.sweptAt + SWEEP_MS;
    const subjects: string[] = sweeps
      ? await db('berth_history').distinct().pluck('subject')
      : [...grown];
    for (const subject of subjects) {
      grown.delete(subject);
      await inTurn();
      const entries: Kept[] = await db('berth_history')
        .select('seq', 'type', 'at', 'healthy')
        .where({ subject })
        .orderBy('seq', 'desc');
      const doomed = expired(entries, this.limits, Date.now()).map(
        ({ seq }) => seq,
      );
      for (const chunk of chunksOf(doomed, DELETED_AT_ONCE))
        await db('berth_history').whereIn('seq', chunk).delete();
    }
    if (!sweeps) return;
    await db('berth_history_authors')
      .where('written_at', '<', Date.now() - DAY_MS)
      .whereNotExists(
        db('berth_history as h').where(
          'h.write_id',
          db.ref('berth_history_authors.write_id'),
        ),
      )
      .delete();
    this.sweptAt = performance.now();
  }
}
