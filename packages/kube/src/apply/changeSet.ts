import { describeRef } from '../objects/identity';
import type { ObjectRef } from '../objects/types';

/** What happened to one object, or would happen in a plan. */
export interface Change {
  ref: ObjectRef;
  /**
   * - `ignored`: left alone, as the owner asked.
   * - `conflict`: the name belongs to someone else, and nothing was written.
   * - `skipped`: not tried, because its namespace, or a quota or policy in it, is not the owner's to rely on.
   */
  action:
    | 'created'
    | 'configured'
    | 'unchanged'
    | 'deleted'
    | 'ignored'
    | 'conflict'
    | 'failed'
    | 'skipped';
  /** For `configured`: the paths whose values differed. Never the values. */
  fields?: string[];
  /** For `configured`: someone else had changed what was applied. */
  isRepair?: boolean;
  /** For `conflict`, `failed` and `skipped`: why. */
  message?: string;
}

export type ChangeSet = Change[];

export function isProblem({ action }: Change): boolean {
  return action === 'conflict' || action === 'failed' || action === 'skipped';
}

export function isWrite({ action }: Change): boolean {
  return (
    action === 'created' || action === 'configured' || action === 'deleted'
  );
}

const LISTED = 10;

/** One line for a log, an event or a condition. */
export function describeChanges(changes: ChangeSet): string {
  const lines = changes
    .slice(0, LISTED)
    .map(({ ref, action, fields, message }) => {
      if (message) return `${describeRef(ref)}: ${message}`;
      return `${describeRef(ref)} ${action}${fields?.length ? ` (${fields.slice(0, LISTED).join(', ')})` : ''}`;
    });
  if (changes.length > LISTED)
    lines.push(`and ${changes.length - LISTED} more`);
  return lines.join('; ');
}
