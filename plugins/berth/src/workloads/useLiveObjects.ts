import { useEffect, useMemo, useReducer } from 'react';
import { useHealth } from '../health/useHealth';
import { viewOf } from './diagnosis/ClusterView';
import { useObjectApi } from './ObjectApi';
import { useReloadOn } from './stream/useReloadOn';
import { useWorkloads } from './stream/useWorkloads';

/** Ages move on without a message. */
const TICK_MS = 5_000;

/**
 * The objects and the health of an entity, or of one thing in a cluster, as they
 * change. `WithDrawer` takes `views` and `api`, and `LiveObjects` all of it.
 */
export function useLiveObjects(about: Parameters<typeof useHealth>[0]) {
  const health = useHealth(about);
  const { tokens } = health;
  const live = useWorkloads({ ...about, auth: tokens.auth });
  const { searched, clusters, changes } = live.workloads;
  useReloadOn(changes, health.reload);

  const [tickedAt, tick] = useReducer(() => Date.now(), 0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || tick(), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const problems = health.value?.problems;
  /** The clusters that have answered, in the order in which they were searched. */
  const views = useMemo(() => {
    const now = Math.max(tickedAt, Date.now());
    return [...new Set(searched?.clusters)]
      .flatMap(name => clusters.get(name) ?? [])
      .map(state => viewOf(state, problems ?? [], now));
  }, [searched, clusters, problems, tickedAt]);
  return { ...live, health, tokens, api: useObjectApi(tokens), views };
}

export type Live = ReturnType<typeof useLiveObjects>;
