import type { Informer, Live, WatchCache } from '@berth/kube';
import {
  isSyncer,
  namespacesSyncedBy,
  type Syncer,
} from '../../platform/editing/syncReports';
import { remembered } from '../../platform/remembered';

/** One write. Without `at`, Berth was not watching when it came. */
export interface Change {
  before?: Live;
  after: Live;
  at?: number;
}

/** Longer than the health of a large namespace may lag. */
const KEEP_MS = 120_000;
const MAX = { objects: 20_000, versions: 50 };
const IGNORED = ['Pod', 'ReplicaSet', 'Event'];
const CONFIG = ['ConfigMap', 'Secret'];

/** The recent writes to specs and to config, so that two between one look and the next are both recorded. */
export class Changes {
  /** The namespaces that are worth another look. Whoever looks takes them out. */
  readonly stirred = new Set<string>();
  private readonly byUid = new Map<string, (Change & { at: number })[]>();
  private readonly followed = new WeakSet<Informer>();

  of({ metadata }: Live): Change[] {
    return this.byUid.get(metadata.uid) ?? [];
  }

  /** Listens to the informers that have listed since the last call, and lets go of what is old. */
  follow(cache: WatchCache): void {
    for (const [uid, changes] of this.byUid)
      if (changes.at(-1)!.at < Date.now() - KEEP_MS) this.byUid.delete(uid);
    for (const informer of cache.informers()) {
      const { kind } = informer.scope;
      const isKnown = IGNORED.includes(kind) || this.followed.has(informer);
      if (isKnown || !informer.status().inSync) continue;
      this.followed.add(informer);
      informer.onChange(({ before, after }) => {
        if (isSyncer(informer.scope)) {
          for (const name of namespacesSyncedBy((after ?? before) as Syncer))
            this.stirred.add(name);
          return;
        }
        const { namespace } = (after ?? before)!.metadata;
        const isNews =
          CONFIG.includes(kind) ||
          before?.metadata.generation !== after?.metadata.generation;
        if (!namespace || !isNews) return;
        this.stirred.add(namespace);
        if (!after || this.byUid.size >= MAX.objects) return;
        const changes = remembered(this.byUid, after.metadata.uid, () => []);
        changes.push({ before, after, at: Date.now() });
        if (changes.length > MAX.versions) changes.shift();
      });
    }
  }
}
