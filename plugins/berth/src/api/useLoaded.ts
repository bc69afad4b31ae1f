import { useEffect, useState } from 'react';
import { BackendError } from './useBackend';

/** With both, `value` is the last good one. With neither, it is loading. */
export interface Loaded<T> {
  value?: T;
  error?: Error;
}

const REFRESH_MS = 2_000;

/** For `useLoaded`: the first value is enough. */
export const once = () => true;

export function isRefusal(error: Error | undefined): boolean {
  return error instanceof BackendError && error.status === 403;
}

/**
 * Runs `load` every 2 s while the page is visible, until `isFinal` accepts a
 * value. Both must be stable between renders.
 */
export function useLoaded<T>(
  load: () => Promise<T>,
  isFinal?: (value: T) => boolean,
): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { of?: unknown }>({});

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let ended = false;
    const refresh = async () => {
      try {
        const value = await load();
        if (!ended) setState({ of: load, value });
        if (isFinal?.(value)) return;
      } catch (caught) {
        const error = caught as Error;
        // What the user may no longer see must not stay on the page.
        if (!ended)
          setState(last => ({
            of: load,
            error,
            value:
              last.of === load && !isRefusal(error) ? last.value : undefined,
          }));
      }
      schedule();
    };
    function schedule() {
      if (!ended)
        timer = setTimeout(
          () => (document.hidden ? schedule() : refresh()),
          REFRESH_MS,
        );
    }
    void refresh();
    return () => {
      ended = true;
      clearTimeout(timer);
    };
  }, [load, isFinal]);

  return state.of === load ? state : {};
}
