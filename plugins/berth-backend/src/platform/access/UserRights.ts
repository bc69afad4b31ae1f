import { oncePer } from '@berth/manifests';
import { LRUCache } from 'lru-cache';
import { REUSE_MS } from '../caching/Recent';
import type { Cluster } from '../clusters';
import { remembered } from '../remembered';
import { boundNamespaces } from './boundNamespaces';
import { filterByReview } from './filterByReview';
import type { Names } from './identity';
import { NamespaceSearch } from './NamespaceSearch';
import { ReviewRound } from './ReviewRound';
import { isServedFromCache, keyOfRight, type Right } from './Right';

/** The namespaces that a question is about. `all` may cost as much as the cluster is large. */
export interface Among {
  has(namespace: string): boolean;
  all(): string[];
  /** Then each is simply asked about. */
  areFew?: boolean;
}

const OUTAGE_MS = 15 * 60_000;
const DAY_MS = 24 * 3_600_000;
/** Unlike `max`, this allocates nothing in advance. */
const BOUNDED = { maxSize: 20_000, sizeCalculation: () => 1 };

const usersOf = oncePer<Cluster, LRUCache<string, UserRights>>(
  () => new LRUCache({ ...BOUNDED, ttl: DAY_MS, updateAgeOnGet: true }),
);
const rounds = new LRUCache<UserRights, ReviewRound>({
  ttl: REUSE_MS,
  ttlAutopurge: true,
});

/** What one user may do in one cluster, and where. Each question throws if the cluster cannot say. */
export class UserRights {
  private readonly granted = new LRUCache<string, true>({
    ...BOUNDED,
    ttl: OUTAGE_MS,
  });
  /** The namespaces in which the cluster has allowed the user something, whatever the reason. */
  private readonly reached = new LRUCache<string, true>({
    ...BOUNDED,
    ttl: DAY_MS,
  });
  private readonly search = new NamespaceSearch();

  static of(cluster: Cluster, names: Names): UserRights {
    return remembered(
      usersOf(cluster),
      JSON.stringify(names),
      () => new UserRights(cluster, names),
    );
  }

  private constructor(
    private readonly cluster: Cluster,
    readonly names: Names,
  ) {}

  /** The answers of the last few seconds. */
  get round(): ReviewRound {
    return remembered(
      rounds,
      this,
      () =>
        new ReviewRound(this.cluster, this.names, (right, allowed) =>
          this.note(right, allowed),
        ),
    );
  }

  /** Whether that was the cluster's last answer, up to a quarter of an hour ago. */
  wasGranted(right: Right): boolean {
    return this.granted.has(keyOfRight(right));
  }

  /** Asks only where a binding names the user, or where they were allowed something before. */
  async where(right: Right, among: Among): Promise<string[] | 'everywhere'> {
    const { round } = this;
    if (await round.decide(right)) return 'everywhere';
    const { identity, rbacAlone } = await round.acting();
    const decide = (namespace: string) => round.decide({ ...right, namespace });
    const bound =
      !among.areFew && (await boundNamespaces(this.cluster, identity));
    if (!bound) return filterByReview(among.all(), decide);
    if (!rbacAlone) {
      const unknown = () =>
        among.all().filter(name => !bound.has(name) && !this.reached.has(name));
      // A question may be another list's, whose kind may have gone.
      await Promise.allSettled(
        this.search.step(right, unknown).map(each => round.review(each)),
      );
    }

    // One namespace speaks for all with the same roles, except that a read from the cache is checked in each.
    const isRead = isServedFromCache(right);
    const verdicts = new Map<string, boolean | undefined>();
    const candidates = [...bound.keys()].filter(among.has);
    for (const [roles, alike] of Map.groupBy(candidates, n => bound.get(n)!)) {
      if (alike.length === 1 || (isRead && !rbacAlone)) continue;
      const verdict = await round.byRules({ ...right, namespace: alike[0] });
      if (!(isRead && verdict)) verdicts.set(roles, verdict);
    }
    for (const name of this.reached.keys())
      if (!bound.has(name) && among.has(name)) candidates.push(name);
    return filterByReview(
      candidates,
      async name => verdicts.get(bound.get(name) ?? '') ?? decide(name),
    );
  }

  private note(right: Right, allowed: boolean): void {
    if (!allowed) {
      this.granted.delete(keyOfRight(right));
      return;
    }
    this.granted.set(keyOfRight(right), true);
    if (right.namespace) this.reached.set(right.namespace, true);
  }
}
