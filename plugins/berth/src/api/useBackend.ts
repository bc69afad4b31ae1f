import { useMemo } from 'react';
import {
  discoveryApiRef,
  fetchApiRef,
  useApi,
} from '@backstage/core-plugin-api';
import type { FieldFinding } from '@berth/plugin-berth-common';

/** The backend refused, or could not be reached. */
export class BackendError extends Error {
  constructor(
    message: string,
    readonly status?: number,
    readonly findings: FieldFinding[] = [],
    /** The whole of the reply's `error`. */
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

export interface Backend {
  get<T>(path: string): Promise<T>;
  post<T>(path: string, body: object): Promise<T>;
  /** For replies that are streamed or not JSON. A `signal` takes the place of the timeout. */
  open(path: string, init?: RequestInit): Promise<Response>;
}

const TIMEOUT_MS = 30_000;

export function clusterPath(cluster: string, route: string): string {
  return `/clusters/${encodeURIComponent(cluster)}/${route}`;
}

/** Calls routes under `/api/kubernetes` as the signed-in user. */
export function useBackend(): Backend {
  const discovery = useApi(discoveryApiRef);
  const fetchApi = useApi(fetchApiRef);
  return useMemo(() => {
    const open = async (path: string, init: RequestInit = {}) => {
      const url = (await discovery.getBaseUrl('kubernetes')) + path;
      const response = await fetchApi
        .fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS), ...init })
        .catch(() => {
          throw new BackendError(
            'The portal did not answer; check your connection',
          );
        });
      if (response.ok) return response;
      const { error } = await response.json().catch(() => ({}));
      throw new BackendError(
        error?.message ?? `The portal answered ${response.status}`,
        response.status,
        error?.findings,
        error,
      );
    };
    const call = async (path: string, init?: RequestInit) =>
      (await open(path, init)).json();
    return {
      open,
      get: path => call(path),
      post: (path, body) =>
        call(path, {
          method: 'POST',
          headers: { 'Content-Type': 'application/json' },
          body: JSON.stringify(body),
        }),
    };
  }, [discovery, fetchApi]);
}
