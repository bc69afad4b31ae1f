import { useEffect, useState } from 'react';
import { useApi } from '@backstage/frontend-plugin-api';
import { berthApiRef, type BerthApi } from '@berth/plugin-berth';

/** A refusal comes at once. A cluster that is down takes longer, and must not hide its page. */
const PATIENCE_MS = 2_000;

/** By extension id, the calls that a page opens with. It is closed if all are refused. */
const FIRST_CALLS: Record<
  string,
  (berth: BerthApi) => Promise<Promise<unknown>[]>
> = {
  'page:berth/clusters': async berth => [berth.call('inspectClusters', {})],
  'page:berth/paas-config': async berth =>
    (await berth.call('listSelfServiceClusters', {})).items.map(({ name }) =>
      berth.call('getPaasConfig', { cluster: name }),
    ),
};

/** The pages that only some users may open, and whether this one may. That is false until it is known. */
export function useGuardedPages(): Record<string, boolean> {
  const berth = useApi(berthApiRef);
  const [open, setOpen] = useState(() =>
    Object.fromEntries(Object.keys(FIRST_CALLS).map(page => [page, false])),
  );
  useEffect(() => {
    for (const [page, start] of Object.entries(FIRST_CALLS)) {
      const set = (isOpen: boolean) =>
        setOpen(all => ({ ...all, [page]: isOpen }));
      const timer = setTimeout(set, PATIENCE_MS, true);
      start(berth)
        .then(calls => Promise.any(calls))
        .then(
          () => set(true),
          (failure: Partial<AggregateError>) =>
            set(!failure.errors?.every(({ status }) => status === 403)),
        )
        .finally(() => clearTimeout(timer));
    }
  }, [berth]);
  return open;
}
