import type { ObjectChange } from './Staging';

/** Berth cannot tell how to make a change in Git. The reply holds the change, for a person to make. */
export class HandoverError extends Error {
  override readonly name = 'HandoverError';
  readonly statusCode = 422;

  constructor(
    readonly reason: string,
    readonly handover: ObjectChange[] = [],
  ) {
    super(
      `${reason}. Berth opened no pull request; make the change in Git yourself`,
    );
  }
}
