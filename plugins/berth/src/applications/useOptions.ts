import { useCallback } from 'react';
import type { ApplicationOptions } from '@berth/plugin-berth-common';
import { clusterPath, useBackend } from '../api/useBackend';
import { useLoaded, type Loaded } from '../api/useLoaded';

const hasNamespaces = ({ namespaces }: ApplicationOptions) =>
  namespaces.length > 0;

/** It asks again while the user may deploy nowhere, since a new project may be on its way. */
export function useOptions(
  cluster: string,
  kind = 'Application',
  isFinal = hasNamespaces,
): Loaded<ApplicationOptions> {
  const backend = useBackend();
  const path = clusterPath(cluster, `application-options?kind=${kind}`);
  return useLoaded(
    useCallback(() => backend.get<ApplicationOptions>(path), [backend, path]),
    isFinal,
  );
}

export const NOWHERE = 'You may not deploy to any namespace';
