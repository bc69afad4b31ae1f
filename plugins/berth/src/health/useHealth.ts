import { useState } from 'react';
import type { HealthReply, RouteTypes } from '@berth/plugin-berth-common';
import { useQuery, type Loaded } from '../api/useQuery';
import {
  useUserTokens,
  type UserTokens,
} from '../workloads/stream/useUserTokens';

/** One object in a cluster. For a project, it is the Paas. */
export type Subject = NonNullable<RouteTypes<'queryHealth'>['body']['subject']>;

export interface LiveHealth extends Loaded<HealthReply> {
  tokens: UserTokens;
}

/** The health of an entity or a subject, kept live, and asked for with the user's tokens where a cluster needs one. */
export function useHealth(
  about: { entityRef: string } | { subject: Subject },
): LiveHealth {
  // A reply names the clusters, and their tokens go into the next request.
  const [clusters, setClusters] = useState(
    'subject' in about ? [about.subject.cluster] : [],
  );
  const tokens = useUserTokens(clusters);
  const loaded = useQuery('queryHealth', {
    body: { ...about, auth: tokens.auth },
  });
  const more = (loaded.value?.clusters ?? [])
    .map(({ cluster }) => cluster)
    .filter(cluster => !clusters.includes(cluster));
  if (more.length > 0) setClusters([...clusters, ...more]);
  return { ...loaded, tokens };
}
