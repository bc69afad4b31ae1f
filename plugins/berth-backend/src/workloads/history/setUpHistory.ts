import { randomUUID } from 'node:crypto';
import type {
  DatabaseService,
  LifecycleService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { messageOf } from '@berth/kube';
import { within } from '../../platform/caching/within';
import type { Cluster, Clusters } from '../../platform/clusters';
import type { NotePromotion } from '../../platform/clusters/contributions';
import type { Settings } from '../../platform/config/settings';
import { openDatabase } from '../../platform/openDatabase';
import { Entries } from './Entries';
import { historyRoutes, type HistoryRouteServices } from './historyRoutes';
import { Journal, recordOf } from './Journal';
import { Recorder, type RecorderServices } from './Recorder';
import { Retention } from './Retention';
import { writeKey } from './Row';

export interface HistoryServices
  extends RecorderServices, HistoryRouteServices {
  clusters: Clusters;
  database: DatabaseService;
  lifecycle: LifecycleService;
  scheduler: SchedulerService;
  settings: Settings;
}

const LIMITS = { maxDays: 30, maxEntries: 200 };
const LOOK_SECONDS = 2;
const PRUNE_SECONDS = 60;
const WARN_MS = 60_000;
const WAIT_MS = 2_000;

/** Starts a recorder for each cluster that has history, and gives the routes. Without any, it opens no database. */
export async function setUpHistory(services: HistoryServices) {
  const { clusters, lifecycle, logger, scheduler, settings } = services;
  const recorded = clusters.all.filter(hasHistory);
  if (recorded.length === 0)
    return {
      routes: historyRoutes(services, () => undefined),
      notePromotion: async () => {},
    };

  let warnedAt = -Infinity;
  const warn = (error: unknown) => {
    if (performance.now() < warnedAt + WARN_MS) return;
    warnedAt = performance.now();
    // Knex puts the statement, with its values, before the cause.
    const cause = messageOf(error).split(' - ').at(-1);
    logger.warn(`History is interrupted: ${cause}`);
  };
  const every = (seconds: number, id: string, run: () => Promise<void>) =>
    scheduler.scheduleTask({
      id,
      scope: 'local',
      frequency: { seconds },
      initialDelay: { seconds },
      timeout: { minutes: 30 },
      fn: () => run().catch(warn),
    });

  const db = await openDatabase(services.database);
  const retention = new Retention(db, { ...LIMITS, ...settings.history });
  await every(PRUNE_SECONDS, 'berth-prune-history', () => retention.prune());
  for (const cluster of recorded) {
    const journal = new Journal(db, cluster.name, subject =>
      retention.grown.add(subject),
    );
    const recorder = new Recorder(services, cluster, journal);
    await every(LOOK_SECONDS, `berth-record-history-${cluster.name}`, () =>
      recorder.record(),
    );
    lifecycle.addShutdownHook(() =>
      within(WAIT_MS, 'The database', journal.release()).catch(warn),
    );
    // Any replica may make the write, and none waits for the database.
    cluster.onUserWrite = (written, author) =>
      void db('berth_history_authors')
        .insert({
          write_id: writeKey(cluster.name, written),
          author,
          written_at: Date.now(),
        })
        .onConflict('write_id')
        .ignore()
        .catch(warn);
  }
  const entries = new Entries(db, warn);
  const notePromotion: NotePromotion = async (cluster, content) => {
    if (!recorded.some(({ name }) => name === cluster)) return;
    const row = recordOf(cluster, {
      id: randomUUID(),
      type: 'promotion',
      at: Date.now(),
      content,
    });
    retention.grown.add(row.subject);
    await within(
      WAIT_MS,
      'The database',
      Promise.resolve(db('berth_history').insert(row)),
    ).catch(warn);
  };
  const routes = historyRoutes(services, cluster =>
    recorded.includes(cluster) ? entries : undefined,
  );
  return { routes, notePromotion };
}

function hasHistory({ name, perUser, switchedOn, settings }: Cluster): boolean {
  const { history = settings.selfService } = settings;
  if (history && perUser && !switchedOn)
    throw new Error(
      `berth.clusters.${name}.history: the cluster is reached with users' tokens, so Berth cannot tell who may read its history; switch on selfService too`,
    );
  return Boolean(history);
}
