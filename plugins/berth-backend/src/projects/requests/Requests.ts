import { randomUUID } from 'node:crypto';
import { ConflictError } from '@backstage/errors';
import { messageOf } from '@berth/kube';
import { describeFindings, PAAS, type Finding } from '@berth/manifests';
import type { ProjectRequestInput } from '@berth/plugin-berth-common';
import { insist } from '../../platform/access/abilities';
import {
  InvalidResourceError,
  refuseField,
} from '../../platform/admission/InvalidResourceError';
import type { Cluster } from '../../platform/clusters';
import type { ProjectSettings } from '../routes/settings';
import type { Visitor } from '../routes/Visitor';
import { roleAllows, stateAllows, type Step } from './abilitiesOf';
import type { Asker } from './Approval';
import { explain, explanationOf } from './explain';
import type { Notifier } from './Notifier';
import { propose } from './propose';
import type { RequestDesk } from './RequestDesk';
import {
  AWAY,
  forEachCluster,
  siblingsOf,
  type RequestPart,
} from './severalClusters';
import {
  blockedBy,
  isAt,
  withEvent,
  type StoredRequest,
} from './StoredRequest';

const MAX_OPEN_PER_USER = 50;
const MAX_REVISIONS = 100;

interface Decision {
  state: 'approved' | 'declined';
  /** The one that the approver read. */
  revision: number;
  reason?: string;
}

/** The life of a request. Each step is one conditional write, so of two at once only one counts. */
export class Requests {
  constructor(
    private readonly desk: RequestDesk,
    private readonly notifier: Notifier,
  ) {}

  /** Sends a new request, or `earlier` again with other content. */
  async send(
    visitor: Visitor,
    input: ProjectRequestInput,
    earlier?: StoredRequest,
  ): Promise<StoredRequest> {
    if (earlier) checkStep('resend', earlier, visitor);
    if (earlier && input.alsoOn?.length)
      refuseField(
        'alsoOn',
        'is for a new request; this one is resent for its own cluster',
      );
    // None is stored unless all can be.
    const drafts = await forEachCluster(
      this.desk,
      visitor,
      input,
      async part => ({
        ...part,
        id: earlier?.id ?? randomUUID(),
        content: await this.draft(part, earlier),
      }),
    );
    const { store } = this.desk;
    const sent = [];
    for (const { id, content, visitor: there } of drafts) {
      const others = drafts.flatMap(other =>
        other.id === id ? [] : { id: other.id, cluster: other.content.cluster },
      );
      const next = (last?: StoredRequest): StoredRequest =>
        withEvent(
          {
            ...content,
            id,
            revision: (last?.revision ?? 0) + 1,
            history: last?.history ?? [],
            sentWith: others.length > 0 ? others : undefined,
          },
          {
            state: 'pending',
            by: content.requester,
            reason: input.note?.trim() || undefined,
          },
        );
      let request = next();
      if (earlier)
        request = await store.update(id, last => {
          checkStep('resend', last, visitor, earlier.revision);
          return next(last);
        });
      else await store.add(request);
      sent.push({ request, there });
    }
    const [own] = await Promise.all(
      sent.map(({ request, there }) => this.start(request, there)),
    );
    return own;
  }

  /** Asks the policy about the requests that were sent while the cluster was away. */
  async catchUp(cluster: Cluster, settings: ProjectSettings): Promise<void> {
    if (!cluster.cache.informer(PAAS).status().inSync) return;
    for (const {
      unjudgedFor: groups,
      ...request
    } of await this.desk.store.inState('pending', cluster.name)) {
      if (!groups) continue;
      const explanation = await explain(request, cluster);
      // With no reason to wait, a request at the same moment counts this one as granted.
      const known = await this.desk.store.update(request.id, last =>
        isAt(last, request) && last.unjudgedFor
          ? {
              ...last,
              ...explanation,
              waitsBecause: [],
              unjudgedFor: undefined,
              delay: undefined,
            }
          : undefined,
      );
      if (isAt(known, request))
        await this.start(known, {
          cluster,
          settings,
          groups,
          user: request.requester,
        });
    }
  }

  private async draft(part: RequestPart, earlier?: StoredRequest) {
    const { visitor, input, isAway } = part;
    const { approval, delivery, store } = this.desk;
    const { cluster } = visitor;
    const requester = visitor.user!;
    const { proposal, findings, confirm } = await propose(part, store);
    const typed = (input.confirm ?? []).map(name => name.trim());
    refuseRequest([
      ...findings,
      ...confirm
        .filter(name => !typed.includes(name))
        .map(name => ({
          field: 'confirm',
          message: `${name} would be deleted with all that it holds; confirm that with its name`,
        })),
    ]);
    if (!isAway) await delivery.follow(cluster, proposal.project);
    const open = await store.openFor(cluster.name, proposal.project);
    if (open && open.id !== earlier?.id)
      throw new ConflictError(blockedBy(open));
    await this.checkLimits(requester, earlier);
    return {
      ...proposal,
      requester,
      cluster: cluster.name,
      waitsBecause: isAway
        ? [AWAY]
        : await approval.waitsBecause(proposal, visitor),
      ...(isAway && { unjudgedFor: visitor.groups, delay: AWAY }),
    };
  }

  private async start(
    sent: StoredRequest,
    asker: Asker,
  ): Promise<StoredRequest> {
    const request =
      sent.waitsBecause.length === 0
        ? await this.askPolicyAgain(sent, asker)
        : sent;
    if (request.state === 'approved')
      return this.desk.delivery.apply(request, asker.cluster);
    this.notifier.announce(request, asker.settings.approvers);
    return request;
  }

  /** Takes the same decision on the requests that were sent with it, where the approvers are the same. */
  async decideAll(
    visitor: Visitor,
    read: StoredRequest,
    decision: Decision,
  ): Promise<StoredRequest> {
    const decided = await this.decide(visitor, read, decision);
    const approversOf = ({ settings }: Visitor) =>
      `${settings.approvers.toSorted()}`;
    for (const { visitor: there, request } of await siblingsOf(
      this.desk,
      visitor,
      read,
    )) {
      // One that was resent is no longer what the approver read.
      const isAlike =
        request.state === 'pending' &&
        request.revision === 1 &&
        approversOf(there) === approversOf(visitor);
      if (isAlike && roleAllows('decide', request, there).allowed)
        await this.decide(there, request, { ...decision, revision: 1 }).catch(
          error => {
            if (!(error instanceof ConflictError)) throw error;
          },
        );
    }
    return decided;
  }

  private async decide(
    visitor: Visitor,
    read: StoredRequest,
    decision: Decision,
  ): Promise<StoredRequest> {
    const { state, revision } = decision;
    const reason = decision.reason?.trim() || undefined;
    const explanation = await explanationOf(read, visitor.cluster);
    const request = await this.desk.store.update(read.id, last => {
      checkStep('decide', last, visitor, revision);
      if (state === 'declined' && !reason)
        refuseField('reason', 'is required; tell the requester why');
      return withEvent(
        { ...last, ...(isAt(last, read) && explanation), delay: undefined },
        { state, reason, by: visitor.user },
      );
    });
    if (state === 'approved')
      return this.desk.delivery.apply(request, visitor.cluster);
    this.notifier.announce(request, []);
    return request;
  }

  async withdraw(
    visitor: Visitor,
    request: StoredRequest,
  ): Promise<StoredRequest> {
    const { id, project, state, pullRequestId } = request;
    const { delivery } = this.desk;
    // What the cluster has already cannot be withdrawn.
    if (state === 'commit') await delivery.follow(visitor.cluster, project);
    if (state === 'commit' && pullRequestId) {
      checkStep('withdraw', request, visitor);
      const ended = await delivery.pullRequests.close(
        visitor.cluster,
        pullRequestId,
      );
      if (ended && ended !== 'closed')
        throw new ConflictError(
          'Its pull request has been merged; wait for the sync, and then request the change back',
        );
    }
    return this.desk.store.update(id, last => {
      checkStep('withdraw', last, visitor);
      return withEvent(
        { ...last, yaml: undefined, delay: undefined },
        { state: 'withdrawn', by: visitor.user },
      );
    });
  }

  /** Only now can a request that is sent at the same moment see this one. */
  private async askPolicyAgain(
    request: StoredRequest,
    asker: Asker,
  ): Promise<StoredRequest> {
    const reasons = await this.desk.approval
      .waitsBecause({ changes: [], warnings: [], ...request }, asker)
      .catch(error => [`The policy could not be asked: ${messageOf(error)}`]);
    return this.desk.store.update(request.id, last => {
      if (!isAt(last, request)) return undefined;
      return reasons.length > 0
        ? { ...last, waitsBecause: reasons }
        : withEvent(last, { state: 'approved' });
    });
  }

  private async checkLimits(
    requester: string,
    earlier?: StoredRequest,
  ): Promise<void> {
    if (earlier && earlier.revision >= MAX_REVISIONS)
      throw new ConflictError(
        `The request was sent ${MAX_REVISIONS} times, which is the most; send a new one`,
      );
    if (
      earlier?.state !== 'pending' &&
      (await this.desk.store.countOpenBy(requester)) >= MAX_OPEN_PER_USER
    )
      throw new ConflictError(
        `You have ${MAX_OPEN_PER_USER} open requests, which is the most; withdraw one`,
      );
  }
}

/** A finding about a new key is a whole sentence, and its field is no path of the Paas. */
function refuseRequest(findings: Finding[]): void {
  if (findings.length === 0) return;
  const worded = findings.map(({ field, message }) => ({
    field: field.startsWith('secrets') ? '' : field,
    message,
  }));
  throw new InvalidResourceError(findings, describeFindings(worded));
}

function checkStep(
  step: Step,
  request: StoredRequest,
  visitor: Visitor,
  revision = request.revision,
): void {
  insist(roleAllows(step, request, visitor));
  const { allowed, reason } = stateAllows(step, request);
  if (!allowed) throw new ConflictError(reason);
  if (revision !== request.revision)
    throw new ConflictError(
      'The request was edited after you read it; read it again',
    );
}
