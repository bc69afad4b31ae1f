import type { Paas } from '@berth/manifests';
import type {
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
}

export interface StoredRequest extends Proposal, ProjectRequestSummary {
  /** Empty if the policy approves it. */
  waitsBecause: string[];
  history: ProjectRequestEvent[];
  yaml?: string;
  delay?: string;
}

/** A project has one open request at most. */
export function isOpen({ state }: StoredRequest): boolean {
  return state === 'pending' || state === 'approved';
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
