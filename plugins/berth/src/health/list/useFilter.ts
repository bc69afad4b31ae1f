import type { HealthItemType, HealthState } from '@berth/plugin-berth-common';
import { useSearchParams } from 'react-router-dom';
import { STATES } from '../HealthMark';
import type { HealthFilter } from './useHealthPages';

type Key = 'cluster' | 'type' | 'state' | 'project' | 'team' | 'search';

/** What the user has narrowed a list to. It lives in the URL, where a value that the page does not offer counts as none. */
export function useFilter(clusters: string[], types: HealthItemType[]) {
  const [params, setParams] = useSearchParams();
  const among = <T extends string>(key: Key, offered: T[]) =>
    offered.find(each => each === params.get(key));
  const chosen = {
    cluster: among('cluster', clusters),
    type: among('type', types),
    state: among('state', [
      'attention' as const,
      ...(Object.keys(STATES) as HealthState[]),
    ]),
    project: params.get('project') || undefined,
    team: params.get('team') || undefined,
    search: params.get('search')?.trim().slice(0, 200) || undefined,
  };
  const { cluster, state, ...rest } = chosen;
  const filter: HealthFilter =
    state === 'attention' ? { ...rest, attention: 'true' } : { ...rest, state };
  return {
    chosen,
    filter,
    clusters: cluster ? [cluster] : clusters,
    choose(key: Key, value: string) {
      const next = new URLSearchParams(params);
      if (value) next.set(key, value);
      else next.delete(key);
      setParams(next, { replace: true });
    },
  };
}
