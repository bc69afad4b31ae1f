import type { LoggerService } from '@backstage/backend-plugin-api';
import { messageOf } from '@berth/kube';
import { ownerOf, PAAS, sameName, type Paas } from '@berth/manifests';
import type {
  ApprovalPolicy,
  ApprovalQuestion,
} from '../../platform/extensions/approvalPolicy';
import type { Cluster } from '../../platform/clusters';
import { readPaasConfig } from '../rules/readPaasConfig';
import { within } from '../../platform/caching/within';
import { editablePaas } from '../routes/editablePaas';
import type { Visitor } from '../routes/Visitor';
import { reasonsToWait } from './policy';
import type { RequestStore } from './RequestStore';
import type { Explanation, Proposal } from './StoredRequest';

/** Longer than the cache can lag and still count as in sync. */
const RECENT_MS = 2 * 60_000;
const CUSTOM_POLICY_MS = 10_000;

export type Asker = Pick<Visitor, 'cluster' | 'user' | 'groups' | 'settings'>;

/** Asks Berth's policy, and then the one that a module has set. */
export class Approval {
  constructor(
    private readonly store: RequestStore,
    private readonly logger: LoggerService,
    private readonly custom?: ApprovalPolicy,
  ) {}

  /** Why a person must decide. With no reason, the request is approved at once. */
  async waitsBecause(
    proposal: Proposal & Explanation,
    { cluster, user, groups, settings }: Asker,
  ): Promise<string[]> {
    const { autoApprove: policy } = settings;
    const others =
      policy || this.custom ? await this.otherProjects(proposal, cluster) : [];
    const waitsBecause = reasonsToWait(proposal, {
      policy,
      config: await readPaasConfig(cluster.cache),
      requesterGroups: groups,
      others,
    });
    if (!this.custom) return waitsBecause;
    const { action, project, owner, before, after, removes } = proposal;
    return this.ask(this.custom, {
      ...{ action, project, owner, before, after, removes, waitsBecause },
      cluster: cluster.name,
      requester: { userEntityRef: user!, groups },
      changes: proposal.changes,
      warnings: proposal.warnings,
      otherProjects: others.map(other => editablePaas.manifestOf(other)),
    });
  }

  /** Only an empty list approves, so that no slip in a module does. */
  private async ask(
    policy: ApprovalPolicy,
    question: ApprovalQuestion,
  ): Promise<string[]> {
    try {
      const reasons = await within(
        CUSTOM_POLICY_MS,
        'The policy',
        Promise.resolve(policy.reasonsToWait(structuredClone(question))),
      );
      if (Array.isArray(reasons)) return Array.from(reasons, String);
      throw new Error('reasonsToWait must return a list');
    } catch (error) {
      this.logger.warn(`The approval policy has failed: ${messageOf(error)}`);
      return ["The approval policy has failed; the backend's log says why"];
    }
  }

  /**
   * Requests that are about to be approved count as granted, so of two that are
   * stored and then judged, at least one sees the other.
   */
  private async otherProjects(
    { owner, project }: Proposal,
    { name: cluster, cache, client }: Cluster,
  ): Promise<Paas[]> {
    const since = new Date(Date.now() - RECENT_MS);
    const recent = await this.store.recentOf(cluster, owner, since);
    const cached = await cache.informer(PAAS).synced();
    const granted: Paas[] = [];
    const written = new Set<string>();
    for (const { state, after, ...request } of recent) {
      if (state === 'applied') written.add(request.project);
      const isGranted =
        state === 'approved' ||
        state === 'commit' ||
        (state === 'pending' && request.waitsBecause.length === 0);
      if (isGranted && after) granted.push(after);
    }
    // Another replica may have written what this one's cache has yet to see.
    const fresh = await Promise.all(
      [...written].map(name => client.find({ ...PAAS, name })),
    );
    return [
      ...granted,
      ...cached.list().filter(({ metadata }) => !written.has(metadata.name)),
      ...fresh.flatMap(paas => paas ?? []),
    ].filter(
      paas => paas.metadata.name !== project && sameName(ownerOf(paas), owner),
    );
  }
}
