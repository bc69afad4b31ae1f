import type { Ability, ProjectRequest } from '@berth/plugin-berth-common';
import { ALLOWED, refused } from '../../platform/access/abilities';
import type { Visitor } from '../routes/Visitor';
import type { StoredRequest } from './StoredRequest';

export type Step = keyof ProjectRequest['abilities'];

const STATES: Record<Step, StoredRequest['state'][]> = {
  decide: ['pending'],
  withdraw: ['pending', 'commit'],
  resend: ['pending', 'declined', 'withdrawn', 'conflict', 'failed'],
};
const WORDS: Record<StoredRequest['state'], string> = {
  pending: 'is waiting',
  approved: 'is approved already',
  applied: 'is applied already',
  commit: 'is approved already',
  declined: 'was declined',
  withdrawn: 'was withdrawn',
  conflict: 'ended in a conflict',
  failed: 'has failed',
};

/** Whether the request's state leaves room for the step. */
export function stateAllows(step: Step, { state }: StoredRequest): Ability {
  return STATES[step].includes(state)
    ? ALLOWED
    : refused(`The request ${WORDS[state]}`);
}

/** Whether the visitor is someone who takes the step. */
export function roleAllows(
  step: Step,
  { requester, owner, state, repairsOwner }: StoredRequest,
  { user, groups, isApprover, settings }: Visitor,
): Ability {
  const isOwn = user === requester;
  // If others could edit it, an approver could rewrite a request and then approve it.
  if (step === 'resend')
    return isOwn ? ALLOWED : refused('Only the requester edits a request');
  if (step === 'withdraw')
    // An approver cannot decline what waits for Git, and must be able to clear it away.
    return isOwn || groups.includes(owner) || (isApprover && state === 'commit')
      ? ALLOWED
      : refused('Only the requester and the owner group withdraw a request');
  if (!isApprover)
    return refused(`Only members of ${settings.approvers.join(', ')} decide`);
  // Otherwise a platform team of one could never unlock a project.
  return isOwn && !settings.selfApproval && !repairsOwner
    ? refused('Another approver must decide on your own request')
    : ALLOWED;
}

/** Whether the next step is the visitor's: to decide, or to commit what was approved. */
export function waitsFor(visitor: Visitor, request: StoredRequest): boolean {
  const { state, requester, owner } = request;
  return state === 'commit'
    ? visitor.user === requester || visitor.groups.includes(owner)
    : state === 'pending' && roleAllows('decide', request, visitor).allowed;
}
