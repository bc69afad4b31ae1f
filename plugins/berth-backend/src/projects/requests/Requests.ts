import { randomUUID } from 'node:crypto';
import type { AuditorService } from '@backstage/backend-plugin-api';
import { ConflictError } from '@backstage/errors';
import { messageOf } from '@berth/kube';
import type { ProjectRequestInput } from '@berth/plugin-berth-common';
import { refuseIfAny } from '../../admission/InvalidResourceError';
import { audited } from '../../audited';
import type { Cluster } from '../../clusters';
import { insist, type Visitor } from '../Visitor';
import { roleAllows, stateAllows, type Step } from './abilitiesOf';
import { applyRequest, type Outcome } from './applyRequest';
import type { Notifier } from './Notifier';
import { propose } from './propose';
import type { RequestStore } from './RequestStore';
import { withEvent, type StoredRequest } from './StoredRequest';
import { waitsBecause } from './waitsBecause';

const MAX_OPEN_PER_USER = 50;
const MAX_REVISIONS = 100;

/** The life of a request. Each step is one conditional write, so of two at once only one counts. */
export class Requests {
  constructor(
    private readonly store: RequestStore,
    private readonly notifier: Notifier,
    private readonly auditor: AuditorService,
  ) {}

  /** Sends a new request, or `earlier` again with other content. */
  async send(
    visitor: Visitor,
    input: ProjectRequestInput,
    earlier?: StoredRequest,
  ): Promise<StoredRequest> {
    const { store } = this;
    if (earlier) checkStep('resend', earlier, visitor);
    const { proposal, findings, confirm } = await propose(visitor, input);
    const typed = (input.confirm ?? []).map(name => name.trim());
    refuseIfAny([
      ...findings,
      ...confirm
        .filter(name => !typed.includes(name))
        .map(name => ({
          field: 'confirm',
          message: `${name} would be deleted with all that it holds; confirm that with its name`,
        })),
    ]);
    const requester = visitor.user!;
    await this.checkLimits(requester, earlier);

    const content = {
      ...proposal,
      requester,
      cluster: visitor.cluster.name,
      waitsBecause: await waitsBecause(proposal, visitor, store),
    };
    const next = (id: string, last?: StoredRequest): StoredRequest =>
      withEvent(
        {
          ...content,
          id,
          revision: (last?.revision ?? 0) + 1,
          history: last?.history ?? [],
        },
        {
          state: 'pending',
          by: requester,
          reason: input.note?.trim() || undefined,
        },
      );
    let request = next(randomUUID());
    if (earlier)
      request = await store.update(earlier.id, last => {
        checkStep('resend', last, visitor, earlier.revision);
        return next(last.id, last);
      });
    else await store.add(request);

    if (request.waitsBecause.length === 0)
      request = await this.askPolicyAgain(request, visitor);
    if (request.state === 'approved')
      return this.apply(request, visitor.cluster);
    this.notifier.announce(request, visitor.settings.approvers);
    return request;
  }

  /** `revision` is the one that the approver read. */
  async decide(
    visitor: Visitor,
    { id }: StoredRequest,
    decision: {
      state: 'approved' | 'declined';
      revision: number;
      reason?: string;
    },
  ): Promise<StoredRequest> {
    const { state, revision } = decision;
    const reason = decision.reason?.trim() || undefined;
    const request = await this.store.update(id, last => {
      checkStep('decide', last, visitor, revision);
      if (state === 'declined' && !reason)
        refuseIfAny([
          { field: 'reason', message: 'is required; tell the requester why' },
        ]);
      return withEvent(last, { state, reason, by: visitor.user });
    });
    if (state === 'approved') return this.apply(request, visitor.cluster);
    this.notifier.announce(request, []);
    return request;
  }

  withdraw(visitor: Visitor, { id }: StoredRequest): Promise<StoredRequest> {
    return this.store.update(id, last => {
      checkStep('withdraw', last, visitor);
      return withEvent(last, { state: 'withdrawn', by: visitor.user });
    });
  }

  /** Finishes what a crash or an outage left between approval and write. */
  async resume(cluster: Cluster): Promise<void> {
    for (const request of await this.store.approved(cluster.name))
      await this.apply(request, cluster);
  }

  /** Only now can a request that is sent at the same moment see this one. */
  private async askPolicyAgain(
    request: StoredRequest,
    visitor: Visitor,
  ): Promise<StoredRequest> {
    const reasons = await waitsBecause(request, visitor, this.store).catch(
      error => [`The policy could not be asked: ${messageOf(error)}`],
    );
    return this.store.update(request.id, last => {
      if (!isAt(last, request)) return undefined;
      return reasons.length > 0
        ? { ...last, waitsBecause: reasons }
        : withEvent(last, { state: 'approved' });
    });
  }

  private async apply(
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
        () => applyRequest(request, cluster),
        ({ state }) => ({ outcome: state }),
      );
    } catch (error) {
      return this.store.update(id, last =>
        isAt(last, request) ? { ...last, delay: messageOf(error) } : undefined,
      );
    }
    const { state, reason, ...results } = outcome;
    let isFirst = false;
    const finished = await this.store.update(id, last => {
      isFirst = isAt(last, request);
      return isFirst
        ? withEvent(
            { ...last, ...results, delay: undefined },
            { state, reason },
          )
        : undefined;
    });
    if (isFirst) this.notifier.announce(finished, []);
    return finished;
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
      (await this.store.countOpenBy(requester)) >= MAX_OPEN_PER_USER
    )
      throw new ConflictError(
        `You have ${MAX_OPEN_PER_USER} open requests, which is the most; withdraw one`,
      );
  }
}

function isAt(request: StoredRequest, { state, revision }: StoredRequest) {
  return request.state === state && request.revision === revision;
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
