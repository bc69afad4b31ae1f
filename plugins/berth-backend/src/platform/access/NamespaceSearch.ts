import { keyOfRight, type Right } from './Right';

const PER_STEP = 6;
const STEP_MS = 1_000;

/**
 * Goes through the namespaces a few at a time, for one user. A right that comes
 * from outside RBAC has no binding, so it can be found only by asking.
 */
export class NamespaceSearch {
  /** For each right, the namespaces that are left of its lap. The rights take turns. */
  private readonly laps = new Map<string, { right: Right; left: string[] }>();
  private steppedAt = -Infinity;

  /** What to ask now, which may be about a right of an earlier call. */
  step(wanted: Right, namespaces: () => string[]): Right[] {
    if (!this.laps.has(keyOfRight(wanted)))
      this.laps.set(keyOfRight(wanted), { right: wanted, left: namespaces() });
    if (performance.now() - this.steppedAt < STEP_MS) return [];

    const questions: Right[] = [];
    for (const [key, { right, left }] of [...this.laps]) {
      if (questions.length === PER_STEP) break;
      for (const namespace of left.splice(questions.length - PER_STEP))
        questions.push({ ...right, namespace });
      this.laps.delete(key);
      if (left.length > 0) this.laps.set(key, { right, left });
    }
    if (questions.length > 0) this.steppedAt = performance.now();
    return questions;
  }
}
