/** One field that the API server objects to. */
export interface FieldCause {
  /** A path such as `spec.ports[0].port`. */
  field?: string;
  reason?: string;
  message: string;
}

/** The body of an API server's refusal. */
export interface Status {
  code?: number;
  reason?: string;
  message?: string;
  details?: { name?: string; causes?: FieldCause[] };
}

/** Any failed call to a cluster. */
export class KubeError extends Error {
  override readonly name: string = 'KubeError';
}

/** The API server answered, and refused. The message is the server's own. */
export class ApiError extends KubeError {
  override readonly name = 'ApiError';
  readonly statusCode: number;
  /** The server's word for it, such as `NotFound`, `Invalid` or `AlreadyExists`. */
  readonly reason: string;
  readonly causes: FieldCause[];
  /** The object that the refusal is about, if the server names one. */
  readonly objectName?: string;

  constructor(status: Status & { code: number }) {
    super(status.message || `The API server answered ${status.code}`);
    this.statusCode = status.code;
    this.reason = status.reason ?? '';
    this.causes = status.details?.causes ?? [];
    this.objectName = status.details?.name;
  }
}

/** No usable answer came. A write may or may not have happened. */
export class ConnectionError extends KubeError {
  override readonly name: string = 'ConnectionError';
}

/** The deadline passed. A write may or may not have happened. */
export class TimeoutError extends ConnectionError {
  override readonly name = 'TimeoutError';
}

/** Discovery says that the cluster has no such kind. */
export class NotServedError extends KubeError {
  override readonly name = 'NotServedError';
}

export function hasStatus(
  error: unknown,
  ...codes: number[]
): error is ApiError {
  return error instanceof ApiError && codes.includes(error.statusCode);
}
