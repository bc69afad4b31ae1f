import { useRef, useState } from 'react';
import {
  BerthError,
  type RouteId,
  type RouteInput,
  type RouteTypes,
} from '@berth/plugin-berth-common';
import {
  QueryClient,
  useQueries,
  useQuery as useCachedQuery,
  type UseQueryOptions,
} from '@tanstack/react-query';
import { useBerth } from './berthApiRef';

export type Reply<Id extends RouteId> = RouteTypes<Id>['reply'];

/** With both, `value` is the last good one. With neither, it is loading. */
export interface Loaded<T> {
  value?: T;
  error?: Error;
  /** Asks again now, also after a refusal. */
  reload?(): Promise<unknown>;
}

type Query<T> = Loaded<T> & Required<Pick<Loaded<T>, 'reload'>>;

interface QueryOptions<T> {
  /** Ends the polling once it accepts a reply. */
  isFinal?(value: T): boolean;
  /** Keeps the reply to the last input until a new input has one, so that a form stays. */
  keepLast?: boolean;
  /** The user's rights are on their way, so for a minute a 403 does not end the polling. */
  awaitsAccess?: boolean;
  headers?: Record<string, string>;
}

const REFRESH_MS = 2_000;
const POLLS_FOR_ACCESS = 30;

/** Nothing is kept once no page shows it, so a form never opens on an old reply. */
const queries = new QueryClient({
  defaultOptions: {
    queries: { gcTime: 0, networkMode: 'always', structuralSharing: false },
  },
});

/** The first reply is enough. */
export const ONCE = { isFinal: () => true };

export function isRefusal(error: unknown): boolean {
  return error instanceof BerthError && error.status === 403;
}

/** The reply of a route, asked for every 2 s while the page is visible, until a 403. Without `input`, nothing is asked. */
export function useQuery<Id extends RouteId>(
  id: Id,
  input: NoInfer<RouteInput<Id>> | undefined,
  options: QueryOptions<Reply<Id>> = {},
): Query<Reply<Id>> {
  const berth = useBerth();
  const { headers } = options;
  return useKeyedQuery(
    [id, input, headers],
    input && (() => berth.call(id, input, { headers })),
    options,
  );
}

/** The same for several clusters at once, by cluster. Each loads and fails on its own, and keeps its last reply until a new input has one. */
export function useQueryOfEach<Id extends RouteId>(
  id: Id,
  inputs: (NoInfer<RouteInput<Id>> & { cluster: string })[],
  {
    headersFor,
    ...options
  }: Pick<QueryOptions<Reply<Id>>, 'isFinal'> & {
    headersFor?(cluster: string): Record<string, string>;
  } = {},
): (Query<Reply<Id>> & { cluster: string })[] {
  const berth = useBerth();
  const results = useQueries(
    {
      queries: inputs.map(input => {
        const headers = headersFor?.(input.cluster);
        const load = () => berth.call(id, input, { headers });
        return polled([id, input, headers], load, options);
      }),
    },
    queries,
  );
  const kept = useRef(new Map<string, Loaded<Reply<Id>>>()).current;
  return results.map(({ data, refetch }, at) => {
    const { cluster } = inputs[at];
    if (data) kept.set(cluster, data);
    return { cluster, ...kept.get(cluster), reload: refetch };
  });
}

/** The same for what is not a route of Berth's. `queryKey` holds all that `load` reads, as JSON. */
export function useKeyedQuery<T>(
  queryKey: unknown[],
  load: (() => Promise<T>) | undefined,
  { keepLast, ...options }: QueryOptions<T>,
): Query<T> {
  const { data, refetch } = useCachedQuery(
    polled(queryKey, load, options),
    queries,
  );
  const [kept, keep] = useState<T>();
  if (keepLast && data?.value && data.value !== kept) keep(data.value);
  return { error: data?.error, value: data?.value ?? kept, reload: refetch };
}

function polled<T>(
  queryKey: unknown[],
  load: (() => Promise<T>) | undefined,
  { isFinal, awaitsAccess }: QueryOptions<T>,
): UseQueryOptions<Loaded<T>> {
  return {
    queryKey,
    enabled: load !== undefined,
    // A failure is data, since the library would clear it during each new attempt.
    async queryFn() {
      try {
        return { value: await load!() };
      } catch (error) {
        const last = queries.getQueryData<Loaded<T>>(queryKey);
        // What the user may no longer see must not stay on the page.
        const value = isRefusal(error) ? undefined : last?.value;
        return { error: error as Error, value };
      }
    },
    refetchInterval({
      state: { data: { error, value } = {}, dataUpdateCount },
    }) {
      const isPatient = awaitsAccess && dataUpdateCount < POLLS_FOR_ACCESS;
      const isOver = error
        ? isRefusal(error) && !isPatient
        : value && isFinal?.(value);
      return isOver ? false : REFRESH_MS;
    },
  };
}
