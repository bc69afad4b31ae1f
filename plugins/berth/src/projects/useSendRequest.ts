import { useCallback } from 'react';
import { useBackend } from '../api/useBackend';
import { requestRoute } from './paths';

/** Sends a new request, or the one with this `id` again. */
export function useSendRequest(cluster: string, id?: string) {
  const backend = useBackend();
  return useCallback(
    async <Reply>(input: object, { dryRun = false } = {}): Promise<Reply> => {
      const path = `${requestRoute(cluster, id)}?dryRun=${dryRun}`;
      const response = await backend.open(path, {
        method: id ? 'PUT' : 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(input),
      });
      return response.json();
    },
    [backend, cluster, id],
  );
}
