import { useState, type ReactNode } from 'react';
import type { ItemPage } from '@berth/plugin-berth-common';
import Button from '@material-ui/core/Button';
import Typography from '@material-ui/core/Typography';
import type { Loaded } from '../../api/useQuery';
import { isWhole } from './ClusterGaps';
import { merge } from './merge';
import { Panel } from '../../layout/Panel';

const FIRST = 5;
const MORE = 20;

export function useLimit() {
  const [limit, setLimit] = useState(FIRST);
  return { limit, showMore: () => setLimit(limit + MORE) };
}

/** A side panel with the first items of several clusters. */
export function ShortList<T>({
  title,
  empty,
  replies,
  compare,
  limit,
  showMore,
  children,
}: ReturnType<typeof useLimit> & {
  title: string;
  empty: string;
  replies: (Loaded<ItemPage<T> & { unread?: string[] }> & {
    cluster: string;
  })[];
  compare(a: T, b: T): number;
  children(items: (T & { cluster: string })[]): ReactNode;
}) {
  const items = merge(
    replies.map(({ cluster, value }) =>
      (value?.items ?? []).map(item => ({ ...item, cluster })),
    ),
    compare,
    limit,
  );
  const total = replies.reduce(
    (sum, { value }) => sum + (value?.total ?? 0),
    0,
  );
  const lacking = replies.filter(reply => !isWhole([reply]));
  return (
    <Panel title={title} aside={total > 0 && total}>
      {total > 0 && children(items)}
      {total === 0 && lacking.length === 0 && (
        <Typography variant="body2">{empty}</Typography>
      )}
      {lacking.map(({ cluster, value, error }) => (
        <Typography key={cluster} variant="body2" color="textSecondary">
          {value || error
            ? `Not all is known of ${cluster}: ${error?.message ?? value?.unread?.join(' ')}`
            : `Waiting for ${cluster}`}
        </Typography>
      ))}
      {total > limit && (
        <Button color="primary" onClick={showMore}>
          Show more
        </Button>
      )}
    </Panel>
  );
}
