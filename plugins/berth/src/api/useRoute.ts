import { useCallback } from 'react';
import { useBackend } from './useBackend';
import { useLoaded, type Loaded } from './useLoaded';

/** The reply of a route, kept live until `isFinal` accepts one. */
export function useRoute<T>(
  path: string,
  isFinal?: (value: T) => boolean,
): Loaded<T> {
  const backend = useBackend();
  return useLoaded(
    useCallback(() => backend.get<T>(path), [backend, path]),
    isFinal,
  );
}
