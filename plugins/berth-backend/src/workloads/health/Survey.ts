import { newestFirst, type Item } from '@berth/health';
import { groupOf, type Live } from '@berth/kube';
import type { IEvent } from 'kubernetes-models/v1';
import { LRUCache } from 'lru-cache';
import type { JudgedKind } from '../../platform/clusters/contributions';
import { remembered, shared } from '../../platform/remembered';
import { Assessment } from './Assessment';
import { Watches, type Watch, type WatchesOptions } from './Watches';

/** The kinds that a viewer may read in a namespace. Equal sights are one object. */
export type Sight = readonly Watch[];

interface Kept {
  assessment: Assessment;
  /** The namespace's count of changes when it was made. */
  revision: number;
  /** Before this, a change does not have it made again. */
  restsUntil: number;
  /** After this, time alone may have changed it. */
  agedAt: number;
}

interface Place {
  revision: number;
  changedAt: number;
  kept: Map<Sight, Kept>;
  making: Map<Sight, Promise<Assessment>>;
}

const RENEW_MS = 1_000;
/** A change ends the sharing at once. What time alone changes waits this long. */
const SHARED = { ttl: 100, max: 16 };
/** Rules that wait for a time count it from a change, so the longer nothing has changed, the less often they are asked. */
const AGING = { share: 0.25, leastMs: 5_000, mostMs: 30_000 };
/** A large namespace that keeps changing gets about a tenth of the processor. */
const REST = { fromSize: 1_000, msForEach: 0.2 };

/** Keeps the health of each namespace in a scope. A change costs one namespace's assessment, once somebody asks. */
export class Survey {
  readonly watches: Watches;
  private readonly places = new Map<string, Place>();
  private readonly sights = new Map<string, Sight>();
  private readonly wholes = new LRUCache<Sight, Promise<Assessment[]>>(SHARED);
  private sorted?: string[];
  private renewal?: { at: number; done: Promise<void> };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly cluster: string,
    options: Omit<WatchesOptions, 'onChange'>,
    private readonly judgedKinds: () => Promise<JudgedKind[]>,
  ) {
    this.watches = new Watches({
      ...options,
      onChange: object => this.changed(object),
    });
  }

  /** Those that hold anything, by name. */
  get namespaces(): string[] {
    this.sorted ??= [...this.places.keys()].sort();
    return this.sorted;
  }

  holds(namespace: string): boolean {
    return this.places.has(namespace);
  }

  /** Starts the watches, or keeps them going. */
  renew(): Promise<void> {
    if (this.renewal && performance.now() < this.renewal.at + RENEW_MS)
      return this.renewal.done;
    const renewal = {
      at: Infinity,
      done: this.renewWatches().finally(() => (renewal.at = performance.now())),
    };
    this.renewal = renewal;
    return renewal.done;
  }

  /** `allowed` has an answer for each of `watches`. */
  sightOf(watches: Watch[], allowed: boolean[]): Sight {
    const make = () => watches.filter((_, at) => allowed[at]);
    return watches === this.watches.readable
      ? remembered(this.sights, allowed.join(), make)
      : make();
  }

  /** Callers in quick succession get the same list, so that each does not pay for every namespace. */
  assessAll(sight: Sight): Promise<Assessment[]> {
    return shared(this.wholes, sight, () =>
      this.assess(this.namespaces, sight),
    );
  }

  /** In the order of `namespaces`. */
  async assess(namespaces: string[], sight: Sight): Promise<Assessment[]> {
    const now = performance.now();
    const found: Assessment[] = [];
    for (const namespace of namespaces) {
      const place = this.places.get(namespace);
      const kept = place?.kept.get(sight);
      if (!place) {
        found.push(await this.assessmentOf(namespace, sight, []));
      } else if (
        !kept ||
        (kept.revision !== place.revision && now >= kept.restsUntil) ||
        now > kept.agedAt + AGING.mostMs
      ) {
        found.push(await this.make(namespace, place, sight));
      } else {
        if (now > kept.agedAt) {
          kept.agedAt = now + AGING.leastMs;
          this.queue = this.queue
            .then(() => this.make(namespace, place, sight))
            .catch(() => {});
        }
        found.push(kept.assessment);
      }
    }
    return found;
  }

  private async renewWatches(): Promise<void> {
    const before = this.watches.readable;
    await this.watches.renew(await this.judgedKinds());
    if (this.watches.readable === before) return;
    this.sights.clear();
    for (const place of this.places.values()) place.kept.clear();
  }

  private changed({ metadata: { namespace } }: Live): void {
    if (!namespace) return;
    const place = remembered(this.places, namespace, () => {
      this.sorted = undefined;
      return { revision: 0, changedAt: 0, kept: new Map(), making: new Map() };
    });
    this.wholes.clear();
    place.revision++;
    place.changedAt = performance.now();
  }

  private make(
    namespace: string,
    place: Place,
    sight: Sight,
  ): Promise<Assessment> {
    return remembered(place.making, sight, () =>
      this.makeAndKeep(namespace, place, sight).finally(() =>
        place.making.delete(sight),
      ),
    );
  }

  private async makeAndKeep(
    namespace: string,
    place: Place,
    sight: Sight,
  ): Promise<Assessment> {
    const { revision } = place;
    const objects = sight.flatMap(
      ({ place: type, judged, informers: [informer] }) =>
        type === 'events'
          ? []
          : informer
              .list({ namespace })
              .map(object => ({ item: { type, object } as Item, judged })),
    );
    const assessment = await this.assessmentOf(namespace, sight, objects);
    const { size } = assessment;
    const now = performance.now();
    const quietMs = (now - place.changedAt) * AGING.share;
    place.kept.set(sight, {
      assessment,
      revision,
      restsUntil: size < REST.fromSize ? 0 : now + size * REST.msForEach,
      agedAt: now + Math.min(AGING.mostMs, Math.max(AGING.leastMs, quietMs)),
    });
    if (
      objects.length === 0 &&
      sight.length === this.watches.readable.length &&
      revision === place.revision
    ) {
      this.places.delete(namespace);
      this.sorted = undefined;
    }
    return assessment;
  }

  private assessmentOf(
    namespace: string,
    sight: Sight,
    objects: { item: Item; judged?: JudgedKind }[],
  ): Promise<Assessment> {
    const events = sight.flatMap(({ place, informers }) =>
      place === 'events'
        ? informers.flatMap(informer => informer.list({ namespace }))
        : [],
    ) as unknown as IEvent[];
    const missed = [
      ...this.watches.readable.filter(watch => !sight.includes(watch)),
      ...this.watches.unreadable,
    ];
    // An operator's kind may share the name of a built-in one, so a domain's kinds go with their group.
    const unseen = new Set(
      missed.map(({ apiVersion, kind, judged }) =>
        judged ? `${kind}.${groupOf(apiVersion)}` : kind,
      ),
    );
    return Assessment.of(this.cluster, namespace, objects, {
      events: Map.groupBy(
        newestFirst(events),
        event => event.involvedObject.uid ?? '',
      ),
      sees: kind => !unseen.has(kind),
    });
  }
}
