import { setTimeout as sleep } from 'node:timers/promises';
import { WatchCache, type Live } from '@berth/kube';
import { withCleanup, type LocalCluster } from '@berth/local-cluster';
import { APPLICATION, type Application } from '@berth/manifests';
import { inWorkers, range } from '../harness';
import { applicationOf, namespaceNamed } from '../objects';
import { startCluster } from '../startCluster';

export const NAMESPACES = Array.from({ length: 10 }, (_, at) => `team-${at}`);
/** As many resources at a time as a controller works on. */
export const WORKERS = 8;
const PATIENCE_MS = 600_000;

export async function until(holds: () => unknown): Promise<void> {
  const endsAt = performance.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (performance.now() > endsAt)
      throw new Error(`Gave up waiting for ${holds}`);
    await sleep(10);
  }
}

/** A fresh API server with minimal Applications. Kubernetes' own controllers are off, or their pods would be most of the work. */
export class Fleet {
  readonly apps: Live<Application>[] = [];
  /** Those whose status says Ready, in the order in which they came to. */
  readonly ready = new Map<string, Application>();
  private readonly cache: WatchCache;

  private constructor(readonly cluster: LocalCluster) {
    this.cache = new WatchCache({
      client: cluster.client,
      logger: { info() {}, warn() {} },
    });
  }

  static with<T>(size: number, use: (fleet: Fleet) => Promise<T>): Promise<T> {
    return withCleanup(async onExit => {
      const objects = NAMESPACES.map(namespaceNamed);
      const fleet = new Fleet(
        await startCluster(onExit, { controllers: false, objects }),
      );
      onExit(() => fleet.cache.stop());
      await fleet.fill(size);
      return use(fleet);
    });
  }

  create(name: string, namespace: string): Promise<Live<Application>> {
    return this.cluster.client.create(
      applicationOf({ name, namespace }, 'registry.example.com/team/app:1'),
    );
  }

  private async fill(size: number): Promise<void> {
    const add = async (at: number) =>
      this.apps.push(
        await this.create(`app-${at}`, NAMESPACES[at % NAMESPACES.length]),
      );
    await inWorkers(range(size), add, WORKERS);
    const informer = await this.cache.informer(APPLICATION).synced();
    informer.onChange(({ after }) => {
      if (after?.status?.summary?.status === 'Synced')
        this.ready.set(after.metadata.uid, after);
    });
  }
}
