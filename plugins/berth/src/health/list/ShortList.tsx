import { useState } from 'react';
import type { ItemPage } from '@berth/plugin-berth-common';
import Button from '@material-ui/core/Button';
import type { Loaded } from '../../api/useQuery';
import { ObjectTable, type ObjectTableProps } from '../../layout/ObjectTable';
import { Muted, Prose } from '../../layout/Prose';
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
export function ShortList<T extends object>({
  title,
  intro,
  empty,
  replies,
  compare,
  limit,
  showMore,
  ...table
}: ReturnType<typeof useLimit> &
  Pick<
    ObjectTableProps<NoInfer<T> & { cluster: string }>,
    'label' | 'columns' | 'byPlace'
  > & {
    title: string;
    /** A paragraph above the table. */
    intro?: string;
    empty: string;
    replies: (Loaded<ItemPage<T> & { unread?: string[] }> & {
      cluster: string;
    })[];
    compare(a: T, b: T): number;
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
    <Panel title={title} aside={total > 0 && total} intro={intro}>
      {total > 0 && (
        <ObjectTable<T & { cluster: string }> {...table} rows={items} />
      )}
      {total === 0 && lacking.length === 0 && <Prose>{empty}</Prose>}
      {lacking.map(({ cluster, value, error }) => (
        <Muted key={cluster}>
          {value || error
            ? `Not all is known of ${cluster}: ${error?.message ?? value?.unread?.join(' ')}`
            : `Waiting for ${cluster}`}
        </Muted>
      ))}
      {total > limit && (
        <Button color="primary" onClick={showMore}>
          Show more
        </Button>
      )}
    </Panel>
  );
}
