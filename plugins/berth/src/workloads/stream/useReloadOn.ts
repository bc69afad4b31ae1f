import { useEffect, useState } from 'react';

const REST_MS = 500;

/** Reloads as soon as `changes` moves. What comes during a reload, or just after one, shares the next. */
export function useReloadOn(
  changes: number,
  reload?: () => Promise<unknown>,
): void {
  const [last, setLast] = useState({ changes, isBusy: false });
  useEffect(() => {
    if (last.isBusy || last.changes === changes || !reload) return;
    setLast({ changes, isBusy: true });
    void reload().finally(() =>
      setTimeout(setLast, REST_MS, { changes, isBusy: false }),
    );
  }, [changes, last, reload]);
}
