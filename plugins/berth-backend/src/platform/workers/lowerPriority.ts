import type { ChildProcess } from 'node:child_process';
import { constants, getPriority, setPriority } from 'node:os';

/** So that on a busy machine a tenant's work gives way to the backend, which answers everyone. */
export function lowerPriority({ pid }: ChildProcess): void {
  // A process that could not be started has no id, and reports that itself.
  if (pid)
    setPriority(
      pid,
      Math.min(getPriority() + 5, constants.priority.PRIORITY_LOW),
    );
}
