import {
  WatchCache,
  type ContentCache,
  type KubeClient,
  type Kind,
} from '@berth/kube';

function heap(): number {
  global.gc!();
  return process.memoryUsage().heapUsed;
}

/** In a cache like the backend's. The backend's own heap moves by more than this from one minute to the next. */
export async function bytesToWatch(
  client: KubeClient,
  kinds: Kind[],
  contents?: ContentCache,
): Promise<number> {
  const cache = new WatchCache({ client, logger: console, contents });
  const before = heap();
  for (const kind of kinds) await cache.informer(kind).synced(120_000);
  const bytes = heap() - before;
  await cache.stop();
  return bytes;
}
