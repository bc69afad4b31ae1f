import type { CustomResourceMatcher } from '@backstage/plugin-kubernetes-common';
import {
  ApiError,
  ConnectionError,
  TimeoutError,
  messageOf,
} from '@berth/kube';
import type { WorkloadsProblem } from '@berth/plugin-berth-common';
import { apiVersionOf } from './objectTypes';

const ERROR_TYPES = {
  400: 'BAD_REQUEST',
  401: 'UNAUTHORIZED_ERROR',
  404: 'NOT_FOUND',
  500: 'SYSTEM_ERROR',
} as const;

const TELLING = [
  'pods',
  'deployments',
  'statefulsets',
  'daemonsets',
  'cronjobs',
  'jobs',
];

/** What was being listed. */
export interface Attempt {
  type: CustomResourceMatcher;
  namespace?: string;
  /** Whether it was with the caller's rights, not Berth's. */
  asCaller?: boolean;
}

export function problemOf(error: unknown, attempt?: Attempt): WorkloadsProblem {
  if (!(error instanceof ApiError))
    return {
      errorType: 'FETCH_ERROR',
      message:
        error instanceof ConnectionError
          ? unreachable(error)
          : messageOf(error),
    };
  const { statusCode } = error;
  const errorType =
    ERROR_TYPES[statusCode as keyof typeof ERROR_TYPES] ?? 'UNKNOWN_ERROR';
  return {
    errorType,
    statusCode,
    resourcePath: attempt && pathOf(attempt),
    message:
      statusCode === 401
        ? 'The cluster refuses the credential; it may have expired'
        : error.message,
  };
}

/** Says that some objects were held back, without saying where they are. */
export function hiddenProblem(type: CustomResourceMatcher): WorkloadsProblem {
  return {
    errorType: 'UNKNOWN_ERROR',
    statusCode: 403,
    resourcePath: pathOf({ type }),
    message: `Some ${type.plural} are hidden: you may not list them`,
  };
}

/** The same for several kinds. Its path is that of the one that says most about health. */
export function hiddenTogether(
  types: CustomResourceMatcher[],
  seesAny: boolean,
): WorkloadsProblem {
  const telling = TELLING.flatMap(name =>
    types.filter(({ plural }) => plural === name),
  );
  const kinds = [...new Set(types.map(({ plural }) => plural))].sort();
  return {
    ...hiddenProblem(telling[0] ?? types[0]),
    message: seesAny
      ? `Some ${new Intl.ListFormat('en').format(kinds)} are hidden: you may not list them`
      : 'You may not see its objects in this cluster; ask its owner for access',
  };
}

/** Leaves out which call it was, and the cluster's address. */
function unreachable(error: ConnectionError): string {
  if (error instanceof TimeoutError)
    return 'The cluster has not answered in time';
  const { code } = (error.cause ?? {}) as { code?: string };
  return `The cluster cannot be reached (${code ?? error.message})`;
}

export function pathOf({ type, namespace }: Attempt): string {
  return `/${type.group ? 'apis' : 'api'}/${apiVersionOf(type)}${namespace ? `/namespaces/${namespace}` : ''}/${type.plural}`;
}
