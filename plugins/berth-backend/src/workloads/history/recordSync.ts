import type { GitSync } from '@berth/plugin-berth-common';
import { digestOf } from './Row';
import type { Look, Track } from './Track';

const WORDS: Partial<Record<GitSync['state'], string>> = {
  synced: 'In sync with Git',
  outOfSync: 'Out of sync with Git',
  failed: 'The sync from Git failed',
  suspended: 'The sync from Git is suspended',
};

/** A commit that leaves the object in sync is no news. */
export async function recordSync(track: Track, look: Look): Promise<void> {
  const sync = await look.syncs.of(look.cluster, look.object);
  const summary = sync && WORDS[sync.state];
  if (!summary) return;
  const digest = digestOf(sync.state, sync.error);
  if (digest === track.head.sync) return;
  track.tell(look.batch, {
    type: 'sync',
    at: Date.now(),
    content: {
      summary,
      changes: sync.error ? [sync.error.slice(0, 2_000)] : undefined,
      manager: sync.tool,
      gitRevision: sync.revision,
    },
  });
  track.update(look, { sync: digest });
}
