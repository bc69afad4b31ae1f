import { differences, withDifferences, type Paas } from '@berth/manifests';
import type {
  ProjectRequest,
  ProjectRequestEvent,
  ProjectRequestSummary,
} from '@berth/plugin-berth-common';

/** What a request would do to one project. */
export interface Proposal {
  action: ProjectRequestSummary['action'];
  project: string;
  projectUid?: string;
  /** The group that answers for it, as the cluster names it. Empty if none does. */
  owner: string;
  before?: Paas;
  after?: Paas;
  /** The version of `before`. */
  basedOn?: string;
  /** The namespaces whose loss the requester confirmed. */
  removes: string[];
  /** It only replaces an owner that the catalog lacks by one that it has, and that the requester is not in. */
  repairsOwner?: boolean;
}

export type Explanation = Pick<ProjectRequest, 'changes' | 'warnings'>;

export interface StoredRequest
  extends Proposal, Partial<Explanation>, ProjectRequestSummary {
  /** Empty if the policy approves it. */
  waitsBecause: string[];
  history: ProjectRequestEvent[];
  yaml?: string;
  /** The id of the pull request that takes the place of `yaml`. */
  pullRequestId?: string;
  /** The requests for other clusters that were sent with it. */
  sentWith?: { cluster: string; id: string }[];
  /** Its cluster was away when it was sent, so the policy has yet to be asked about a requester in these groups. */
  unjudgedFor?: string[];
  delay?: string;
}

/** Why no other request for the project can be sent while this one is open. */
export function blockedBy({
  project,
  state,
}: Pick<StoredRequest, 'project' | 'state'>): string {
  return state === 'commit'
    ? `An approved request for the project ${project} is open until the cluster has its change from Git; commit it and wait for the sync, or withdraw it`
    : `A request for the project ${project} is open; it must be decided or withdrawn first`;
}

/** Whether `paas` has all that the proposal changes. No Paas has a deletion. */
export function hasChange(
  { before, after }: Pick<Proposal, 'before' | 'after'>,
  paas: Paas | undefined,
): boolean {
  if (!after || !paas) return false;
  return withDifferences(paas, differences(before, after)).missing.length === 0;
}

/** Whether no step was taken since the second was read. */
export function isAt(
  request: StoredRequest,
  { state, revision }: StoredRequest,
): boolean {
  return request.state === state && request.revision === revision;
}

/** The request after one more step. */
export function withEvent<T extends { history: ProjectRequestEvent[] }>(
  request: T,
  event: Omit<ProjectRequestEvent, 'at'>,
): T & Pick<StoredRequest, 'state' | 'updatedAt'> {
  const at = new Date().toISOString();
  return {
    ...request,
    state: event.state,
    updatedAt: at,
    history: [...request.history, { ...event, at }],
  };
}
