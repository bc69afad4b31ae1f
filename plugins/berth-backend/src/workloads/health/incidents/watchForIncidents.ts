import type {
  AuthService,
  DatabaseService,
  DiscoveryService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import { oncePer } from '@berth/manifests';
import type { Cluster } from '../../../platform/clusters';
import { openDatabase } from '../../../platform/openDatabase';
import { Incidents, type IncidentServices } from './Incidents';
import { databaseLedger, memoryLedger } from './Ledger';

export interface NotifyingServices extends IncidentServices {
  auth: AuthService;
  database: DatabaseService;
  discovery: DiscoveryService;
  scheduler: SchedulerService;
}

const DELAY_SECONDS = 180;
const LOOKS = { inDelay: 6, apartAtMostMs: 10_000 };
const ASK_AGAIN_MS = 5 * 60_000;

/** Without Backstage's notifications it starts no watch, and without self-service it opens no database unless asked. */
export async function watchForIncidents(services: NotifyingServices) {
  const { auth, clusters, scheduler, settings } = services;
  const {
    enabled,
    afterSeconds = DELAY_SECONDS,
    useDatabase = clusters.all.some(cluster => cluster.settings.selfService),
  } = settings.notifications ?? {};
  if (enabled === false) return;
  const delayMs = afterSeconds * 1_000;
  const ledger = useDatabase
    ? databaseLedger(await openDatabase(services.database))
    : memoryLedger();
  const incidentsIn = oncePer(
    (cluster: Cluster) => new Incidents(services, cluster, ledger, delayMs),
  );
  let isInstalled = Boolean(enabled);
  let askAt = 0;

  const milliseconds = Math.min(delayMs / LOOKS.inDelay, LOOKS.apartAtMostMs);
  await scheduler.scheduleTask({
    id: 'berth-tell-owners',
    scope: 'local',
    frequency: { milliseconds },
    initialDelay: { milliseconds },
    timeout: { minutes: 10 },
    async fn() {
      if (!isInstalled && performance.now() >= askAt) {
        // A portal that is still starting may not serve it yet.
        askAt = performance.now() + Math.min(delayMs, ASK_AGAIN_MS);
        isInstalled = await servesNotifications(services.discovery);
      }
      if (!isInstalled) return;
      const credentials = await auth.getOwnServiceCredentials();
      const located = await clusters.supplier.getClusters({ credentials });
      await Promise.all(
        located
          .map(details => clusters.of(details))
          .map(cluster => incidentsIn(cluster).check(credentials)),
      );
    },
  });
}

/** The plugin asks for a token, and a portal without it knows no such path. */
async function servesNotifications(discovery: DiscoveryService) {
  const url = `${await discovery.getBaseUrl('notifications')}/status`;
  const response = await fetch(url, {
    method: 'HEAD',
    signal: AbortSignal.timeout(LOOKS.apartAtMostMs),
  }).catch(() => undefined);
  return response !== undefined && response.status < 404;
}
