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
  ) {
    super(message);
  }
}

export interface Backend {
  get<T>(path: string): Promise<T>;
  post<T>(path: string, body: object): Promise<T>;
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
    const call = async (path: string, init: RequestInit = {}) => {
      const url = (await discovery.getBaseUrl('kubernetes')) + path;
      const response = await fetchApi
        .fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) })
        .catch(() => {
          throw new BackendError(
            'The portal did not answer; check your connection',
          );
        });
      if (response.ok) return response.json();
      const { error } = await response.json().catch(() => ({}));
      throw new BackendError(
        error?.message ?? `The portal answered ${response.status}`,
        response.status,
        error?.findings,
      );
    };
    return {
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
