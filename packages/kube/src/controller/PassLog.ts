import { describeChanges, isProblem, isWrite } from '../apply/changeSet';
import { NotSyncedError } from '../cache/Informer';
import { hasStatus } from '../client/errors';
import { messageOf, type Logger } from '../Logger';
import { canonicalJson } from '../objects/canonicalJson';
import type { Brakes, Outcome } from './ControllerDefinition';

/** Tells what a controller's passes did or, in `observe` mode, would do. */
export class PassLog {
  /** In `observe` mode: by key, what would be done to each resource that is not as wanted. */
  readonly plans = new Map<string, Outcome>();

  constructor(
    private readonly subject: string,
    private readonly options: Brakes & { logger: Logger },
  ) {}

  passed(key: string, outcome: Outcome): void {
    if (this.options.mode === 'observe') {
      this.planned(key, outcome);
      return;
    }
    const writes = outcome.changes.filter(isWrite);
    if (writes.length > 0)
      this.options.logger.info(
        `${this.subject} ${key}: ${describeChanges(writes)}`,
      );
  }

  failed(key: string, error: unknown): void {
    // A cache logs its own trouble, and a lost race is mended by the retry.
    if (error instanceof NotSyncedError || hasStatus(error, 404, 409)) return;
    this.options.logger.warn(`${this.subject} ${key}: ${messageOf(error)}`);
  }

  private planned(key: string, outcome: Outcome): void {
    const plan = {
      ...outcome,
      changes: outcome.changes.filter(
        change => isWrite(change) || isProblem(change),
      ),
    };
    if (plan.changes.length === 0 && !plan.failure) {
      this.plans.delete(key);
    } else if (canonicalJson(plan) !== canonicalJson(this.plans.get(key))) {
      this.plans.set(key, plan);
      // A plan is there to be read in full, so none of it is cut off.
      const summary =
        plan.changes.map(change => describeChanges([change])).join('; ') ||
        plan.failure?.message;
      this.options.logger.info(
        `${this.subject} ${key}, observed only: ${summary}`,
      );
    }
  }
}
