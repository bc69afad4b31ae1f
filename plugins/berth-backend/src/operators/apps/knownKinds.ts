import type { ApiResource } from '@berth/kube';
import { within } from '../../platform/caching/within';
import type { Cluster } from '../../platform/clusters';
import { remembered } from '../../platform/remembered';
import { berthMayWatch } from './listObjects';
import { distinct, offersIn, type Offer } from './offers';

const REFRESH_MS = 2_000;
const FIRST_WAIT_MS = 500;

/** One for each cluster, which is kept up to date while it is asked for. */
export interface KnownKinds {
  offers: Offer[];
  /** Those that Berth may watch. `name` is that of their offers. */
  watchable: { name: string; resource: ApiResource }[];
}

interface Known extends KnownKinds {
  refreshAt: number;
  first?: Promise<void>;
}

const knownByCluster = new WeakMap<Cluster, Known>();

/** The tab and health get the last answer, and never fail for want of one. */
export async function knownKindsIn(cluster: Cluster): Promise<KnownKinds> {
  const known = remembered(knownByCluster, cluster, () => ({
    offers: [],
    watchable: [],
    refreshAt: 0,
  }));
  if (cluster.settings.selfService && known.refreshAt <= performance.now()) {
    known.refreshAt = Infinity;
    const refreshed = refresh(cluster, known);
    known.first ??= within(FIRST_WAIT_MS, 'The cluster', refreshed).catch(
      () => {},
    );
  }
  await known.first;
  return known;
}

async function refresh(cluster: Cluster, known: Known): Promise<void> {
  const watchable = async ({ summary }: Offer) => {
    const resource = await cluster.client.discovery
      .find(summary)
      .catch(() => undefined);
    return resource && (await berthMayWatch(cluster, resource))
      ? { name: summary.name, resource }
      : [];
  };
  try {
    known.offers = await offersIn(cluster);
    const found = await Promise.all(distinct(known.offers).map(watchable));
    known.watchable = found.flat();
  } catch {
    // The Operators pages report it.
  }
  known.refreshAt = performance.now() + REFRESH_MS;
}
