import type { LoggerService } from '@backstage/backend-plugin-api';
import { messageOf, type KubeObject } from '@berth/kube';
import { isSame } from '@berth/manifests';
import type { Cluster, Clusters } from '../../platform/clusters';
import { differences, valueAt } from '../../platform/editing/differences';
import { refOfChange, type ObjectChange } from '../../platform/editing/Staging';
import type { Syncs } from '../../platform/editing/Syncs';
import { isWithin } from '../files/carry';
import type { PullRequests } from './PullRequests';
import type { PullHead, StoredPull } from './StoredPull';

/** Between two clocks, and between a change and its place in the forge's list. */
const SLACK_MS = { clocks: 10 * 60_000, list: 60_000 };
/** A merged one that has not arrived by then is looked at only when someone opens it. */
const AWAITED_MS = 24 * 3_600_000;

/** Follows pull requests to their end. A repository costs one call each time, however many are open. */
export class Follower {
  /** By repository: why it could not be asked. */
  readonly delays = new Map<string, string>();
  /** By repository: the latest change that the forge has told of, by its clock. */
  private readonly heardUntil = new Map<string, number>();

  constructor(
    private readonly pulls: PullRequests,
    private readonly services: {
      clusters: Clusters;
      logger: LoggerService;
      syncs: Syncs;
    },
  ) {}

  async look(): Promise<void> {
    const { store } = this.pulls;
    const unmerged = await store.list({ states: ['opening', 'open'] });
    await Promise.all(
      [...Map.groupBy(unmerged, ({ repository }) => repository)].map(
        ([url, heads]) =>
          this.ask(url, heads).then(
            () => this.delays.delete(url),
            error => {
              if (!this.delays.has(url))
                this.services.logger.warn(
                  `Cannot follow the pull requests of ${url}: ${messageOf(error)}`,
                );
              this.delays.set(url, messageOf(error));
            },
          ),
      ),
    );
    for (const head of await store.list({ states: ['merged'] })) {
      const isAwaited = Date.parse(head.updatedAt) > Date.now() - AWAITED_MS;
      const pull = isAwaited && (await store.find(head.cluster, head.id));
      if (pull) await this.settle(pull);
    }
  }

  /** Marks a merged one as synced if the cluster has it. A cluster that does not answer has not. */
  async settle(pull: StoredPull): Promise<StoredPull> {
    const cluster = this.services.clusters.all.find(
      ({ name }) => name === pull.cluster,
    );
    if (pull.state !== 'merged' || !cluster || cluster.own.outage) return pull;
    for (const change of pull.steps.flatMap(({ changes }) => changes))
      if (
        !(await this.hasArrived(cluster, change, pull.commit).catch(
          () => false,
        ))
      )
        return pull;
    return (
      (await this.pulls.change(pull, now =>
        this.pulls.store.save({ ...now, state: 'synced' }),
      )) ?? pull
    );
  }

  private async ask(url: string, heads: PullHead[]): Promise<void> {
    const { pulls } = this;
    const { opening = [], open = [] } = Object.groupBy(
      heads,
      ({ state }) => state,
    );
    const earliest =
      Math.min(...heads.map(({ createdAt }) => Date.parse(createdAt))) -
      SLACK_MS.clocks;
    const heard = this.heardUntil.get(url) ?? 0;
    const since = Math.max(earliest, heard - SLACK_MS.list);
    let latest = heard;
    for await (const page of open.length > 0
      ? pulls.repositories.forgeOf(url).recent()
      : []) {
      for (const found of page) {
        latest = Math.max(latest, Date.parse(found.updatedAt));
        const ended =
          found.state !== 'open' &&
          open.find(({ number }) => number === found.number);
        if (ended) await pulls.change(ended, pull => pulls.record(pull, found));
      }
      // Once it has been heard to the end, a first page with nothing new is all there is.
      const isQuiet =
        latest === heard &&
        page.every(({ number }) => !open.some(each => each.number === number));
      if (
        isQuiet ||
        page.some(({ updatedAt }) => Date.parse(updatedAt) < since)
      )
        break;
    }
    this.heardUntil.set(url, latest);
    for (const head of opening)
      await pulls.change(head, pull => pulls.refresh(pull));
  }

  private async hasArrived(
    cluster: Cluster,
    change: ObjectChange,
    commit?: string,
  ): Promise<boolean> {
    const { before, after } = change;
    const { name, namespace, ...kind } = refOfChange(change);
    const { items } = await cluster.client.list(kind, {
      namespace,
      fieldSelector: `metadata.name=${name}`,
    });
    const live: KubeObject | undefined = items.find(
      ({ metadata }) => !metadata.deletionTimestamp,
    );
    if (!live || !before || !after) return Boolean(live) === Boolean(after);
    const isThere = differences(before, after).every(({ path, ...was }) =>
      was.after === undefined
        ? !isSame(valueAt(live, path), was.before)
        : isWithin(was.after, valueAt(live, path)),
    );
    if (isThere) return true;
    // A reviewer may have changed the pull request.
    const sync = await this.services.syncs.of(cluster, live);
    return (
      sync?.state === 'synced' &&
      Boolean(commit && sync.revision?.includes(commit))
    );
  }
}
