import { useState } from 'react';
import type { RouteTypes } from '@berth/plugin-berth-common';
import { useQueryOfEach } from '../../api/useQuery';
import { pageWithin } from '../../layout/Pager';
import type { UserTokens } from '../../workloads/stream/useUserTokens';
import { merge, worstFirst } from './merge';

export type HealthFilter = Omit<
  NonNullable<RouteTypes<'listHealth'>['query']>,
  'offset' | 'limit'
>;

/** The clusters to ask, and the user's tokens for them. */
export interface Scope {
  clusters: string[];
  tokens: UserTokens;
}

/** One page of what runs in several clusters, the worst first. */
export function useHealthPages(
  { clusters, tokens }: Scope,
  filter: HealthFilter,
  pageSize: number,
) {
  const about = JSON.stringify([clusters, filter]);
  const [turned, turn] = useState({ about, page: 0 });
  const wanted = turned.about === about ? turned.page : 0;
  const limit = (wanted + 1) * pageSize;
  const replies = useQueryOfEach(
    'listHealth',
    clusters.map(cluster => ({ cluster, query: { ...filter, limit } })),
    tokens,
  );
  const pages = replies.flatMap(({ value }) => value ?? []);
  const total = pages.reduce((sum, each) => sum + each.total, 0);
  const page = pageWithin(wanted, total, pageSize);
  const items = merge(
    pages.map(each => each.items),
    worstFirst,
    limit,
  ).slice(page * pageSize, (page + 1) * pageSize);
  return {
    replies,
    items,
    total,
    page,
    pageSize,
    setPage: (next: number) => turn({ about, page: next }),
  };
}
