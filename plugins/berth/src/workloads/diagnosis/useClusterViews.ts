import { suspectsOf, type Facts } from '@berth/health';
import { useEffect, useMemo, useReducer, useState } from 'react';
import type { IEvent } from 'kubernetes-models/v1';
import { addressOf, type ObjectAddress, type ObjectApi } from '../ObjectApi';
import type { Workloads } from '../stream/fold';
import { isFinal } from '../stream/followWorkloads';
import { pause } from '../stream/pause';
import { useWhileVisible } from '../stream/useWhileVisible';
import { inventoryOf, viewOf, type ClusterView } from './ClusterView';

/** Ages, and the diagnoses that depend on them, move on without a message. */
const TICK_MS = 5_000;
/** Events are read from the cluster for each viewer, so few are asked for, and ever less often. */
const MAX_SUSPECTS = 8;
const ASK_MS = { first: 500, most: 15_000 };

/** The clusters that have answered, in the order in which they were searched. */
export function useClusterViews(
  { searched, clusters }: Workloads,
  api: ObjectApi,
): ClusterView[] {
  const states = useMemo(
    () =>
      [...new Set(searched?.clusters)].flatMap(
        name => clusters.get(name) ?? [],
      ),
    [searched, clusters],
  );
  const suspects = useMemo(
    () =>
      states
        .filter(({ freshAt }) => freshAt === undefined)
        .flatMap(state =>
          suspectsOf(inventoryOf(state))
            .slice(0, MAX_SUSPECTS)
            .map(item => addressOf(state.cluster.name, item)),
        ),
    [states],
  );
  const events = useEvents(suspects, api);
  const [tickedAt, tick] = useReducer(() => Date.now(), 0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || tick(), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return useMemo(() => {
    const now = Math.max(tickedAt, Date.now());
    return states.map(state => viewOf(state, events, now));
  }, [states, events, tickedAt]);
}

function useEvents(objects: ObjectAddress[], api: ObjectApi): Facts['events'] {
  const [events, setEvents] = useState<Facts['events']>(new Map());
  const tokens = objects.map(({ cluster }) => api.headersFor(cluster));

  useWhileVisible([objects, tokens], async signal => {
    const wanted = new Set(objects);
    const found = new Map<string, IEvent[]>();
    for (let ms = ASK_MS.first; wanted.size > 0; ms *= 4) {
      await pause(Math.min(ms, ASK_MS.most), signal);
      // One at a time: a browser has six connections, and streams hold some.
      for (const address of wanted) {
        if (signal.aborted) return;
        try {
          found.set(address.uid, await api.events(address));
        } catch (error) {
          // The diagnosis does without, and the drawer shows the reason.
          if (isFinal(error)) wanted.delete(address);
        }
      }
      if (!signal.aborted) setEvents(new Map(found));
    }
  });

  return events;
}
