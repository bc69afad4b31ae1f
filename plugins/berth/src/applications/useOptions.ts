import type { ApplicationOptions } from '@berth/plugin-berth-common';
import { useQuery, type Loaded } from '../api/useQuery';

export const hasNamespaces = ({ namespaces }: ApplicationOptions) =>
  namespaces.length > 0;

/** It asks again while the user may deploy nowhere, since a new project may be on its way. */
export function useOptions(
  cluster: string,
  kind = 'Application',
): Loaded<ApplicationOptions> {
  return useQuery(
    'getApplicationOptions',
    { cluster, query: { kind } },
    { isFinal: hasNamespaces },
  );
}

export const NOWHERE = 'You may not deploy to any namespace';
