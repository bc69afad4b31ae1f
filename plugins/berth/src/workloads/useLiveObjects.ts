import { useEffect, useState } from 'react';
import type { RouteTypes } from '@berth/plugin-berth-common';
import { useClusterViews } from './diagnosis/useClusterViews';
import { useObjectApi } from './ObjectApi';
import { useUserTokens } from './stream/useUserTokens';
import { useWorkloads } from './stream/useWorkloads';

/** An entity, or one thing in a cluster. */
export type About = Omit<RouteTypes<'streamWorkloads'>['body'], 'auth'>;

/** Its objects and pods as they change. `WithDrawer` takes `views` and `api`, and `LiveObjects` all of it. */
export function useLiveObjects(about: About) {
  // The stream names the clusters, and their tokens go into the next stream.
  const [clusters, setClusters] = useState<string[]>([]);
  const tokens = useUserTokens(clusters);
  const live = useWorkloads({ ...about, auth: tokens.auth });
  const { searched } = live.workloads;
  useEffect(() => {
    if (searched) setClusters(searched.clusters);
  }, [searched]);

  const api = useObjectApi(tokens);
  const views = useClusterViews(live.workloads, api);
  return { ...live, tokens, api, views };
}

export type Live = ReturnType<typeof useLiveObjects>;
