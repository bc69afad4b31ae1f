import {
  isDatabaseConflictError,
  type DatabaseService,
} from '@backstage/backend-plugin-api';
import { ConflictError } from '@backstage/errors';
import type { ItemPage, PageQuery } from '@berth/plugin-berth-common';
import type { Knex } from 'knex';
import { wordsOf } from '../../platform/http/paging';
import { openDatabase } from '../../platform/openDatabase';
import { blockedBy, type StoredRequest } from './StoredRequest';

const TABLE = 'berth_project_requests';
const ID = /^[0-9a-f-]{36}$/;
/**
 * A unique index on `open_project` lets in one request of a project at a time.
 * One that waits for Git is open too, and stays out of the index because 0.1.0
 * stored several for a project. `Delivery` applies no request behind it.
 */
const INDEXED_STATES = ['pending', 'approved'];
const IS_OPEN = "(open_project is not null or state = 'commit')";

type Row = ReturnType<typeof rowOf> & { version: number };

export interface RequestFilter {
  cluster: string;
  open?: boolean;
  projectUid?: string;
  /** Only what this user sent, or one of these groups owns. */
  concerns?: { user: string; groups: string[] };
}

/** The requests, in Backstage's database. Several replicas may use it at once. */
export class RequestStore {
  private db?: Knex;

  constructor(private readonly database: DatabaseService) {}

  /** Call it before anything else. */
  async open(): Promise<void> {
    this.db = await openDatabase(this.database);
  }

  /** Throws a `ConflictError` if the project has an open request. */
  async add(request: StoredRequest): Promise<void> {
    await asOnlyOpen(
      request,
      this.rows().insert({ ...rowOf(request), version: 1 }),
    );
  }

  /**
   * Replaces a request with what `change` makes of it, or leaves it if that is
   * `undefined`. When someone else writes first, `change` is asked again.
   */
  async update(
    id: string,
    change: (request: StoredRequest) => StoredRequest | undefined,
  ): Promise<StoredRequest> {
    for (;;) {
      const [row] = await this.rows().where({ id });
      const stored = requestOf(row);
      const changed = change(stored);
      if (!changed) return stored;
      const written = await asOnlyOpen(
        changed,
        this.rows()
          .where({ id, version: row.version })
          .update({ ...rowOf(changed), version: row.version + 1 }),
      );
      if (written > 0) return changed;
    }
  }

  async find(cluster: string, id: string): Promise<StoredRequest | undefined> {
    const [row] = ID.test(id) ? await this.rows().where({ cluster, id }) : [];
    return row && requestOf(row);
  }

  async openFor(
    cluster: string,
    project: string,
  ): Promise<StoredRequest | undefined> {
    const [row] = await this.rows().where({ cluster, open_project: project });
    return row
      ? requestOf(row)
      : (await this.inState('commit', cluster, project)).at(0);
  }

  async countOpenBy(requester: string): Promise<number> {
    return countOf(this.rows().where({ requester }).whereRaw(IS_OPEN));
  }

  /** The oldest first. */
  async inState(
    state: StoredRequest['state'],
    cluster: string,
    project?: string,
  ): Promise<StoredRequest[]> {
    const rows = await this.rows()
      .where({ cluster, state, ...(project && { project }) })
      .orderBy(['updated_at', 'id']);
    return rows.map(requestOf);
  }

  /** The owner's requests that are open, or were changed after `since`. */
  async recentOf(
    cluster: string,
    owner: string,
    since: Date,
  ): Promise<StoredRequest[]> {
    const rows = await this.rows()
      .where({ cluster, owner })
      .where(either =>
        either
          .whereRaw(IS_OPEN)
          .orWhere('updated_at', '>', since.toISOString()),
      );
    return rows.map(requestOf);
  }

  /** The open ones first, and then the newest. */
  async list(
    { cluster, open, projectUid, concerns }: RequestFilter,
    { offset = 0, limit, ...query }: PageQuery,
  ): Promise<ItemPage<StoredRequest>> {
    const found = this.rows().where({ cluster });
    if (open) found.whereRaw(IS_OPEN);
    if (projectUid) found.where({ project_uid: projectUid });
    if (concerns)
      found.where(either =>
        either
          .where({ requester: concerns.user })
          .orWhereIn('owner', concerns.groups),
      );
    for (const word of wordsOf(query))
      found.whereRaw(
        `lower(project || ' ' || requester || ' ' || action || ' ' || state) like ? escape '!'`,
        // PostgreSQL refuses a NUL, and no row has a line break either.
        [`%${word.replace(/[!%_]/g, '!$&').replaceAll('\0', '\n')}%`],
      );
    const page = found
      .clone()
      .orderByRaw(`${IS_OPEN} desc, updated_at desc, id`)
      .offset(offset);
    const [total, rows] = await Promise.all([
      countOf(found),
      limit === undefined ? page : page.limit(limit),
    ]);
    return { items: rows.map(requestOf), total };
  }

  private rows() {
    return this.db!<Row, Row[]>(TABLE);
  }
}

async function countOf(rows: Knex.QueryBuilder): Promise<number> {
  const [{ total }] = await rows.count({ total: '*' });
  return Number(total);
}

async function asOnlyOpen<T>(
  { project }: StoredRequest,
  write: Promise<T>,
): Promise<T> {
  try {
    return await write;
  } catch (error) {
    if (!isDatabaseConflictError(error)) throw error;
    throw new ConflictError(blockedBy({ project, state: 'pending' }));
  }
}

function rowOf(request: StoredRequest) {
  const {
    id,
    cluster,
    project,
    projectUid,
    action,
    state,
    requester,
    owner,
    revision,
    updatedAt,
    history,
    ...content
  } = request;
  return {
    id,
    cluster,
    project,
    project_uid: projectUid ?? null,
    action,
    state,
    requester,
    owner,
    revision,
    open_project: INDEXED_STATES.includes(state) ? project : null,
    content: JSON.stringify(content),
    history: JSON.stringify(history),
    updated_at: updatedAt,
  };
}

function requestOf(row: Row): StoredRequest {
  return {
    ...JSON.parse(row.content),
    id: row.id,
    cluster: row.cluster,
    project: row.project,
    projectUid: row.project_uid ?? undefined,
    action: row.action,
    state: row.state,
    requester: row.requester,
    owner: row.owner,
    revision: row.revision,
    history: JSON.parse(row.history),
    updatedAt: row.updated_at,
  };
}
