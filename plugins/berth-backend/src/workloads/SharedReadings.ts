import type { ClusterWorkloads } from '@berth/plugin-berth-common';
import { LRUCache } from 'lru-cache';
import type { Right } from '../platform/access/Right';
import type { Caller } from '../platform/access/Caller';
import type { Cluster } from '../platform/clusters';
import type { ObjectSource } from './ObjectSource';

/** Shorter than any informer's idle time, which only a new reading extends. */
const KEEP_MS = 5_000;
const MAX_OBJECTS = 50_000;

/** One right that a viewer must have in each of the namespaces. */
export interface Need {
  right: Right;
  namespaces: (string | undefined)[];
}

interface SharedReading {
  cluster: Cluster;
  source: ObjectSource;
  needs: Need[];
  content: Omit<ClusterWorkloads, 'cluster'>;
}

/** Spares viewers of one entity the work of finding the same objects again. No answer is older for it. */
export class SharedReadings {
  private readonly kept = new LRUCache<string, SharedReading>({
    ttl: KEEP_MS,
    ttlAutopurge: true,
    maxSize: MAX_OBJECTS,
    sizeCalculation: ({ content }) =>
      content.resources.reduce((sum, group) => sum + group.resources.length, 1),
  });

  /** Keeps only what came whole from the cache that all viewers share. */
  offer(key: string, reading: SharedReading): void {
    if (!reading.cluster.perUser && reading.source.isWholeFromCache)
      this.kept.set(key, reading);
  }

  /** A kept reading, if its objects are unchanged and the caller may see all of them. */
  async take(
    key: string,
    cluster: Cluster,
    caller: Caller,
    source: ObjectSource,
  ): Promise<SharedReading['content'] | undefined> {
    const reading = this.kept.get(key);
    if (reading?.cluster !== cluster || !reading.source.isCurrent())
      return undefined;
    const hasAll = async ({ right, namespaces }: Need) =>
      (await caller.namespacesWith(cluster, right, namespaces)).size ===
      namespaces.length;
    const answers = await source.inTime(() =>
      Promise.all(reading.needs.map(hasAll)),
    );
    return answers?.every(Boolean) ? reading.content : undefined;
  }
}
