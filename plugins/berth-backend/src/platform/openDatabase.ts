import {
  resolvePackagePath,
  type DatabaseService,
} from '@backstage/backend-plugin-api';
import type { Knex } from 'knex';

/** Connects, and brings the tables up to date. */
export async function openDatabase(database: DatabaseService): Promise<Knex> {
  const db = await database.getClient();
  if (!database.migrations?.skip)
    await db.migrate.latest({
      directory: resolvePackagePath(
        '@berth/plugin-berth-backend',
        'migrations',
      ),
    });
  return db;
}
