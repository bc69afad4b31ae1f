import type { AuditorService } from '@backstage/backend-plugin-api';
import { messageOf } from '@berth/kube';
import { PAAS } from '@berth/manifests';
import { audited } from '../../platform/http/audited';
import type { Cluster } from '../../platform/clusters';
import type { ApprovedPullRequests } from '../../platform/clusters/contributions';
import { applyRequest, type Outcome } from './applyRequest';
import { followCommit } from './followCommit';
import type { Notifier } from './Notifier';
import { isLifted, liftProtection, restoreProtection } from './protection';
import type { RequestStore } from './RequestStore';
import { isAt, withEvent, type StoredRequest } from './StoredRequest';

const BEHIND_ANOTHER =
  'An earlier request for the project still waits for its commit, which this one would undo';

/** Takes approved requests to their end: by a write to the cluster, or by waiting for Git. */
export class Delivery {
  constructor(
    private readonly store: RequestStore,
    private readonly notifier: Notifier,
    private readonly auditor: AuditorService,
    readonly pullRequests: ApprovedPullRequests,
  ) {}

  async apply(
    request: StoredRequest,
    cluster: Cluster,
  ): Promise<StoredRequest> {
    const { id, revision, project, action, requester, history } = request;
    const meta = {
      actionType: action,
      clusterName: cluster.name,
      project,
      requestId: id,
      revision,
      requester,
      approver: history.at(-1)?.by ?? 'policy',
    };
    let outcome: Outcome;
    try {
      outcome = await audited(
        this.auditor,
        { eventId: 'project-write', severityLevel: 'high', meta },
        async (): Promise<Outcome> => {
          if (cluster.own.outage) throw cluster.own.outage;
          const waiting = await this.follow(cluster, project);
          return waiting.some(other => other.id !== id)
            ? { state: 'conflict', reason: BEHIND_ANOTHER }
            : applyRequest(request, cluster, this.whileDue(request));
        },
        ({ state }) => ({ outcome: state }),
      );
    } catch (error) {
      return this.store.update(id, last =>
        isAt(last, request) ? { ...last, delay: messageOf(error) } : undefined,
      );
    }
    return this.record(request, outcome);
  }

  /** Finishes what a crash or an outage left, and what Git has delivered. */
  async resume(cluster: Cluster): Promise<void> {
    for (const request of await this.store.inState('approved', cluster.name))
      await this.apply(request, cluster);
    const paases = cluster.cache.informer(PAAS);
    if (!paases.status().inSync) return;
    await this.follow(cluster);
    for (const { metadata } of paases.list().filter(isLifted)) {
      const open = await this.store.openFor(cluster.name, metadata.name);
      if (
        open?.state !== 'approved' &&
        !(open && !open.after && open.pullRequestId)
      )
        await restoreProtection(metadata.name, cluster.client);
    }
  }

  /** Lets a page show at once what Git has delivered. A page opens without that, too. */
  async refresh(cluster: Cluster, project: string): Promise<void> {
    if (cluster.cache.informer(PAAS).status().inSync)
      await this.follow(cluster, project).catch(() => {});
  }

  /** Brings the requests that wait for Git up to date, and returns those that still do. */
  async follow(cluster: Cluster, project?: string): Promise<StoredRequest[]> {
    const { name, cache, client } = cluster;
    const requests = await this.store.inState('commit', name, project);
    const waiting: StoredRequest[] = [];
    for (const [at, request] of requests.entries()) {
      const isSibling = (other: StoredRequest) =>
        other.project === request.project;
      const facts = { cache, later: requests.slice(at + 1).filter(isSibling) };
      const delay = waiting.some(isSibling) ? BEHIND_ANOTHER : undefined;
      const cached = await cache.find(PAAS, request.project);
      const { state, yaml } = await followCommit(request, cached, facts);
      let now = request;
      if (state !== 'commit' || yaml !== now.yaml || delay !== now.delay) {
        // This replica's cache may be older than the state that was approved.
        const live = await client.find({
          ...PAAS,
          name: request.project,
        });
        const outcome = await followCommit(request, live, facts);
        now = await this.record(request, outcome, delay);
      }
      if (now.state === 'commit' && now.pullRequestId)
        now = await this.followPull(now, cluster);
      if (now.state === 'commit') waiting.push(now);
    }
    return waiting;
  }

  /** Opens no pull request for a request that has moved on. */
  private whileDue(request: StoredRequest): ApprovedPullRequests {
    const open: ApprovedPullRequests['open'] = (cluster, order) =>
      this.pullRequests.open(cluster, {
        ...order,
        isDue: async () =>
          isAt((await this.store.find(cluster.name, request.id))!, request),
      });
    return { ...this.pullRequests, open };
  }

  private async followPull(
    request: StoredRequest,
    cluster: Cluster,
  ): Promise<StoredRequest> {
    const { state } =
      (await this.pullRequests.find(cluster, request.pullRequestId!)) ?? {};
    if (state === 'closed')
      return this.record(request, {
        state: 'withdrawn',
        reason: 'Its pull request was closed',
      });
    const paas = await cluster.cache.find(PAAS, request.project);
    if (
      state === 'merged' &&
      !request.after &&
      paas &&
      paas.metadata.uid === request.projectUid
    )
      await liftProtection(paas, cluster.client);
    return request;
  }

  /** Of several replicas with an outcome, the first counts. */
  private async record(
    request: StoredRequest,
    { state, reason, ...results }: Outcome,
    delay?: string,
  ): Promise<StoredRequest> {
    let isNews = false;
    const recorded = await this.store.update(request.id, last => {
      isNews = isAt(last, request) && state !== last.state;
      if (!isAt(last, request)) return undefined;
      if (!isNews) return { ...last, ...results, delay };
      const yaml = state === 'applied' ? last.yaml : undefined;
      return withEvent(
        { ...last, yaml, ...results, delay: undefined },
        { state, reason },
      );
    });
    if (isNews) this.notifier.announce(recorded, []);
    return recorded;
  }
}
