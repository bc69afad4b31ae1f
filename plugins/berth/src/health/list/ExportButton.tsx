import { useState } from 'react';
import Button from '@material-ui/core/Button';
import { useBerth } from '../../api/berthApiRef';
import { saveFile } from '../../layout/saveFile';
import { healthCsv } from './healthCsv';
import { merge, worstFirst } from './merge';
import type { HealthFilter, Scope } from './useHealthPages';

/** Saves all that matches the filter, on every page. */
export function ExportButton({
  clusters,
  tokens,
  filter: query,
}: Scope & { filter: HealthFilter }) {
  const berth = useBerth();
  const [isRunning, setRunning] = useState(false);
  const read = async (cluster: string) => {
    const headers = tokens.headersFor(cluster);
    const { items, unread } = await berth
      .call('listHealth', { cluster, query }, { headers })
      .catch(({ message }: Error) => ({ items: [], unread: [message] }));
    return { items, gaps: unread.map(reason => ({ cluster, reason })) };
  };
  const run = async () => {
    setRunning(true);
    const parts = await Promise.all(clusters.map(read));
    const csv = healthCsv(
      merge(
        parts.map(({ items }) => items),
        worstFirst,
      ),
      parts.flatMap(({ gaps }) => gaps),
    );
    saveFile('health.csv', new Blob([csv], { type: 'text/csv' }));
    setRunning(false);
  };
  return (
    <Button variant="outlined" disabled={isRunning} onClick={run}>
      Export CSV
    </Button>
  );
}
