import { useMemo } from 'react';
import {
  createApiFactory,
  createApiRef,
  discoveryApiRef,
  fetchApiRef,
  useApi,
  useApiHolder,
  type ApiRef,
  type DiscoveryApi,
  type FetchApi,
} from '@backstage/core-plugin-api';
import { BerthClient } from '@berth/plugin-berth-common';

/** Calls Berth's routes as the signed-in user. @public */
export type BerthApi = Pick<
  BerthClient,
  'call' | 'dryRun' | 'propose' | 'open'
>;

/** @public */
export const berthApiRef: ApiRef<BerthApi> = createApiRef({
  id: 'plugin.berth.client',
});

const clientOf = (discovery: DiscoveryApi, fetchApi: FetchApi) =>
  new BerthClient({ discovery, fetch: (...call) => fetchApi.fetch(...call) });

export const berthApiFactory = createApiFactory({
  api: berthApiRef,
  deps: { discovery: discoveryApiRef, fetchApi: fetchApiRef },
  factory: ({ discovery, fetchApi }) => clientOf(discovery, fetchApi),
});

/** A legacy app registers a plugin's APIs only if it finds the plugin in its element tree, and the pages work without that. */
export function useBerth(): BerthApi {
  const registered = useApiHolder().get(berthApiRef);
  const discovery = useApi(discoveryApiRef);
  const fetchApi = useApi(fetchApiRef);
  return useMemo(
    () => registered ?? clientOf(discovery, fetchApi),
    [registered, discovery, fetchApi],
  );
}
