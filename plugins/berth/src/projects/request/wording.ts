import type { HealthReport } from '@berth/health';
import type {
  ProjectRequest,
  ProjectRequestState,
  ProjectRequestSummary,
} from '@berth/plugin-berth-common';

export const STATES: Record<ProjectRequestState, HealthReport> = {
  pending: { level: 'waiting', text: 'Waits for an approver' },
  approved: { level: 'waiting', text: 'Approved, and being applied' },
  applied: { level: 'ok', text: 'Applied' },
  commit: { level: 'warning', text: 'Approved: commit it to Git' },
  declined: { level: 'broken', text: 'Declined' },
  withdrawn: { level: 'warning', text: 'Withdrawn' },
  conflict: { level: 'broken', text: 'Conflict' },
  failed: { level: 'broken', text: 'Failed' },
};

export function titleOf({ action, project }: ProjectRequestSummary): string {
  return `${{ create: 'Create', change: 'Change', delete: 'Delete' }[action]} ${project}`;
}

/** What the requester wrote when they last sent it. */
export function noteOf(request?: ProjectRequest): string {
  return (
    request?.history.findLast(({ state }) => state === 'pending')?.reason ?? ''
  );
}

export function personOf(entityRef: string): string {
  return entityRef.replace(/^user:(default\/)?/, '');
}
