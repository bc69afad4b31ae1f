import type { FieldWriter } from '@berth/kube';
import type { Cluster } from '../../platform/clusters';
import { gitRevisionOf } from '../../platform/editing/gitRevisionOf';
import type { Change } from './Changes';
import { writeKey } from './Row';

/** The API server notes times in whole seconds. */
const SLACK_MS = 2_000;

/**
 * Who made a change, and when. `notBefore` is when the object was last known not to have it.
 * The server notes nobody for a write that only removes fields.
 */
export async function authorOf(
  cluster: Cluster,
  { before, after, at }: Change,
  notBefore: number,
) {
  const { cache } = cluster;
  const earlier = before ? cache.writersOf(before) : [];
  const isNew = ({ manager, time }: FieldWriter) =>
    !earlier.some(old => old.manager === manager && old.time === time);
  const writers = cache.writersOf(after);
  // A second write within a second leaves its writer's note as it was.
  const recent = writers.filter(
    ({ time }) => time > (before ? at! : notBefore) - SLACK_MS,
  );
  const writer =
    (before && writers.find(isNew)) ??
    recent.find(({ manager }) => manager !== cache.fieldManager) ??
    recent[0];
  const manager: string | undefined = writer?.manager;
  return {
    at: at ?? Math.min(Date.now(), writer?.time ?? Infinity),
    writeId: writeKey(cluster.name, after),
    manager,
    // What the tool reports is about its latest sync, which an old change need not be part of.
    gitRevision:
      at && manager ? await gitRevisionOf(cluster, after, manager) : undefined,
  };
}
