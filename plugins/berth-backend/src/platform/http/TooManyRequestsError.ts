import { CustomErrorBase } from '@backstage/errors';

/** The caller is at one of their limits, which the message names. */
export class TooManyRequestsError extends CustomErrorBase {
  override readonly name = 'TooManyRequestsError';
  readonly statusCode = 429;
}
