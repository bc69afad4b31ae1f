import { ServiceUnavailableError } from '@backstage/errors';
import type { HistoryEntry } from '@berth/plugin-berth-common';
import type { Knex } from 'knex';
import { within } from '../../platform/caching/within';
import type { EntryType } from './Row';

/** One object's entries or one namespace's, of those that a viewer may read. */
export interface Selection {
  of: { subject: string } | { place: string };
  kinds: string[];
  types: EntryType[];
  since: number;
}

export interface Stored {
  seq: number;
  subject: string;
  entry: HistoryEntry;
}

const TIMEOUT_MS = 3_000;
const COLUMNS = 'seq id subject type at count content author'.split(' ');

/** Reads the history. A database that fails or hangs gives a 503. */
export class Entries {
  constructor(
    private readonly db: Knex,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** The latest first. One index gives the order, so the cost does not follow the size of the table. */
  async latest(
    { of, kinds, types, since }: Selection,
    limit: number,
    before = Number.MAX_SAFE_INTEGER,
  ): Promise<Stored[]> {
    const query = this.withAuthors()
      .where(of)
      .where('seq', '<', before)
      .whereIn('kind', kinds)
      .whereIn('type', types)
      .where('at', '>=', since)
      .orderBy('seq', 'desc')
      .limit(limit);
    return (await this.answerTo(query)).map(storedOf);
  }

  async find(id: string) {
    const [found] = await this.answerTo(
      this.withAuthors().select('before', 'after').where({ id }),
    );
    if (!found) return undefined;
    const [before, after] = [found.before, found.after].map(
      (text): Record<string, unknown> | undefined =>
        text ? JSON.parse(text) : undefined,
    );
    return { ...storedOf(found), before, after };
  }

  /** The ids of an object's latest revision, and of the last that was healthy. */
  async marksOf(subject: string, since: number) {
    const [latest, lastHealthy] = await Promise.all(
      [{}, { healthy: true }].map(async condition => {
        const [found] = await this.answerTo(
          this.db('berth_history')
            .select('id')
            .where({ subject, type: 'revision', ...condition })
            .where('at', '>=', since)
            .orderBy('seq', 'desc')
            .limit(1),
        );
        return found?.id as string | undefined;
      }),
    );
    return { latest, lastHealthy };
  }

  private withAuthors() {
    return this.db('berth_history as h')
      .leftJoin('berth_history_authors as a', 'a.write_id', 'h.write_id')
      .select(COLUMNS);
  }

  private answerTo(query: Knex.QueryBuilder): Promise<Columns[]> {
    return within(TIMEOUT_MS, 'The database', Promise.resolve(query)).catch(
      error => {
        this.onFailure(error);
        throw new ServiceUnavailableError(
          "History cannot be read, because the portal's database does not answer. What runs is not affected",
        );
      },
    );
  }
}

/** PostgreSQL gives large integers as text. */
type Columns = Record<string, string | null>;

function storedOf(row: Columns): Stored {
  return {
    seq: Number(row.seq),
    subject: row.subject!,
    entry: {
      ...JSON.parse(row.content!),
      id: row.id,
      type: row.type,
      at: new Date(Number(row.at)).toISOString(),
      count: row.count ?? undefined,
      ...(row.author && { user: row.author }),
    },
  };
}
